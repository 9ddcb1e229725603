//! The definitions of all functions.

use std::sync::LazyLock;

use imf_abi::{Kind, Symbol, Variant};

use super::row::Row;
use crate::definition::{Definition, Effect, Effects, Library};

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
    pub fn correctly_rounded(self) -> Self {
        static FORMS: LazyLock<Vec<Definition>> =
            LazyLock::new(|| definitions().iter().map(Definition::correctly_rounded).collect());
        let form = |value: &Definition| FORMS.iter().find(|it| it.symbol.name == value.symbol.name);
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

    /// The same names for its `cr_` form, if it is a plain function with one, and else for itself.
    pub fn correctly_rounded(&self) -> Self {
        let format = self.symbol.format.filter(|_| self.symbol.variant == Variant::Plain);
        let form = format.and_then(|format| self.form(Variant::CorrectlyRounded, format));
        let mut chosen = form.unwrap_or(self).clone();
        (chosen.symbol, chosen.prefers_correct_rounding) = (self.symbol, true);
        chosen
    }
}
