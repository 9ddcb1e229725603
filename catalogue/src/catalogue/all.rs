//! The definitions of all functions.

use std::sync::{LazyLock, OnceLock};

use imf_abi::{Kind, Symbol, Variant};

use super::row::Row;
use crate::definition::{Coverage, Definition, Effect, Effects, Library};

/// The whole catalogue: the values, then the effects.
pub fn rows() -> impl Iterator<Item = Row> {
    definitions().iter().map(Row::Value).chain(effects().iter().map(Row::Effect))
}

/// Every effect, in the order of [`imf_abi::effects`].
pub fn effects() -> &'static [Effect] {
    static EFFECTS: LazyLock<Vec<Effect>> = LazyLock::new(|| {
        let mut effects = Effects::new();
        crate::effects::define(&mut effects);
        effects.finish()
    });
    &EFFECTS
}

/// Every function of values, in the order of [`imf_abi::symbols`].
pub fn definitions() -> &'static [Definition] {
    static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
        let mut library = Library::default();
        crate::functions::define(&mut library);
        library.finish()
    });
    &DEFINITIONS
}

impl Row {
    /// See [`Definition::correctly_rounded`]. An effect rounds nothing.
    pub fn correctly_rounded(self, coverage: Coverage) -> Self {
        static FORMS: [OnceLock<Vec<Definition>>; 2] = [const { OnceLock::new() }; 2];
        let all = || definitions().iter().map(|it| it.correctly_rounded(coverage)).collect();
        let forms = FORMS[coverage as usize].get_or_init(all);
        let form = |value: &Definition| forms.iter().find(|it| it.symbol.name == value.symbol.name);
        self.value().and_then(form).map_or(self, Self::Value)
    }
}

impl Definition {
    /// That of a symbol of [`imf_abi::symbols`].
    pub fn of(symbol: &Symbol) -> &'static Self {
        let found = definitions().iter().find(|it| it.symbol.name == symbol.name);
        found.expect("every symbol has a definition")
    }

    /// See [`Symbol::form`].
    pub fn form(&self, variant: Variant, format: Kind) -> Option<&'static Self> {
        self.symbol.form(variant, format).map(Self::of)
    }

    /// The same names for its `cr_` form, if it is a covered function with one, and else for itself.
    pub fn correctly_rounded(&self, coverage: Coverage) -> Self {
        let is_covered = coverage == Coverage::All || self.symbol.is_unary_f32();
        let format =
            self.symbol.format.filter(|_| is_covered && self.symbol.variant == Variant::Plain);
        let form = format.and_then(|format| self.form(Variant::CorrectlyRounded, format));
        let mut chosen = form.unwrap_or(self).clone();
        (chosen.symbol, chosen.prefers_correct_rounding) = (self.symbol, Some(coverage));
        chosen
    }
}
