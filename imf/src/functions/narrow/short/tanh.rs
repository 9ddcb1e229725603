//! tanh x, up to where it rounds to 1: a quotient in `F16`, a polynomial in `BF16`.

use imf_ir::Format::{self, F16};
use imf_ir::build::Float;

use super::clamped;
use crate::fitted::narrow::{TANH_BF16, TANH_DENOMINATOR, TANH_F16, TANH_LIMITS};
use crate::math::rough::seeded_reciprocal;

pub(super) fn tanh(x: Float, format: Format) -> Float {
    let [half, brain] = TANH_LIMITS;
    if format == F16 {
        let x = clamped(x, half);
        let square = x * x;
        x * seeded_reciprocal(square.polynomial(&TANH_DENOMINATOR)) * square.polynomial(&TANH_F16)
    } else {
        let x = clamped(x, brain);
        x * x.abs().polynomial(&TANH_BF16)
    }
}
