//! The symbols, as rows of name patterns with a signature.

mod dialect;
mod exact;
mod grades;
mod math;
mod nvvm;
mod parts;

use crate::{Kind, Parameter, Signature, Symbol, pattern};

/// The suffixes of the four rounding modes.
const MODES: &str = "{rd,rn,ru,rz}";

pub(crate) fn symbols() -> Vec<Symbol> {
    let mut table = Table { symbols: Vec::new(), family: "" };
    exact::rows(&mut table);
    parts::rows(&mut table);
    math::rows(&mut table);
    dialect::rows(&mut table);
    nvvm::rows(&mut table);
    table.symbols.iter_mut().for_each(grades::add_aliases);
    let families: Vec<_> = table.symbols.iter().map(|symbol| symbol.family).collect();
    table.symbols.sort_by_cached_key(|symbol| families.iter().position(|&f| f == symbol.family));
    table.symbols
}

struct Table {
    symbols: Vec<Symbol>,
    family: &'static str,
}

/// The symbols that one row has just added.
struct Row<'a>(&'a mut [Symbol]);

impl Table {
    /// Starts a family, or goes on with one.
    fn family(&mut self, name: &'static str) {
        self.family = name;
    }

    /// Adds functions of values.
    fn row(&mut self, names: &str, returns: Kind, arguments: &[Kind]) -> Row<'_> {
        let parameters = arguments.iter().copied().map(Parameter::In).collect();
        let signature = Signature { returns: Some(returns), parameters };
        let (first, family) = (self.symbols.len(), self.family);
        let symbol = |name| Symbol {
            name,
            family,
            signature: signature.clone(),
            has_twin: true,
            aliases: Vec::new(),
        };
        self.symbols.extend(pattern::expand(names).into_iter().map(symbol));
        Row(&mut self.symbols[first..])
    }
}

impl Row<'_> {
    /// Appends a pointer to the parameters.
    fn then(self, pointer: Parameter) -> Self {
        self.0.iter_mut().for_each(|symbol| symbol.signature.parameters.push(pointer));
        self
    }

    /// Drops the return value, for functions that give everything through pointers.
    fn void(self) -> Self {
        self.0.iter_mut().for_each(|symbol| symbol.signature.returns = None);
        self
    }

    fn without_twin(self) -> Self {
        self.0.iter_mut().for_each(|symbol| symbol.has_twin = false);
        self
    }
}
