//! Sine and cosine in `F64`, from a table of 32 steps to a half turn.

use imf_ir::build::{Float, Int};

use super::reduce::in_steps;
use super::rough::{upper_word, with_upper_word};
use super::row;
use crate::fitted::trig::{STEP_COS, STEP_SIN, STEP_SINES};

/// With |x| = k·π/32 + r, and S and C the sine and cosine of k·π/32, those of |x| are
/// S·cos r + C·sin r and C·cos r - S·sin r.
pub(crate) fn sin_cos(x: Float) -> (Float, Float) {
    let (k, rest, (r, square)) = in_steps(x);
    let [sin, sin_low, cos, cos_low] = row::read("sines", k, |i| {
        let ([sin, sin_low], [cos, cos_low]) = (sine_of_step(i), sine_of_step(i + 16));
        [sin, sin_low, cos, cos_low]
    });
    // sin r = r + r³·P(r²) and cos r = 1 + r²·Q(r²), with |r| ≤ π/64.
    let sin_less_high = (r * square).mul_add(square.polynomial(&STEP_SIN), rest.low);
    let cos_less_one = square * square.polynomial(&STEP_COS);
    // The last sum is exact unless it is a binade above the rounded term that it adds.
    let wave = |value: Float, low: Float, slope: Float| {
        let small = slope.mul_add(sin_less_high, value.mul_add(cos_less_one, low));
        value + slope.mul_add(rest.high, small)
    };
    // The odd half turns negate both, and a negative x the sine.
    let half_turn = k << (31 - row::ROW_BITS);
    let signed = |y: Float, sign: Int| with_upper_word(y, upper_word(y) ^ sign & (1u32 << 31));
    let sine = signed(wave(sin, sin_low, cos), half_turn ^ upper_word(x));
    (sine, signed(wave(cos, cos_low, -sin), half_turn))
}

/// sin(i·π/32), as a pair.
fn sine_of_step(i: usize) -> [f64; 2] {
    let mirrored = (i % 32).min(32 - i % 32);
    let sign = if i <= 32 { 1.0 } else { -1.0 };
    [0, 1].map(|word| sign * STEP_SINES[2 * mirrored + word])
}
