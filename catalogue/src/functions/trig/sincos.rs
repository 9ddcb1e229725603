//! Sine and cosine.
//!
//! Where there are two results, the builder shares the steps that they have in common.

use std::f64::consts::{FRAC_1_PI, PI};

use imf_ir::Format::{self, F16, F32, F64};
use imf_ir::build::{Float, unless_rare};

use crate::definition::Accuracy::Ulp;
use crate::definition::mix::{magnitudes, uniform};
use crate::definition::{Declaration, Library};
use crate::fitted::narrow::{COS_BF16, COS_F16, HALF_TURN, SIN_BF16, SIN_F16};
use crate::fitted::trig::{WIDE_COS_F32, WIDE_SIN_F32};
use crate::kernels::cr::accurate::{self, folded, half_turns};
use crate::kernels::cr::decide::{decide, everywhere};
use crate::kernels::cr::estimate;
use crate::kernels::cr::sine::{INVERSE_PI, is_moderate_angle, sine};
use crate::kernels::exp::Whole;
use crate::kernels::narrow::short::fit_for;
use crate::kernels::reduce::Reduced;
use crate::kernels::rough::flipped;
use crate::kernels::sincos::{rounded_square, turned};
use crate::kernels::sine_table;

fn sin(x: Float) -> Float {
    sin_cos(x).0
}

fn cos(x: Float) -> Float {
    sin_cos(x).1
}

fn sin_cos(x: Float) -> (Float, Float) {
    if x.format() == F64 { sine_table::sin_cos(x) } else { by_quadrants(x) }
}

/// The low word of the angle enters through the square, and as the sine's linear term.
fn by_quadrants(x: Float) -> (Float, Float) {
    // x = quadrant·π/2 + r, with r a pair within about ±π/4.
    let Reduced { quadrant, rest } = Reduced::of(x);
    let square = rounded_square(rest);
    // sin r = r + r³·P(r²).
    let sin_tail = square.polynomial(&WIDE_SIN_F32);
    // A difference keeps the sign of a zero.
    let shortfall = (rest.high * square).mul_add(-sin_tail, -rest.low);
    // cos r = 1 - r²/2 + r⁴·Q(r²).
    let cos = square.polynomial(&[&[1.0, -0.5][..], &WIDE_COS_F32].concat());
    turned(quadrant, [rest.high - shortfall, shortfall - rest.high], cos)
}

fn cr_sin(x: Float) -> Float {
    flipped(of_radians(x.abs(), 0.0), x.bits())
}

/// cos x = sin(x + π/2), and phases are counted in half turns.
fn cr_cos(x: Float) -> Float {
    of_radians(x.abs(), 0.5)
}

/// A huge angle gets a second estimate, so that it too seldom needs the accurate sine.
fn of_radians(a: Float, phase: f64) -> Float {
    decide(sine(a.widen(F64), INVERSE_PI, phase), is_moderate_angle(a), || {
        let rest = folded(half_turns(a), phase);
        everywhere(estimate::sin_pi(rest.high), || accurate::sin_pi(rest))
    })
}

/// Both short bodies are ±sin r with r within ±π/2, so that one polynomial serves every quadrant.
fn short_sin(x: Float, format: Format) -> Float {
    within_f16_or(x, format, sin, || {
        // x = k·π + r.
        let k = Whole::nearest(x, FRAC_1_PI);
        short_sine(x, k.float, k, fit_for(format, [&SIN_F16, &SIN_BF16]))
    })
}

fn short_cos(x: Float, format: Format) -> Float {
    within_f16_or(x, format, cos, || {
        // |x| = (k - 1/2)·π + r.
        let k = Whole::nearest(x.abs().mul_add(Float::nearest(F32, FRAC_1_PI), 0.5), 1.0);
        short_sine(x.abs(), k.float - 0.5, k, fit_for(format, [&COS_F16, &COS_BF16]))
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
fn short_sine(x: Float, half_turns: Float, k: Whole, fit: &[f64]) -> Float {
    let r = HALF_TURN.iter().fold(x, |r, word| half_turns.mul_add(-word, r));
    // An addition flips the sign too, and unlike an exclusive or makes one instruction with the shift.
    let r = (r.bits() + (k.int().unsigned() << 31)).as_float(F32);
    let square = r * r;
    // The added zero makes the cube of -0 positive, and so the result -0.
    r.mul_add(square, 0.0).mul_add(square.polynomial(fit), r)
}

/// All that is declared alike of `sin` and `cos`.
fn of_an_angle(declaration: Declaration) -> Declaration {
    declaration
        .accuracy(Ulp(1))
        .ordinary(-100.0..100.0)
        .mix("a turn, a tenth zeros", [uniform(-PI..PI).with(0.1, 0.0)])
        .mix("phases to 10^4", [uniform(0.0..1e4)])
        .mix("phases to 10^6", [uniform(-1e6..1e6)])
        .mix("wide", [magnitudes(1e-12..1e12).signed()])
        .fitted_by(&["trig.sollya", "reduce.sollya", "cr.sollya", "narrow.sollya"])
}

pub(super) fn define(library: &mut Library) {
    of_an_angle(library.math("sin", "sin(x)", sin))
        .worst(F32, 0.883, &[0xd0153c0f])
        .worst(F64, 0.908, &[0x3fb03ab43c06811e])
        .correctly_rounded(cr_sin)
        .short(short_sin);
    of_an_angle(library.math("cos", "cos(x)", cos))
        .worst(F32, 0.880, &[0xc017f826])
        .worst(F64, 0.908, &[0x4031576dae571ff0])
        .correctly_rounded(cr_cos)
        .short(short_cos);
    library
        .math("sincos", "sin(x) and cos(x)", sin_cos)
        .accuracy(Ulp(1))
        .ordinary(-100.0..100.0)
        .mix("a turn", [uniform(0.0..2.0 * PI)])
        .mix("rotary positions", [magnitudes(1e-4..1e5).with(0.02, 0.0)])
        .mix("phases to 10^9", [uniform(0.0..1e9)])
        .worst(F32, 0.883, &[0x50153c0f])
        .worst(F64, 0.909, &[0x4031576ee929dff9])
        .fitted_by(&["trig.sollya", "reduce.sollya", "cr.sollya"])
        .correctly_rounded(|x: Float| (cr_sin(x), cr_cos(x)));
}
