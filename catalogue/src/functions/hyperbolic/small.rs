//! The correctly rounded asinh and atanh of a small argument.

use imf_ir::build::Float;

/// A function that rounds to x below 2^-12, and has this magnitude from there on. Below, x ± x³/3
/// is within 2^-25.5 of x, which is less than half a ULP.
pub(super) fn odd(x: Float, magnitude: Float) -> Float {
    x.abs().lt(2f64.powi(-12)).select(x, magnitude.with_sign_of(x))
}
