//! The inverse sine, cosine and tangent.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Bool, Float};

use super::accurate::{constant, number, polynomial};
use super::decide::{everywhere, magnitude_up_to, within};
use super::estimate;
use crate::fitted::cr::{ASIN, ATAN, LONG_ATAN, PI};
use crate::math::Pair;
use crate::math::rough::{upper_word, with_upper_word};

/// About tan(π/8), the steepest slope that is left after a turn by a multiple of π/4.
const STEEPEST: f64 = 0.4142;

pub(super) fn asin(x: Float) -> Float {
    let outside = || x.abs().eq(1.0).select(Float::nearest(F32, FRAC_PI_2), f64::NAN);
    let accurate = || arcsine(x.abs().widen(F64));
    within(x.abs().lt(1.0), arcsine_of_magnitude(x), accurate, outside).with_sign_of(x)
}

/// π/2 - asin x. Next to 1 the rounding of the arcsine costs 2^-41.5 of that.
pub(super) fn acos(x: Float) -> Float {
    let magnitude = arcsine_of_magnitude(x);
    let estimate = -with_upper_word(magnitude, upper_word(magnitude) ^ x.sign_bits()) + FRAC_PI_2;
    let accurate = || {
        let wide = x.widen(F64);
        constant(PI).scaled(0.5) - arcsine(wide.abs()).scaled(wide.literal(1.0).with_sign_of(wide))
    };
    let end = || x.lt(0.0).select(Float::nearest(F32, PI[0]), 0.0);
    within(x.abs().lt(1.0), estimate, accurate, || x.abs().eq(1.0).select(end(), f64::NAN))
}

/// An estimate of asin a, for a = |x| below 1. Beyond 1/2 it is π/2 - 2·asin √((1 - a)/2).
fn arcsine_of_magnitude(x: Float) -> Float {
    let is_far = x.abs().gt(0.5);
    let t = is_far.select(x.abs().mul_add(-0.5, 0.5), x.abs()).widen(F64);
    let s = is_far.select(estimate::square_roots(t).0, t);
    let start = is_far.select(t.literal(FRAC_PI_2), 0.0);
    (s * is_far.select(t.literal(-2.0), 1.0)).mul_add((s * s).polynomial(&ASIN), start)
}

pub(super) fn atan(x: Float) -> Float {
    // From here on the result is π/2, rounded.
    let a = magnitude_up_to(x, 2f64.powi(60));
    let [flat, steep] = [STEEPEST, 1.0 / STEEPEST].map(|slope| Float::nearest(F32, slope));
    let (cos, sin, eighths) = turn(x.abs().lt(steep), x.abs().gt(flat));
    let t = estimate::quotient(a.mul_add(cos, -sin), a.mul_add(sin, cos));
    let estimate = t.mul_add((t * t).polynomial(&ATAN), eighths * FRAC_PI_4);
    everywhere(estimate, || angle(a.into(), number(1.0))).with_sign_of(x)
}

/// The direction (1, 0), (1, 1) or (0, 1), and its angle in eighths of a turn.
fn turn(has_cos: Bool, has_sin: Bool) -> (Float, Float, Float) {
    let [cos, sin] = [has_cos, has_sin].map(|has| has.select(Float::new(F64, 1.0), 0.0));
    (cos, sin, has_cos.select(sin, 2.0))
}

/// asin a, for a in [0, 1).
fn arcsine(a: Float) -> Pair {
    angle(a.into(), Pair::sum(-a.exact_mul(a), 1.0).sqrt())
}

/// The angle of a point in the first quadrant.
fn angle(rise: Pair, run: Pair) -> Pair {
    let (cos, sin, eighths) =
        turn(run.high.gt(rise.high * STEEPEST), rise.high.gt(run.high * STEEPEST));
    let t =
        (rise.scaled(cos) - run.scaled(sin)).normalized() / (rise.scaled(sin) + run.scaled(cos));
    t * polynomial(t * t, "atan", &LONG_ATAN) + constant(PI).scaled(eighths.exact_mul(0.25))
}
