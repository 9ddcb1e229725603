//! What one figure of a benchmark times.

use imf_abi::{Symbol, Variant};
use imf_catalogue::Definition;
use imf_catalogue::mix::Mix;

use crate::Batch;
use crate::inputs::Domain;
use crate::subject::{Form, Language};

/// A function, on its ordinary inputs or on one of its mixes.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub definition: &'static Definition,
    mix: Option<(usize, &'static Mix)>,
}

impl Trial {
    pub fn ordinary(definition: &'static Definition) -> Self {
        Self { definition, mix: None }
    }

    /// The ordinary one, then one for each mix.
    pub fn all(definition: &'static Definition) -> Vec<Self> {
        let mixed =
            definition.mixes.iter().enumerate().map(|it| Self { definition, mix: Some(it) });
        [Self::ordinary(definition)].into_iter().chain(mixed).collect()
    }

    pub fn is_mixed(self) -> bool {
        self.mix.is_some()
    }

    pub fn inputs(self, rows: usize) -> Batch {
        let domain = Domain::of(self.definition);
        match self.mix {
            Some((_, mix)) => domain.mixed_sample(mix, rows),
            None => domain.ordinary_sample(rows),
        }
    }

    /// The place and bits of each argument that the compiler sees.
    pub fn literals(self) -> Vec<(usize, u64)> {
        let Some((_, mix)) = self.mix_with_literals() else { return Vec::new() };
        let inputs = self.inputs(1).row(0).into_iter().enumerate().zip(&mix.arguments);
        inputs.filter_map(|(input, draw)| draw.is_literal.then_some(input)).collect()
    }

    /// Mixes share the ordinary kernel, unless they have literals.
    pub fn kernel_name(self) -> String {
        let name = &self.definition.symbol.name;
        match self.mix_with_literals() {
            Some((place, _)) => format!("time_{name}_mix{place}"),
            None => format!("time_{name}"),
        }
    }

    fn mix_with_literals(self) -> Option<(usize, &'static Mix)> {
        self.mix.filter(|(_, mix)| mix.arguments.iter().any(|draw| draw.is_literal))
    }

    /// On a mix, CUDA's side is the function that a drop-in replaces, which for `rsqrtf` is not the
    /// correctly rounded one.
    pub fn in_form(self, form: Form) -> Self {
        let is_cudas = self.is_mixed() && matches!(form, Form::Vendors(Language::Ptx(_)));
        let Symbol { name, format, .. } = self.definition.symbol;
        let fast = format.and_then(|format| self.definition.form(Variant::Fast, format));
        let replaced =
            fast.filter(|it| is_cudas && it.symbol.elsewhere.cuda.as_ref() == Some(name));
        Self { definition: replaced.unwrap_or(self.definition), ..self }
    }
}

#[cfg(test)]
mod tests {
    use imf_ptx_backend::Ptx;

    use super::*;

    #[test]
    fn only_rsqrtf_is_timed_beside_another_function() {
        let cudas = Form::Vendors(Language::Ptx(Ptx { sm: 90 }));
        let trials = imf_catalogue::definitions().iter().flat_map(Trial::all);
        let name = |trial: Trial| trial.definition.symbol.name.as_str();
        let pairs = trials.map(|trial| (name(trial), name(trial.in_form(cudas))));
        let mut others = Vec::from_iter(pairs.filter(|(ours, theirs)| ours != theirs));
        others.dedup();
        assert_eq!(others, [("rsqrtf", "fast_rsqrtf")]);
    }
}
