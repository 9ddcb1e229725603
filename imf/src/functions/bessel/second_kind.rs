//! Y₀ and Y₁.

use imf_ir::Format::{self, F32, F64};
use imf_ir::build::{Float, branch, unless_rare};

use super::first_kind::{near_j0_less_one, near_j1};
use super::order::{ONE, ZERO};
use super::wave::{BEYOND_TWO, TABLE_END, Wave};
use crate::definition::{Accuracy, Envelope, Library};
use crate::fitted::bessel::{
    TWO_OVER_PI, Y0_F32, Y0_F64, Y0_PIECES, Y1_AT_TWO, Y1_F32, Y1_F64, Y1_PIECES,
};
use crate::kernels::log::Reduced;
use crate::kernels::pieces::{Fit, Piece};
use crate::kernels::{ByFormat, Pair};

const Y0: Fit = Fit("y0", Y0_PIECES, &[]);

const Y1: Fit = Fit("y1", Y1_PIECES, &[]);

pub(super) fn y0(x: Float) -> Float {
    second_kind(x, &Y0, near_y0, Wave::of_order_0)
}

pub(super) fn y1(x: Float) -> Float {
    second_kind(x, &Y1, near_y1, Wave::of_order_1)
}

/// In `F32` a table; outside it and in `F64`, the series up to 2 and the wave beyond.
/// A table's first 36 pieces lead from 4 down to 2^-7, and even ones go on from 4.
fn second_kind(x: Float, fit: &Fit, series: fn(Float) -> Float, wave: fn(Float) -> Wave) -> Float {
    let any =
        || branch(x.le(Wave::START), || where_positive(x, series(x)), || wave(x).second_kind());
    if x.format() != Format::F32 {
        return any();
    }
    let tabulated = || {
        let (small, _) = Piece::in_binades(x, 4.0, fit);
        Piece::select(x.le(4.0), small, Piece::even(x, 1.0), 36 - 4).fine_value(fit).round()
    };
    unless_rare(x.gt(2f64.powi(-7)) & x.lt(TABLE_END), tabulated, any)
}

/// `value`, but -∞ at zero and a NaN below.
fn where_positive(x: Float, value: Float) -> Float {
    x.gt(0.0).select(value, x.eq(0.0).select(x.literal(f64::NEG_INFINITY), f64::NAN))
}

/// The logarithm times 2/π.
fn scaled_log(argument: Reduced) -> Float {
    argument.log_times(TWO_OVER_PI)
}

/// 2/π·log x·J₀(x) + P(x²).
fn near_y0(x: Float) -> Float {
    let log = scaled_log(Reduced::of_any(x));
    log + log.mul_add(near_j0_less_one(x), (x * x).polynomial(x.pick_list(&Y0_F32, &Y0_F64)))
}

/// 2/π·(log(x/2)·J₁(x) - 1/x) + x·R(x²). Most cancels at 2, and there only the two terms that
/// are pairs remain: the pole and x·R(4).
fn near_y1(x: Float) -> Float {
    // 1/x overflows before 2/(π·x) does. Only that term counts for a tiny x, so it scales.
    let lift = x.lt(2f64.powi(-120)).select(x.literal(2f64.powi(64)), 1.0);
    let x = x.exact_mul(lift);
    let pole = -Pair::constant(x.format(), TWO_OVER_PI) / Pair::from(x);
    let Pair { high, low } = pole.plus_smaller(Pair::constant(x.format(), Y1_AT_TWO) * x);
    // R(x²) = R(4) + w·P(w).
    let w = x.mul_add(x, -4.0);
    let low = (x * w).mul_add(w.polynomial(x.pick_list(&Y1_F32, &Y1_F64)), low);
    (high + scaled_log(Reduced::new(x.exact_mul(0.5))).mul_add(near_j1(x), low)) * lift
}

fn cr_y0(x: Float) -> Float {
    ZERO.y(x)
}

fn cr_y1(x: Float) -> Float {
    ONE.y(x)
}

/// Y₀ has its first zero at 0.894.
const FROM_FIRST_ZERO: Accuracy = Accuracy::Envelope(Envelope {
    text: "from x = 0.4 on, with the amplitude min(1/2, sqrt(2/(pi x)))",
    below: f64::NEG_INFINITY,
    above: 0.4f64.next_down(),
    decays: true,
});

pub(super) fn define(library: &mut Library) {
    library
        .math("y0", "Bessel function Y0(x)", y0)
        .accuracy(FROM_FIRST_ZERO)
        .ordinary(0.01..20.0)
        .worst(F32, 1.788, &[0x69687fd6])
        .worst(F64, 1.748, &[0x402d8d0fbd509d84])
        .fitted_by(&["bessel.sollya", "log.sollya", "trig.sollya", "cr_bessel.sollya", "cr.sollya"])
        .correctly_rounded(cr_y0);
    library
        .math("y1", "Bessel function Y1(x)", y1)
        .accuracy(BEYOND_TWO)
        .ordinary(0.01..20.0)
        .worst(F32, 1.796, &[0x725e7dba])
        .worst(F64, 2.227, &[0x40246f40f7e0656e])
        .fitted_by(&["bessel.sollya", "log.sollya", "trig.sollya", "cr_bessel.sollya", "cr.sollya"])
        .correctly_rounded(cr_y1);
}
