//! The definitions of all functions.

use std::sync::LazyLock;

use imf_abi::{Kind, Symbol, Variant};

use crate::definition::{Definition, Library};

/// Every function, in the order of [`imf_abi::symbols`].
pub fn definitions() -> &'static [Definition] {
    static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
        let mut library = Library::default();
        crate::functions::define(&mut library);
        library.finish()
    });
    &DEFINITIONS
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
