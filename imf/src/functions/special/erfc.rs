//! The complementary error function, plain and scaled, and the normal distribution.

use std::f64::consts::LOG2_E;

use imf_ir::build::{Bool, Float, branch, unless_rare};

use crate::fitted::erf::{
    DAMPING_F32, DAMPING_F64, ERFCX_F32, ERFCX_F64, HALF_ROOT_2, INVERSE_ROOT_PI, LOG_ERFCX_F32,
    LOG_ERFCX_F64,
};
use crate::fitted::exp::LN_2;
use crate::functions::pieces::{Fit, Piece, limited};
use crate::math::exp::{Exponential, Whole, fine_exp, scale};
use crate::math::rough::upper_word;
use crate::math::{ByFormat, Pair};

const ERFCX: Fit = Fit("erfcx", ERFCX_F32, ERFCX_F64);
const LOG_ERFCX: Fit = Fit("log_erfcx", LOG_ERFCX_F32, LOG_ERFCX_F64);

const ONE: [f64; 2] = [1.0, 0.0];

pub(super) fn erfc(x: Float) -> Float {
    let a = limited(x, x.pick(11.0, 28.0));
    let tail = lifted_tail(Piece::widening(a, ONE), a, a);
    tail_or_rest(x, tail, 2.0, x.lt(0.0))
}

/// erfc(-x/√2)/2, with the square taken from x itself.
pub(super) fn cdfnorm(x: Float) -> Float {
    let a = limited(x, x.pick(15.0, 40.0));
    let tail = lifted_tail(Piece::widening(a, HALF_ROOT_2), a * 0.5, a);
    tail_or_rest(x, tail, 1.0, x.gt(0.0))
}

/// The power of two by which a tail stays normal.
fn lift(model: Float) -> f64 {
    2f64.powi(model.pick(64, 256))
}

/// erfc z = e^(log erfcx z - z²), times the [`lift`], for the z of this piece, whose square is a·b.
fn lifted_tail(piece: Piece, a: Float, b: Float) -> Float {
    let log = piece.value(&LOG_ERFCX);
    let k = Whole::nearest((-a).mul_add(b, log.round()), LOG2_E);
    // This much of ln 2 keeps the first step exact, and the second then cancels.
    let grid = 2f64.powi(a.pick(16, 32));
    let short = (LN_2[0] * grid).round() / grid;
    let leading = (-a).mul_add(b, k.float.mul_add(-short, log.high));
    let rest = k.float.mul_add(Float::nearest(a.format(), short - LN_2[0] - LN_2[1]), log.low);
    let series = a.pick_list(&DAMPING_F32, &DAMPING_F64).iter().map(|c| c * lift(a));
    k.scale((leading + rest).polynomial(&Vec::from_iter(series)))
}

/// One tail of a bell whose area is `total`, or all but that tail; a NaN if x is one.
fn tail_or_rest(x: Float, lifted_tail: Float, total: f64, is_rest: Bool) -> Float {
    let unit = total / 2.0 / lift(x);
    let value = is_rest.select(lifted_tail.mul_add(-unit, total), lifted_tail * unit);
    x.is_nan().select(x.literal(f64::NAN), value)
}

/// Below 0 it is 2e^(x²) - erfcx(-x).
pub(super) fn erfcx(x: Float) -> Float {
    const TABLE_END: f64 = 29.75;
    let a = limited(x, TABLE_END);
    let of_magnitude = Piece::widening(a, ONE).value(&ERFCX);
    let reflected = || {
        let a = a.min(x.pick(10.0, 27.0));
        let Exponential { fraction, exponent } = fine_exp(Pair::product(a, a));
        let exponent = exponent + 1;
        let unit = scale(x.literal(1.0), -exponent.min(60));
        scale((fraction - of_magnitude.scaled(unit)).round(), exponent)
    };
    let is_tabulated = upper_word(x).lt(upper_word(x.literal(TABLE_END)));
    let rare = || branch(x.le(0.0), reflected, || asymptotic(x));
    unless_rare(is_tabulated, || of_magnitude.round(), rare)
}

/// (1 - 1/2x² + 1·3/(2x²)² - …)/(x·√π).
fn asymptotic(x: Float) -> Float {
    let terms = (0..x.pick(3, 7)).scan(1.0, |term, n| {
        *term *= -0.5 - f64::from(n);
        Some(*term)
    });
    let (w, limit) = (x.literal(1.0) / (x * x), Pair::constant(x.format(), INVERSE_ROOT_PI));
    (limit.high + (w * limit.high).mul_add(w.polynomial(&Vec::from_iter(terms)), limit.low)) / x
}
