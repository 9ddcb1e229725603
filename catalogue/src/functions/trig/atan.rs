//! The inverse tangent: the angle of the point (1, x).

use std::f64::consts::FRAC_PI_4;

use imf_ir::Format::{F32, F64};
use imf_ir::Op;
use imf_ir::build::{Float, Handle};

use super::angle::{FLAT, STEEPEST, accurate_angle, cubic_term, inverse_of, slope, turn};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::fitted::cr::ATAN;
use crate::fitted::trig::{CELL_ATAN, QUARTER_PI_F32};
use crate::kernels::cr::accurate::number;
use crate::kernels::cr::decide::{everywhere, magnitude_up_to};
use crate::kernels::cr::estimate;
use crate::kernels::reduce::half_pi;
use crate::kernels::rough::{upper_word, with_upper_word};
use crate::kernels::slope_table::Direction;

/// From here on, π/2 - 1/a rounds to π/2. That keeps the ends of the range from the reciprocal.
const STEEP: f64 = (1u64 << 60) as f64;

fn atan(x: Float) -> Float {
    if x.format() == F32 { by_eighths(x.abs()) } else { by_table(x) }.with_sign_of(x)
}

/// For a = |x|, atan a = atan c + atan t, with t = (a - c)/(1 + a·c). Unless c is 0, t is at most an
/// eighth of the result.
fn by_table(x: Float) -> Float {
    let word = x.abs().gt(STEEP).select(upper_word(x.literal(STEEP)), upper_word(x) & i32::MAX);
    let a = with_upper_word(x, word);
    let Direction { slope, angle } = Direction::near(a);
    let (rise, inverse) = (a - slope, inverse_of(a.mul_add(slope, 1.0)));
    // atan t = t + t³·P(t²).
    let t = rise * inverse;
    angle + rise.mul_add(inverse, t * (t * t) * (t * t).polynomial(&CELL_ATAN))
}

fn by_eighths(a: Float) -> Float {
    let [first, second] = QUARTER_PI_F32;
    // (1, a) times the conjugate of (cos, sin), which is (1, 0), (1, 1) or (0, 1).
    // The turn is π/4 from 5/8 on, and π/2 from 2 on. Those leave |t| ≤ 1/3 and |t| ≤ 1/2.
    let (cos, sin) = (step(a, 2.0, -1.0), step(a, FLAT, 1.0));
    let rise = cos.mul_add(a, -sin);
    let (t, inverse) = slope(rise, sin.mul_add(a, cos));
    // atan t = t + t³·P(t²).
    let (cube, tail) = cubic_term(t);
    let turned = rise.mul_add(inverse, cube * tail);
    // The turn is (sin - cos + 1)·π/4, and π/4 is `first`·`second`.
    let magnitude = (sin - cos).mul_add(first, first).mul_add(second, turned);
    a.gt(STEEP).select(half_pi(F32).high, magnitude)
}

/// 1 if a magnitude is on the `side` ±1 of a limit from 1/2 on, else 0; either at the limit itself.
fn step(a: Float, limit: f64, side: f64) -> Float {
    // Any other `F32` is at least 2^-25 from the limit, so the ramp is a step.
    let steepness = side * 2f64.powi(25);
    a.mul_add(steepness, -limit * steepness).unary(Op::Saturate)
}

fn cr_atan(x: Float) -> Float {
    let a = magnitude_up_to(x, STEEP);
    let [flat, steep] = [STEEPEST, 1.0 / STEEPEST].map(|slope| Float::nearest(F32, slope));
    let (cos, sin, eighths) = turn(x.abs().lt(steep), x.abs().gt(flat));
    let t = estimate::quotient(a.mul_add(cos, -sin), a.mul_add(sin, cos));
    let estimate = t.mul_add((t * t).polynomial(&ATAN), eighths * FRAC_PI_4);
    everywhere(estimate, || accurate_angle(a.into(), number(1.0))).with_sign_of(x)
}

pub(super) fn define(library: &mut Library) {
    library
        .math("atan", "atan(x)", atan)
        .accuracy(Ulp(1))
        .ordinary(-10.0..10.0)
        .mix("a tenth zeros", [uniform(-2.0..2.0).with(0.1, 0.0)])
        .mix("slopes, some infinite", [magnitudes(1e-12..1e12).with(0.05, f64::INFINITY).signed()])
        .worst(F32, 0.817, &[0x3f20067f])
        .worst(F64, 0.821, &[0xbfb0000006cf39bb])
        .fitted_by(&["trig.sollya", "cr.sollya"])
        .correctly_rounded(cr_atan);
}
