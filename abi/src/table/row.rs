//! A row: some symbols, whose names grow a word with each fact that they are given.

use crate::Kind::{self, BF16, F16, F32, F64};
use crate::Rounding::{self, Down, Nearest, Up, Zero};
use crate::{Alias, Parameter, Signature, Symbol, Variant};

pub(super) const WIDE: &[Kind] = &[F32, F64];
pub(super) const NARROW: &[Kind] = &[F16, BF16];
pub(super) const FLOATS: &[Kind] = &[F32, F16, BF16, F64];
pub(super) const MODES: &[Rounding] = &[Down, Nearest, Up, Zero];

#[derive(Clone)]
pub(super) struct Row(pub Vec<Symbol>);

impl Row {
    /// A function of values for each word: a stem, or `name=stem` if it is named otherwise.
    pub fn new(words: &'static str, returns: Kind, arguments: &[Kind]) -> Self {
        let symbol = |word: &'static str| {
            let (name, stem) = word.split_once('=').unwrap_or((word, word));
            let parameters = arguments.iter().copied().map(Parameter::In).collect();
            let signature = Signature { returns: Some(returns), parameters, names: Vec::new() };
            Symbol { has_twin: true, ..Symbol::new(name.into(), stem, signature) }
        };
        Self(words.split(' ').map(symbol).collect())
    }

    /// Functions from `arity` floats to one, in each format, with C's suffix for that.
    pub fn floats(words: &'static str, formats: &[Kind], arity: usize) -> Self {
        let in_format = |word, &format| Self::unmarked(word, format, arity).named("$name$f");
        let in_each = |word| formats.iter().map(move |format| in_format(word, format));
        Self::joined(words.split(' ').flat_map(in_each))
    }

    /// The same in one format, which the names do not tell yet.
    pub fn unmarked(words: &'static str, format: Kind, arity: usize) -> Self {
        Self::new(words, format, &vec![format; arity]).each(|symbol| symbol.format = Some(format))
    }

    pub fn joined(rows: impl IntoIterator<Item = Self>) -> Self {
        Self(rows.into_iter().flat_map(|row| row.0).collect())
    }

    pub fn each(mut self, change: impl Fn(&mut Symbol)) -> Self {
        self.0.iter_mut().for_each(change);
        self
    }

    /// Changes only some of the symbols.
    pub fn only(self, is_meant: impl Fn(&Symbol) -> bool, change: impl Fn(Self) -> Self) -> Self {
        Self::joined(self.0.into_iter().map(|symbol| match is_meant(&symbol) {
            true => change(Self(vec![symbol])),
            false => Self(vec![symbol]),
        }))
    }

    pub fn in_format(self, format: Kind, change: impl Fn(Self) -> Self) -> Self {
        self.only(|symbol| symbol.format == Some(format), change)
    }

    pub fn of_stems(self, stems: &str, change: impl Fn(Self) -> Self) -> Self {
        self.only(|symbol| stems.split(' ').any(|stem| stem == symbol.stem), change)
    }

    /// Makes of each symbol one for each choice.
    pub fn times<T: Copy>(self, choices: &[T], choose: impl Fn(&mut Symbol, T)) -> Self {
        let chosen = |symbol: &Symbol, choice| {
            let mut symbol = symbol.clone();
            choose(&mut symbol, choice);
            symbol
        };
        let all = |symbol| choices.iter().map(move |&choice| chosen(symbol, choice));
        Self(self.0.iter().flat_map(all).collect())
    }

    /// Renames by a template of [`spelt`].
    pub fn named(self, template: &str) -> Self {
        self.each(|symbol| symbol.name = spelt(template, symbol))
    }

    /// One function for each mode.
    pub fn rounded(self, modes: &[Rounding]) -> Self {
        self.times(modes, |symbol, mode| symbol.rounding = Some(mode)).named("$name_$mode")
    }

    pub fn variant(self, variant: Variant) -> Self {
        self.each(|symbol| symbol.variant = variant).named(match variant {
            Variant::Plain => "$name",
            Variant::CorrectlyRounded => "cr_$name",
            Variant::Fast => "fast_$name",
            Variant::Nvvm => "nvvm_$name",
        })
    }

    pub fn returning(self, kind: Kind) -> Self {
        self.each(|symbol| symbol.signature.returns = Some(kind))
    }

    /// Puts a parameter first.
    pub fn after(self, parameter: Parameter) -> Self {
        self.each(|symbol| symbol.signature.parameters.insert(0, parameter))
    }

    /// Appends a parameter.
    pub fn then(self, parameter: Parameter) -> Self {
        self.each(|symbol| symbol.signature.parameters.push(parameter))
    }

    /// Appends a parameter of the function's own format.
    pub fn then_own(self, parameter: fn(Kind) -> Parameter) -> Self {
        self.each(|it| it.signature.parameters.push(parameter(it.format.expect("a format"))))
    }

    /// Gives two results, both through pointers.
    pub fn storing_two(self) -> Self {
        let row = self.then_own(Parameter::Out).then_own(Parameter::Out);
        row.each(|symbol| symbol.signature.returns = None)
    }

    /// Leaves a `__devicelib_imf_` twin to these formats alone.
    pub fn twins(self, formats: &[Kind]) -> Self {
        self.each(|it| it.has_twin = it.format.is_some_and(|format| formats.contains(&format)))
    }

    /// Adds Intel's names for high, low and enhanced-performance accuracy, which are all one
    /// function here. For f32, then f64, then f16, `twinned` lists the grades that have a twin.
    pub fn graded(self, twinned: &[&str]) -> Self {
        self.each(|symbol| {
            let mut formats = [F32, F64, F16].into_iter().zip(twinned);
            if let Some((_, twinned)) = formats.find(|entry| symbol.format == Some(entry.0)) {
                symbol.aliases.extend(["ha", "la", "ep"].map(|grade| Alias {
                    name: format!("{}_{grade}", symbol.name),
                    has_twin: twinned.contains(grade),
                }));
            }
        })
    }
}

/// A name from a template. `$name` is the symbol's name so far, `$stem` its stem, `$f` C's suffix
/// for its format and `$mode` the letters of its rounding mode.
pub(super) fn spelt(template: &str, symbol: &Symbol) -> String {
    let suffix = match symbol.format {
        Some(F32) => "f",
        Some(F16) => "f16",
        Some(BF16) => "bf16",
        _ => "",
    };
    // PTX says minus and plus where CUDA says down and up.
    let mode = match (symbol.rounding, symbol.variant) {
        (Some(Down), Variant::Nvvm) => "rm",
        (Some(Up), Variant::Nvvm) => "rp",
        (Some(Down), _) => "rd",
        (Some(Up), _) => "ru",
        (Some(Nearest), _) => "rn",
        (Some(Zero), _) => "rz",
        (None, _) => "",
    };
    let words = [("$name", &*symbol.name), ("$stem", symbol.stem), ("$f", suffix), ("$mode", mode)];
    words.iter().fold(template.into(), |text, (mark, word)| text.replace(mark, word))
}
