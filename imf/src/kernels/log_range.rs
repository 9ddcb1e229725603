//! A logarithm at the ends of the range.

use imf_ir::build::{Bool, Float};

use crate::kernels::log::Reduced;

/// The logarithm of x·2^n, for any x.
pub(crate) fn log_of_any(x: Float, n: i32, finish: impl Fn(Reduced) -> Float) -> Float {
    let finite = finish(Reduced::of_any(x).scaled_if(Bool::new(n != 0), n));
    (x.gt(0.0) & x.is_finite()).select(finite, log_of_special(x))
}

/// The logarithm of a zero, an infinity, a NaN or a negative number.
pub(crate) fn log_of_special(x: Float) -> Float {
    x.eq(0.0).select(x.literal(f64::NEG_INFINITY), x.mul_add(f64::INFINITY, f64::INFINITY))
}
