//! Sine and cosine of an angle in half turns.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, branch};

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{integers, magnitudes, uniform};
use crate::fitted::trig::{COS_PI_F32, COS_PI_F64, SIN_PI_F32, SIN_PI_F64};
use crate::kernels::cr::accurate::{self, folded};
use crate::kernels::cr::decide::{decide, is_clear_of_subnormals, rounded, within};
use crate::kernels::cr::sine::sine;
use crate::kernels::reduce::{half_pi, split_magnitude_in_half_turns};
use crate::kernels::rough::flipped;
use crate::kernels::sincos::turned;
use crate::kernels::{ByFormat, Pair};

fn sin_pi(x: Float) -> Float {
    sin_cos_pi(x).0
}

fn cos_pi(x: Float) -> Float {
    sin_cos_pi(x).1
}

/// A zero sine has the sign of x, and a zero cosine is positive.
fn sin_cos_pi(x: Float) -> (Float, Float) {
    // Both are computed this much larger, so that the low word of π·r does not underflow.
    const LIFT: f64 = 1024.0;
    let lifted = |series: &[f64]| Vec::from_iter(series.iter().map(|c| c * LIFT));
    // |x| = quadrant/2 + r exactly, with |r| ≤ 1/4.
    let (quadrant, r) = split_magnitude_in_half_turns(x);
    let (square, pi) = (r * r, half_pi(x.format()).scaled(2.0 * LIFT));
    // sin πr = πr + r³·P(r²).
    let sin_tail = square.polynomial(&lifted(x.pick_list(&SIN_PI_F32, &SIN_PI_F64)));
    let sin = r.mul_add(pi.high, r * square.mul_add(sin_tail, pi.low));
    // cos πr = 1 + r²·Q(r²).
    let cos_tail = square.polynomial(&lifted(x.pick_list(&COS_PI_F32, &COS_PI_F64)));
    let (sin, cos) = turned(quadrant, [sin, -sin], square.mul_add(cos_tail, LIFT));
    // Adding 0 makes a zero positive.
    (flipped(sin.mul_add(1.0 / LIFT, 0.0), x.bits()), cos.mul_add(1.0 / LIFT, 0.0))
}

/// A zero has the sign of x.
fn cr_sin_pi(x: Float) -> Float {
    let (estimate, accurate) = of_half_turns(x, 0.0);
    let otherwise = || branch(x.is_finite(), || rounded(accurate()), || x.literal(f64::NAN));
    flipped(decide(estimate, x.is_finite() & is_clear_of_subnormals(x), otherwise) + 0.0, x.bits())
}

/// A zero is positive.
fn cr_cos_pi(x: Float) -> Float {
    let (estimate, accurate) = of_half_turns(x, 0.5);
    within(x.is_finite(), estimate, accurate, || x.literal(f64::NAN)) + 0.0
}

/// From 2^24 on, every f32 is even.
fn of_half_turns(x: Float, phase: f64) -> (Float, impl FnOnce() -> Pair) {
    let a = x.abs().min(2f64.powi(24)).widen(F64);
    (sine(a, [1.0, 0.0], phase), move || accurate::sin_pi(folded(a.into(), phase)))
}

pub(super) fn define(library: &mut Library) {
    library
        .math("sinpi", "sin(pi*x)", sin_pi)
        .accuracy(Ulp(1))
        .ordinary(-100.0..100.0)
        .mix("a tenth whole", [uniform(0.0..1e4).or(0.1, integers(0.0..1e4)).signed()])
        .worst(F32, 0.871, &[0x3e801d69])
        .worst(F64, 0.875, &[0xbfe7ffbb79ca90e5])
        .fitted_by(&["trig.sollya", "cr.sollya"])
        .correctly_rounded(cr_sin_pi);
    library
        .math("cospi", "cos(pi*x)", cos_pi)
        .accuracy(Ulp(1))
        .ordinary(-100.0..100.0)
        .mix("a tenth whole", [uniform(0.0..1e4).or(0.1, integers(0.0..1e4)).signed()])
        .worst(F32, 0.874, &[0x3e7dac73])
        .worst(F64, 0.878, &[0x404e1fa5668cbcaf])
        .fitted_by(&["trig.sollya", "cr.sollya"])
        .correctly_rounded(cr_cos_pi);
    library
        .math("sincospi", "sin(pi*x) and cos(pi*x)", sin_cos_pi)
        .accuracy(Ulp(1))
        .ordinary(-100.0..100.0)
        .mix("a turn, a tenth zeros", [uniform(0.0..2.0).with(0.1, 0.0)])
        .mix("wide", [magnitudes(1e-12..1e12).signed()])
        .worst(F32, 0.874, &[0xbe7dac73])
        .worst(F64, 0.874, &[0x404ddff80101a62c])
        .fitted_by(&["trig.sollya", "cr.sollya"])
        .correctly_rounded(|x: Float| (cr_sin_pi(x), cr_cos_pi(x)));
}
