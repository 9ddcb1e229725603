//! The integers that fill a word.

use imf_abi::{Lanes, Symbol};
use imf_ir::Integer;

/// The symbols of a family, each with the type of its lanes.
pub(super) fn family(name: &'static str) -> impl Iterator<Item = (&'static Symbol, Integer)> {
    imf_abi::symbols().iter().filter(move |symbol| symbol.family == name).map(|symbol| {
        let Lanes { bits, is_signed } = symbol.lanes.expect("the family has lanes");
        (symbol, Integer { bits: bits as _, signed: is_signed })
    })
}
