//! Sine, cosine and tangent. Angles are counted in half turns, and a cosine is the sine of an angle
//! that is half of one further.

use imf_ir::Format::F64;
use imf_ir::Type;
use imf_ir::build::{Bool, Float, Int, branch};

use super::accurate::{self, folded, half_turns, number, split};
use super::decide::{decide, everywhere, is_clear_of_subnormals, rounded, within};
use super::estimate;
use crate::fitted::cr::{COT, INVERSE_PI_TAILS};
use crate::math::Pair;
use crate::math::rough::{upper_word, with_upper_word};
use crate::math::sincos::flipped;

const INVERSE_PI: [f64; 2] = [INVERSE_PI_TAILS[0], INVERSE_PI_TAILS[1]];

pub(super) fn sin(x: Float) -> Float {
    flipped(of_radians(x.abs(), 0.0), x.bits())
}

pub(super) fn cos(x: Float) -> Float {
    of_radians(x.abs(), 0.5)
}

/// A huge angle gets a second estimate, so that it too seldom needs the accurate sine.
fn of_radians(a: Float, phase: f64) -> Float {
    decide(sine(a.widen(F64), INVERSE_PI, phase), is_moderate(a), || {
        let rest = folded(half_turns(a), phase);
        everywhere(estimate::sin_pi(rest.high), || accurate::sin_pi(rest))
    })
}

/// The angle is counted in quadrants here.
pub(super) fn tan(x: Float) -> Float {
    let a = x.abs();
    let (quadrant, r) = reduced(a.widen(F64), INVERSE_PI.map(|word| 2.0 * word), 0.0);
    let magnitude = decide(tangent((quadrant & 1).ne(0), r), is_moderate(a), || {
        let (is_odd, r) = split(half_turns(a).scaled(2.0), 0.0);
        everywhere(tangent(is_odd, r.high), || {
            let sin = accurate::sin_pi(r.scaled(0.5));
            let cos = (number(1.0) - sin * sin).sqrt();
            Pair::select(is_odd, -cos, sin) / Pair::select(is_odd, sin, cos)
        })
    });
    flipped(magnitude, x.bits())
}

/// With C(r) = r·cot(πr/2), the estimate is r/C(r), and in the odd quadrants -C(r)/r.
fn tangent(is_odd: Bool, r: Float) -> Float {
    let c = (r * r).polynomial(&COT);
    estimate::quotient(is_odd.select(-c, r), is_odd.select(r, c))
}

/// A zero has the sign of x.
pub(super) fn sin_pi(x: Float) -> Float {
    let (estimate, accurate) = of_half_turns(x, 0.0);
    let otherwise = || branch(x.is_finite(), || rounded(accurate()), || x.literal(f64::NAN));
    flipped(decide(estimate, x.is_finite() & is_clear_of_subnormals(x), otherwise) + 0.0, x.bits())
}

/// A zero is positive.
pub(super) fn cos_pi(x: Float) -> Float {
    let (estimate, accurate) = of_half_turns(x, 0.5);
    within(x.is_finite(), estimate, accurate, || x.literal(f64::NAN)) + 0.0
}

/// From 2^24 on, every f32 is even.
fn of_half_turns(x: Float, phase: f64) -> (Float, impl FnOnce() -> Pair) {
    let a = x.abs().min(2f64.powi(24)).widen(F64);
    (sine(a, [1.0, 0.0], phase), move || accurate::sin_pi(folded(a.into(), phase)))
}

/// Below 2^32, [`reduced`] is off by 2^-75, and no f32 is within 2^-32 half turns of a zero.
fn is_moderate(a: Float) -> Bool {
    a.lt(2f64.powi(32))
}

/// An estimate of sin(π(x·factor + phase)).
pub(super) fn sine(x: Float, factor: [f64; 2], phase: f64) -> Float {
    let (whole, rest) = reduced(x, factor, phase);
    estimate::sin_pi(with_upper_word(rest, upper_word(rest) + (whole << 31)))
}

/// x·factor + phase, as the low bits of a whole number and a rest within ±1/2.
fn reduced(x: Float, [high, low]: [f64; 2], phase: f64) -> (Int, Float) {
    let shift = 1.5 * 2f64.powi(52);
    let shifted =
        if phase == 0.0 { x.mul_add(high, shift) } else { x.mul_add(high, phase) + shift };
    let whole = shifted - shift;
    let rest = x.mul_add(high, if phase == 0.0 { -whole } else { -whole + phase });
    (shifted.bits().cast(Type::U32), if low == 0.0 { rest } else { x.mul_add(low, rest) })
}
