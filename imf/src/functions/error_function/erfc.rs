//! The complementary error function and the normal distribution.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Bool, Float, branch};

use super::accurate_erf::{accurate_complement, scaled_complement};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::fitted::erf::{DAMPING_F32, DAMPING_F64, HALF_ROOT_2, LOG_ERFCX_F32, LOG_ERFCX_F64};
use crate::fitted::exp::{LN_2, LOG2_E};
use crate::kernels::ByFormat;
use crate::kernels::cr::accurate::constant;
use crate::kernels::cr::decide::{decide, magnitude_up_to, rounded};
use crate::kernels::cr::estimate;
use crate::kernels::exp::Whole;
use crate::kernels::pieces::{Fit, Piece, limited};

const LOG_ERFCX: Fit = Fit("log_erfcx", LOG_ERFCX_F32, LOG_ERFCX_F64);

/// Below 0 it is 2 - erfc(-x).
fn erfc(x: Float) -> Float {
    // By 11 or 28 the tail rounds to 0.
    let a = limited(x, x.pick(11.0, 28.0));
    let tail = lifted_tail(Piece::widening(a, [1.0, 0.0]), a, a);
    tail_or_rest(x, tail, 2.0, x.lt(0.0))
}

/// erfc(-x/√2)/2, with the square taken from x itself.
fn cdfnorm(x: Float) -> Float {
    // By 15 or 40 the tail rounds to 0.
    let a = limited(x, x.pick(15.0, 40.0));
    let tail = lifted_tail(Piece::widening(a, HALF_ROOT_2), a * 0.5, a);
    tail_or_rest(x, tail, 1.0, x.gt(0.0))
}

/// The power of two by which a tail stays normal: at the limits it is about 2^-179 or 2^-1160.
fn lift(model: Float) -> f64 {
    2f64.powi(model.pick(64, 256))
}

/// erfc z = e^(log erfcx z - z²), times the [`lift`], for the z of this piece, whose square is a·b.
fn lifted_tail(piece: Piece, a: Float, b: Float) -> Float {
    let log = piece.value(&LOG_ERFCX);
    // log erfcx z - z² = k·ln 2 + r, with |r| ≤ ln 2/2.
    let k = Whole::nearest((-a).mul_add(b, log.round()), LOG2_E[0]);
    // This much of ln 2 keeps the first step exact, and the second then cancels.
    let grid = 2f64.powi(a.pick(16, 32));
    let short = (LN_2[0] * grid).round() / grid;
    let leading = (-a).mul_add(b, k.float.mul_add(-short, log.high));
    let rest = k.float.mul_add(Float::nearest(a.format(), short - LN_2[0] - LN_2[1]), log.low);
    // e^r is a polynomial in r = leading + rest, whose coefficients carry the lift.
    let series = a.pick_list(&DAMPING_F32, &DAMPING_F64).iter().map(|c| c * lift(a));
    k.scale((leading + rest).polynomial(&Vec::from_iter(series)))
}

/// One tail of a bell whose area is `total`, or all but that tail; a NaN if x is one.
fn tail_or_rest(x: Float, lifted_tail: Float, total: f64, is_rest: Bool) -> Float {
    let unit = total / 2.0 / lift(x);
    let value = is_rest.select(lifted_tail.mul_add(-unit, total), lifted_tail * unit);
    x.is_nan().select(x.literal(f64::NAN), value)
}

fn cr_erfc(x: Float) -> Float {
    complement(x, [1.0, 0.0], 1.0, [9.125, 10.25])
}

/// erfc(-x/√2)/2.
fn cr_cdfnorm(x: Float) -> Float {
    complement(-x, HALF_ROOT_2, 0.5, [12.875, 14.5])
}

/// weight·erfc(x·√weight). It is normal below the first limit, and rounds to 0 from the second.
fn complement(x: Float, root: [f64; 2], weight: f64, [normal, zero]: [f64; 2]) -> Float {
    let a = magnitude_up_to(x, zero);
    let (square, is_negative) = (a.exact_mul(a), x.lt(0.0));
    // The value is start + side·erfcx z·e^-z², with z = a·√weight.
    let side = is_negative.select(a.literal(-weight), weight);
    let start = is_negative.select(a.literal(2.0 * weight), 0.0);
    let damping = estimate::exp2(square, -LOG2_E[0] * weight);
    let estimate = (scaled_complement(a, root[0]) * side).mul_add(damping, start);
    let accurate = || {
        let tail = accurate_complement(constant(root) * a, square.exact_mul(weight).into());
        rounded(tail.scaled(side) + start)
    };
    decide(estimate, x.lt(normal), || branch(x.ge(zero), || x.literal(0.0), accurate))
}

pub(super) fn define(library: &mut Library) {
    library
        .math("erfc", "1 - erf(x)", erfc)
        .accuracy(Ulp(2))
        .ordinary(-4.0..8.0)
        .worst(F32, 1.471, &[0x3ff5eea8])
        .worst(F64, 1.158, &[0x4017c7ec8b6b1bb8])
        .fitted_by(&["erf.sollya", "cr_erf.sollya", "cr.sollya"])
        .correctly_rounded(cr_erfc)
        .within_f16(-4.0..2.75);
    library
        .math("cdfnorm", "the standard normal distribution function", cdfnorm)
        .accuracy(Ulp(2))
        .ordinary(-6.0..6.0)
        .worst(F32, 1.478, &[0xc02dfe0b])
        .worst(F64, 1.081, &[0xc01050de1e87239d])
        .fitted_by(&["erf.sollya", "cr_erf.sollya", "cr.sollya"])
        .correctly_rounded(cr_cdfnorm)
        .within_f16(-3.5..6.0);
}
