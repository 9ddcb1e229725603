//! A logarithm at the ends of the range.

use imf_ir::build::{Bool, Float, branch};

use crate::kernels::log::Reduced;

/// The logarithm of any x, by `finish` if it is finite. A zero costs little more than the branch.
pub(crate) fn log_of_any(x: Float, finish: impl Fn(Reduced) -> Float) -> Float {
    let nonzero = || is_positive_finite(x).select(finish(Reduced::of_any(x)), log_of_special(x));
    branch(x.eq(0.0), || x.literal(f64::NEG_INFINITY), nonzero)
}

pub(crate) fn is_positive_finite(x: Float) -> Bool {
    (x.bits() - 1).lt(x.format().infinity() - 1)
}

/// The logarithm of a zero, an infinity, a NaN or a negative number.
pub(crate) fn log_of_special(x: Float) -> Float {
    x.eq(0.0).select(x.literal(f64::NEG_INFINITY), x.mul_add(f64::INFINITY, f64::INFINITY))
}
