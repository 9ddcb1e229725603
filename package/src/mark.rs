//! The mark of this build, as each form carries it.

use imf_abi::{Mark, PROBE, Reach};
use imf_catalogue::NUMERICS_VERSION;
use imf_ir::{Linkage, Validated, build};
use minijinja::{Value, context};

use crate::validated;

pub(crate) fn name(reach: Reach) -> String {
    Mark { numerics: NUMERICS_VERSION, reach }.to_string()
}

/// What every template knows as `mark`.
pub(crate) fn names() -> Value {
    let [named, fast, full] = [Reach::Named, Reach::Fast, Reach::Full].map(name);
    context! { named, fast, full, probe => PROBE }
}

/// `module`, and an empty function of the mark's name. It is internal, so that libraries link
/// with each other.
pub(crate) fn added(module: &Validated) -> Validated {
    let mark = build::function(&name(Reach::Named), Linkage::Internal, &[], |_| ());
    validated(module.functions.iter().cloned().chain([mark]))
}

/// A variable, which unlike a function is still in the cubin.
pub(crate) fn in_ptx() -> String {
    format!("\n.weak .global .b8 {};\n", name(Reach::Named))
}
