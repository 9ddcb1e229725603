//! The inverse tangent: the angle of the point (1, x).

use std::f64::consts::FRAC_PI_4;

use imf_ir::Format::{self, F32, F64};
use imf_ir::Op;
use imf_ir::build::{Float, Handle};

use super::angle::{FLAT, STEEPEST, accurate_angle, cubic_term, slope, turn};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::fitted::cr::ATAN;
use crate::fitted::trig::{QUARTER_PI_F32, QUARTER_PI_F64};
use crate::kernels::cr::accurate::number;
use crate::kernels::cr::decide::{everywhere, magnitude_up_to};
use crate::kernels::cr::estimate;
use crate::kernels::reduce::half_pi;
use crate::kernels::{ByFormat, rough};

fn atan(x: Float) -> Float {
    let (a, [first, second]) = (x.abs(), x.pick(QUARTER_PI_F32, QUARTER_PI_F64));
    // (1, a) times the conjugate of (cos, sin), which is (1, 0), (1, 1) or (0, 1).
    // The turn is π/4 from 5/8 on, and π/2 from 2 on. Those leave |t| ≤ 1/3 and |t| ≤ 1/2.
    let (cos, sin) = (step(a, 2.0, -1.0), step(a, FLAT, 1.0));
    let rise = cos.mul_add(a, -sin);
    let (t, inverse) = slope(rise, sin.mul_add(a, cos));
    // atan t = t + t³·P(t²).
    let (cube, tail) = cubic_term(t);
    let turned = x.pick(rise.mul_add(inverse, cube * tail), cube.mul_add(tail, t));
    // The turn is (sin - cos + 1)·π/4, and π/4 is `first`·`second`.
    let magnitude = (sin - cos).mul_add(first, first).mul_add(second, turned);
    // From 2^60 on, π/2 - 1/a rounds to π/2. That keeps the ends of the range from the reciprocal.
    a.gt(2f64.powi(60)).select(half_pi(x.format()).high, magnitude).with_sign_of(x)
}

/// 1 if a magnitude is on the `side` ±1 of a limit from 1/2 on, else 0; either at the limit itself.
fn step(a: Float, limit: f64, side: f64) -> Float {
    if a.format() == Format::F32 {
        // Any other float is at least 2^-25 from the limit, so the ramp is a step.
        let steepness = side * 2f64.powi(25);
        return a.mul_add(steepness, -limit * steepness).unary(Op::Saturate);
    }
    let [below, above] = [-side, side].map(|side| a.literal(side.max(0.0)));
    rough::is_within(a, limit).select(below, above)
}

fn cr_atan(x: Float) -> Float {
    // From here on the result is π/2, rounded.
    let a = magnitude_up_to(x, 2f64.powi(60));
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
        .worst(F32, 0.817, &[0x3f20067f])
        .worst(F64, 0.877, &[0xbff88e9dea22ae85])
        .fitted_by(&["trig.sollya", "cr.sollya"])
        .correctly_rounded(cr_atan);
}
