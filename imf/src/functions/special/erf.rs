//! The error function.

use imf_ir::build::Float;

use crate::fitted::erf::{ERF_F32, ERF_F64};
use crate::functions::pieces::{Fit, Piece, limited};
use crate::math::ByFormat;

const EXCESS: Fit = Fit("erf", ERF_F32, ERF_F64);

/// s·(1 + q), where s is x clamped to ±1 and |q| < 0.16, so that the errors of q count little. Two
/// pieces meet at 1, and from the limit on the result rounds to ±1.
pub(super) fn erf(x: Float) -> Float {
    let ([], excess) =
        Piece::even(limited(x, x.pick(4.0, 6.0)), x.pick(7.5, 4.5)).evaluate(&EXCESS);
    let clamped = x.abs().gt(1.0).select(x.literal(1.0).with_sign_of(x), x);
    clamped.mul_add(excess, clamped)
}
