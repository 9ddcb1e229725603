//! The estimate of a sine, from an angle in any unit.

use imf_ir::Type;
use imf_ir::build::{Bool, Float, Int};

use crate::fitted::cr::INVERSE_PI_TAILS;
use crate::kernels::cr::estimate;
use crate::kernels::rough::{upper_word, with_upper_word};

/// 1/π, in two words.
pub(crate) const INVERSE_PI: [f64; 2] = [INVERSE_PI_TAILS[0], INVERSE_PI_TAILS[1]];

/// An estimate of sin(π(x·factor + phase)).
pub(crate) fn sine(x: Float, factor: [f64; 2], phase: f64) -> Float {
    let (whole, rest) = reduced(x, factor, phase);
    estimate::sin_pi(with_upper_word(rest, upper_word(rest) + (whole << 31)))
}

/// x·factor + phase, as the low bits of a whole number and a rest within ±1/2.
pub(crate) fn reduced(x: Float, [high, low]: [f64; 2], phase: f64) -> (Int, Float) {
    // A sum with this has its last bit worth 1.
    let shift = 1.5 * 2f64.powi(52);
    let shifted =
        if phase == 0.0 { x.mul_add(high, shift) } else { x.mul_add(high, phase) + shift };
    let whole = shifted - shift;
    let rest = x.mul_add(high, if phase == 0.0 { -whole } else { -whole + phase });
    (shifted.bits().cast(Type::U32), if low == 0.0 { rest } else { x.mul_add(low, rest) })
}

/// Below 2^32, [`reduced`] is off by 2^-75, and no f32 is within 2^-32 half turns of a zero.
pub(crate) fn is_moderate_angle(a: Float) -> Bool {
    a.lt(2f64.powi(32))
}
