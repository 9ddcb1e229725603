//! The symbols of effects: warp operations, atomics and multimem reductions.

mod machine;
mod matrix;
mod memory;
mod sum;
mod threads;

use crate::{AddressSpace, Kind, Parameter, Signature, Symbol, Variant};

pub(crate) fn symbols() -> Vec<Symbol> {
    let mut table = Table { group: "sync", ..Table::default() };
    threads::rows(&mut table);
    memory::rows(&mut table);
    machine::rows(&mut table);
    sum::rows(&mut table);
    table.group = "matrix";
    matrix::rows(&mut table);
    table.symbols
}

/// The updates whose order makes no difference.
const COMMUTING: [&str; 6] = ["add", "and", "or", "xor", "min", "max"];

/// Collects the symbols.
#[derive(Default)]
struct Table {
    /// The files that ship the next ones.
    group: &'static str,
    /// Their family.
    family: &'static str,
    /// The address spaces in which they are exported, if they take a pointer.
    spaces: &'static [AddressSpace],
    symbols: Vec<Symbol>,
}

impl Table {
    fn family(&mut self, family: &'static str, spaces: &'static [AddressSpace]) {
        (self.family, self.spaces) = (family, spaces);
    }

    /// Adds a builtin of Clang's, unless the caller then changes the variant.
    fn add(
        &mut self,
        name: impl Into<String>,
        (stem, mode): (&'static str, &'static str),
        returns: Option<Kind>,
        parameters: &[(&'static str, Parameter)],
    ) -> &mut Symbol {
        let (names, parameters) = parameters.iter().copied().unzip();
        let signature = Signature { returns, parameters, names };
        self.symbols.push(Symbol {
            family: self.family,
            group: Some(self.group),
            mode,
            variant: Variant::Nvvm,
            spaces: if signature.has_pointers() { self.spaces } else { &[] },
            ..Symbol::new(name.into(), stem, signature)
        });
        self.symbols.last_mut().expect("the one just added")
    }
}
