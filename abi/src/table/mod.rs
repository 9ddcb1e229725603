//! The symbols, as rows that each declare a function with all its forms.

mod complex;
mod convert;
mod dialect;
mod exact;
mod fast;
mod integer;
mod math;
mod nvvm;
mod others;
mod row;
mod rows;

use rows::Table;

use crate::AddressSpace::{self, Global, Local, Private};
use crate::{Signature, Symbol};

/// The families, in the order in which they are listed.
const FAMILIES: &str = "basic rounded-arith fast round-to-integral convert convert-f16 \
    convert-bf16 bitcast integer simd version classify decompose remainder simd-dpx exp-log \
    hyperbolic power-root trig error-function gamma bessel complex correctly-rounded \
    math-pairs math-dialect nvvm-arith nvvm-minmax nvvm-convert nvvm-integer nvvm-approx";

pub(crate) fn symbols() -> Vec<Symbol> {
    let mut table = Table::default();
    exact::rows(&mut table);
    convert::rows(&mut table);
    integer::rows(&mut table);
    math::rows(&mut table);
    complex::rows(&mut table);
    fast::rows(&mut table);
    dialect::rows(&mut table);
    nvvm::rows(&mut table);

    let mut symbols = table.into_symbols();
    symbols.iter_mut().for_each(|symbol| symbol.spaces = spaces(&symbol.signature));
    symbols.sort_by_cached_key(|Symbol { family, .. }| {
        let place = FAMILIES.split(' ').position(|known| known == *family);
        place.unwrap_or_else(|| panic!("`{family}` is not among the families"))
    });
    symbols
}

/// A result can go through a private variable to anywhere; an array is read where it lies.
fn spaces(signature: &Signature) -> &'static [AddressSpace] {
    match signature.array() {
        Some(_) => &[Private, Local, Global],
        None if signature.has_pointers() => &[Private],
        None => &[],
    }
}
