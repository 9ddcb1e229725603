//! The cube root and its reciprocal, by Newton's method for y = 1/∛|x|.

use imf_ir::Format::{F32, F64};
use imf_ir::build::Float;

use super::accurate::number;
use super::decide::within;
use crate::math::{Pair, rough};

pub(super) fn cbrt(x: Float) -> Float {
    let a = x.abs().widen(F64);
    let y = estimate(a);
    let accurate = || {
        let y = refined(a, y);
        y * y * a
    };
    within(x.is_finite_nonzero(), a * y * y, accurate, || x + x).with_sign_of(x)
}

pub(super) fn rcbrt(x: Float) -> Float {
    let a = x.abs().widen(F64);
    let y = estimate(a);
    let opposite = || x.is_nan().select(x + x, (x.bits() ^ F32.infinity()).as_float(F32));
    within(x.is_finite_nonzero(), y, || refined(a, y), opposite).with_sign_of(x)
}

/// y within 2^-51.
fn estimate(a: Float) -> Float {
    let y = rough::reciprocal_cube_root(a);
    (-(a * y)).mul_add(y * y, 1.0).mul_add(y * (1.0 / 3.0), y)
}

/// y within 2^-99.
fn refined(a: Float, y: Float) -> Pair {
    let residual = (number(1.0) - Pair::product(y, y) * Pair::product(a, y)).round();
    Pair::ordered_mul_add(residual, y * (1.0 / 3.0), y)
}
