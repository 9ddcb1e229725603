//! tanh x.

use std::f64::consts::LOG2_E;

use imf_ir::Format::{self, F16, F32, F64};
use imf_ir::Op;
use imf_ir::build::{Float, Handle};

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::fitted::exp::LN_2;
use crate::fitted::narrow::{TANH_BF16, TANH_DENOMINATOR, TANH_F16, TANH_LIMITS};
use crate::fitted::tanh::{TANH_F32, TANH_F64};
use crate::kernels::cr::accurate::{self, number};
use crate::kernels::cr::decide::{everywhere, magnitude_up_to};
use crate::kernels::cr::estimate;
use crate::kernels::exp::Whole;
use crate::kernels::narrow::short::clamped;
use crate::kernels::rough::{seeded_reciprocal, upper_word, with_upper_word};
use crate::kernels::{ByFormat, Pair};

/// With x = k·ln 2/2 + r and t = tanh r, it is (A + B·t)/(B + A·t), where A and B are 2^k ∓ 1.
fn tanh(x: Float) -> Float {
    let (format, a) = (x.format(), x.abs());
    let (k, step) = (steps(a), Pair::constant(format, LN_2).scaled(-0.5));
    let r = k.float.mul_add(step.high, a);
    // t = r + r³·P(r²). Only `F64` needs the low word of ln 2.
    let square = r * r;
    let (cube, tail) = (r * square, square.polynomial(x.pick_list(&TANH_F32, &TANH_F64)));
    let t = x.pick(cube.mul_add(tail, r), r + cube.mul_add(tail, k.float * step.low));

    // A rough quotient q, and one step with its residual (A + B·t) - q·(B + A·t).
    let power = k.scale(x.literal(1.0));
    let (less, more) = (power - 1.0, power + 1.0);
    let inverse = seeded_reciprocal(less.mul_add(t, more));
    let q = more.mul_add(t, less) * inverse;
    let residual = t.mul_add((-q).mul_add(less, more), (-q).mul_add(more, less));
    // 1 - tanh x is about 2e^-2x, which is half a ULP at 9.011 or 19.062.
    let rounds_to_one = a.gt(x.pick(9.0078125, 19.0625));
    rounds_to_one.select(x.literal(1.0), residual.mul_add(inverse, q)).with_sign_of(x)
}

/// The k of [`tanh`]. It is 0 until the result passes 1/4, so that r is in [-0.092, 0.256], and
/// stops where 2^k + 1 is last exact: the larger r beyond hardly moves the result.
fn steps(a: Float) -> Whole {
    let (format, last) = (a.format(), f64::from(a.format().fraction_bits()));
    // k is nearest to 2a/ln 2 - 0.238, and so turns 1 at a = 0.256. The share is k/`last`.
    let [slope, delay] = [2.0 * LOG2_E, -0.238].map(|c| Float::nearest(format, c / last));
    let share = a.mul_add(slope, delay);
    let share = match format {
        Format::F32 => share.unary(Op::Saturate),
        _ => {
            let one = upper_word(a.literal(1.0)).signed();
            with_upper_word(share, upper_word(share).signed().min(one).unsigned())
        }
    };
    Whole::nearest(share, last)
}

/// With g = e^2x - 1, it is g/(g + 2).
fn cr_tanh(x: Float) -> Float {
    // The result rounds to 1 from 9.011 on.
    let a = magnitude_up_to(x, 10.0);
    let growth = estimate::exp2_less_one(a, 2.0 * LOG2_E);
    let accurate = || {
        let growth = accurate::exp_less_one(a + a);
        growth / (growth + number(2.0))
    };
    everywhere(estimate::quotient(growth, growth + 2.0), accurate).with_sign_of(x)
}

/// Up to where it rounds to 1, a quotient of polynomials in `F16` and a polynomial in `BF16`.
fn short_tanh(x: Float, format: Format) -> Float {
    let [half, brain] = TANH_LIMITS;
    if format == F16 {
        let x = clamped(x, half);
        let square = x * x;
        x * seeded_reciprocal(square.polynomial(&TANH_DENOMINATOR)) * square.polynomial(&TANH_F16)
    } else {
        let x = clamped(x, brain);
        x * x.abs().polynomial(&TANH_BF16)
    }
}

pub(super) fn define(library: &mut Library) {
    library
        .math("tanh", "tanh(x)", tanh)
        .accuracy(Ulp(1))
        .ordinary(-5.0..5.0)
        .mix("saturating", [uniform(-30.0..30.0)])
        .mix("wide", [magnitudes(1e-8..1e4).signed().with(0.1, 0.0)])
        .worst(F32, 0.965, &[0xbf0934a4])
        .worst(F64, 0.943, &[0xbfe1079b0c6995d8])
        .fitted_by(&["tanh.sollya", "cr.sollya", "narrow.sollya"])
        .correctly_rounded(cr_tanh)
        .short(short_tanh);
}
