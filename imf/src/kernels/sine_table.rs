//! Sine and cosine in `F64`, from a table of 32 steps to a half turn.

use imf_ir::build::Float;

use super::reduce::in_steps;
use super::rough::{upper_word, with_upper_word};
use super::row;
use crate::fitted::trig::{STEP_COS, STEP_SIN, STEP_SINES};

/// With x = k·π/32 + r, and S and C the sine and cosine of k·π/32, they are S·cos r + C·sin r and
/// C·cos r - S·sin r.
pub(crate) fn sin_cos(x: Float) -> (Float, Float) {
    let (k, rest, (r, square)) = in_steps(x);
    let [sin, sin_excess, cos, cos_excess] = row::read("sines", k, |i| {
        let ([sin, sin_excess], [cos, cos_excess]) = (sine_of_step(i), sine_of_step(i + 16));
        [sin, sin_excess, cos, cos_excess]
    });
    // sin r = r + r³·P(r²) and cos r = 1 + r²·Q(r²), with |r| ≤ π/64.
    let sin_less_high = (r * square).mul_add(square.polynomial(&STEP_SIN), rest.low);
    let cos_less_one = square * square.polynomial(&STEP_COS);
    // The last sum is exact unless it is a binade above the rounded term that it adds.
    let wave = |value: Float, excess: Float, slope: Float| {
        let shortfall = (-slope).mul_add(sin_less_high, (-value).mul_add(cos_less_one, excess));
        let sum = value + slope.mul_add(rest.high, -shortfall);
        // The odd half turns negate it.
        with_upper_word(sum, upper_word(sum) ^ (k << (31 - row::ROW_BITS)) & (1u32 << 31))
    };
    (wave(sin, sin_excess, cos), wave(cos, cos_excess, -sin))
}

/// sin(i·π/32) rounded, and what that has too much. A -0 and a +0 keep the sign of sin(-0).
fn sine_of_step(i: usize) -> [f64; 2] {
    let mirrored = (i % 32).min(32 - i % 32);
    let sign = if i < 32 { 1.0 } else { -1.0 };
    let [high, low] = [0, 1].map(|word| sign * STEP_SINES[2 * mirrored + word]);
    if mirrored == 0 { [-0.0, 0.0] } else { [high, -low] }
}
