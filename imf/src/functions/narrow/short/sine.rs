//! Sine and cosine as ±sin r, with r within ±π/2, so that one polynomial serves every quadrant.

use std::f64::consts::FRAC_1_PI;

use imf_ir::Format::{self, F16, F32};
use imf_ir::build::{Float, unless_rare};

use super::fit_for;
use crate::fitted::narrow::{COS_BF16, COS_F16, HALF_TURN, SIN_BF16, SIN_F16};
use crate::functions::trig::sincos;
use crate::math::exp::Whole;

pub(super) fn sin(x: Float, format: Format) -> Float {
    within_f16_or(x, format, sincos::sin, || {
        let k = Whole::nearest(x, FRAC_1_PI);
        sine(x, k.float, k, fit_for(format, [&SIN_F16, &SIN_BF16]))
    })
}

pub(super) fn cos(x: Float, format: Format) -> Float {
    within_f16_or(x, format, sincos::cos, || {
        let k = Whole::nearest(x.abs().mul_add(Float::nearest(F32, FRAC_1_PI), 0.5), 1.0);
        sine(x.abs(), k.float - 0.5, k, fit_for(format, [&COS_F16, &COS_BF16]))
    })
}

/// Two words of π reach as far as `F16` does. Beyond, the f32 function needs no correction.
fn within_f16_or(
    x: Float,
    format: Format,
    wide: fn(Float) -> Float,
    short: impl FnOnce() -> Float,
) -> Float {
    if format == F16 { short() } else { unless_rare(x.abs().lt(65536.0), short, || wide(x)) }
}

/// (-1)^k·sin(x - `half_turns`·π).
fn sine(x: Float, half_turns: Float, k: Whole, fit: &[f64]) -> Float {
    let r = HALF_TURN.iter().fold(x, |r, word| half_turns.mul_add(-word, r));
    // An addition flips the sign too, and unlike an exclusive or makes one instruction with the shift.
    let r = (r.bits() + (k.int().unsigned() << 31)).as_float(F32);
    let square = r * r;
    // The added zero makes the cube of -0 positive, and so the result -0.
    r.mul_add(square, 0.0).mul_add(square.polynomial(fit), r)
}
