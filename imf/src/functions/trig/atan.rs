//! The inverse tangent, of one argument and of two.
//!
//! A point is turned by the multiple of π/4 that leaves it a slope t within ±5/8. An odd multiple
//! leaves a t so small beside the result that the roundings of the turn hardly count.

use imf_ir::build::{Float, Handle, unless_rare};
use imf_ir::{Format, Op};

use crate::fitted::trig::{ATAN_F32, ATAN_F64, QUARTER_PI_F32, QUARTER_PI_F64};
use crate::math::reduce::half_pi;
use crate::math::{ByFormat, rough};

/// The largest slope that is not turned.
const FLAT: f64 = 0.625;

pub(super) fn atan(x: Float) -> Float {
    let (a, [first, second]) = (x.abs(), x.pick(QUARTER_PI_F32, QUARTER_PI_F64));
    // (1, a) times the conjugate of (cos, sin), which is (1, 0), (1, 1) or (0, 1).
    let (cos, sin) = (step(a, 2.0, -1.0), step(a, FLAT, 1.0));
    let rise = cos.mul_add(a, -sin);
    let (t, inverse) = slope(rise, sin.mul_add(a, cos));
    let (cube, tail) = cubic_term(t);
    let turned = x.pick(rise.mul_add(inverse, cube * tail), cube.mul_add(tail, t));
    let magnitude = (sin - cos).mul_add(first, first).mul_add(second, turned);
    a.gt(2f64.powi(60)).select(half_pi(x.format()).high, magnitude).with_sign_of(x)
}

pub(super) fn atan2(y: Float, x: Float) -> Float {
    let (a, b, [first, second]) = (y.abs(), x.abs(), x.pick(QUARTER_PI_F32, QUARTER_PI_F64));
    let is_steep = a.gt(b);
    let ordered = |(a, b)| (is_steep.select(b, a), is_steep.select(a, b));
    let (rise, run) = x.pick((a.min(b), a.max(b)), ordered((a, b)));
    // Within these limits no reciprocal or residual comes near the ends of the range.
    let limit = 2f64.powi(x.format().max_exponent() - x.format().fraction_bits() - 4);
    let is_moderate = rough::is_within(a + b, limit) & !rough::is_within(rise, 1.0 / limit);
    let (rise, run) = unless_rare(is_moderate, || (rise, run), || ordered(tamed(a, b)));

    // With θ = atan(rise/run), the result is ±θ, ±(θ - π/2), ±(θ + π/2) or ±(θ - π).
    let eighths = |steep: f64, flat: f64| is_steep.select(x.literal(steep * first), flat * first);
    let start = x.is_sign_negative().select(eighths(2.0, -4.0), eighths(-2.0, 0.0));
    let turn = rise.gt(run * FLAT).select(x.literal(1.0), 0.0);
    let (rise, run) = ((-turn).mul_add(run, rise), turn.mul_add(rise, run));
    let (t, inverse) = slope(rise, run);
    let (cube, tail) = cubic_term(t);
    // What t lacks of the quotient enters by the derivative, roughly 1 - t².
    let weight = (-(t * t)).mul_add(inverse, inverse);
    let turned = t + (-t).mul_add(run, rise).mul_add(weight, cube * tail);
    turn.mul_add(first, start).mul_add(second, turned).with_sign_of(y)
}

/// rise/run within 1.5 ULP in `F32` and about 0.5 in `F64`, and the reciprocal that gave it.
fn slope(rise: Float, run: Float) -> (Float, Float) {
    let inverse = rough::seeded_reciprocal(run);
    let quotient = (rise * inverse).unary(Op::Fence);
    (rise.pick(quotient, (-quotient).mul_add(run, rise).mul_add(inverse, quotient)), inverse)
}

/// Two factors of atan t - t.
fn cubic_term(t: Float) -> (Float, Float) {
    (t * (t * t), (t * t).polynomial(t.pick_list(&ATAN_F32, &ATAN_F64)))
}

/// 1 if a magnitude is on the `side` ±1 of a limit from 1/2 on, else 0; either at the limit itself.
fn step(a: Float, limit: f64, side: f64) -> Float {
    if a.format() == Format::F32 {
        let steepness = side * 2f64.powi(25);
        return a.mul_add(steepness, -limit * steepness).unary(Op::Saturate);
    }
    let [below, above] = [-side, side].map(|side| a.literal(side.max(0.0)));
    rough::is_within(a, limit).select(below, above)
}

/// Moderate magnitudes with the angle that a and b have, or that C gives them.
fn tamed(a: Float, b: Float) -> (Float, Float) {
    let lift = 2f64.powi(2 * a.format().fraction_bits() + 4);
    // What the smaller loses to the lower scale is far below the least subnormal in the quotient.
    let scale = (a + b).gt(2f64.powi(60)).select(a.literal(1.0 / 16.0), lift);
    let is_infinite = |value: Float| value.eq(f64::INFINITY);
    let scale = (is_infinite(a) | is_infinite(b)).select(a.literal(0.0), scale);
    let scaled =
        |value: Float| is_infinite(value).select(a.literal(1.0), (value * scale).unary(Op::Fence));
    (scaled(a), (a + b).eq(0.0).select(a.literal(1.0), scaled(b)))
}
