//! Y₀ and Y₁.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, branch, unless_rare};

use super::order::{ONE, ZERO};
use super::table::tabulated;
use super::wave::{BEYOND_TWO, RELATIVE_END, Wave};
use crate::definition::mix::{magnitudes, uniform};
use crate::definition::{Accuracy, Envelope, Library};
use crate::fitted::bessel::{
    REGULAR0_F32, REGULAR0_F64, REGULAR1_F32, REGULAR1_F64, SINGULAR0_F32, SINGULAR0_F64,
    SINGULAR1_F32, SINGULAR1_F64, Y0_F32, Y0_F64, Y0_ZEROS_F32, Y0_ZEROS_F64, Y1_F32, Y1_F64,
    Y1_ZEROS_F32, Y1_ZEROS_F64,
};
use crate::fitted::cr_bessel::TWO_OVER_PI;
use crate::kernels::ByFormat;
use crate::kernels::log::Reduced;
use crate::kernels::pieces::{Fit, Piece};

/// A table has 20 pieces centred on the whole numbers from 4 on, and then the binades from 4 down.
const TABLE_START: f64 = 0.0625;

const TABLE_END: f64 = 23.5;

/// The leading part of 2/π.
const FIVE_EIGHTHS: f64 = 0.625;

pub(super) fn y0(x: Float) -> Float {
    let wave = Wave { order: 0, lag: 0.25, zeros: Fit("y0_zeros", Y0_ZEROS_F32, Y0_ZEROS_F64) };
    second_kind(x, near_y0, &Fit("y0", Y0_F32, Y0_F64), &wave)
}

pub(super) fn y1(x: Float) -> Float {
    let wave = Wave { order: 1, lag: 0.75, zeros: Fit("y1_zeros", Y1_ZEROS_F32, Y1_ZEROS_F64) };
    second_kind(x, near_y1, &Fit("y1", Y1_F32, Y1_F64), &wave)
}

/// The series takes x and its logarithm. The result is -∞ at zero, and a NaN below.
fn second_kind(x: Float, series: fn(Float, Float) -> Float, table: &Fit, wave: &Wave) -> Float {
    let near = || {
        let limit = x.eq(0.0).select(x.literal(f64::NEG_INFINITY), f64::NAN);
        x.gt(0.0).select(series(x, Reduced::of_any(x).log()), limit)
    };
    let from_table = || {
        let (small, is_small) = Piece::in_binades(x, 4.0, TABLE_START);
        tabulated(x, Piece::select(is_small, small.moved(20), Piece::even(x, 1.0).moved(-4)), table)
    };
    let outside = || branch(x.le(TABLE_START), near, || wave.at(x));
    unless_rare(x.gt(TABLE_START) & x.lt(TABLE_END), from_table, outside)
}

/// log x·(5/8 + A(x²)) + B(x²).
fn near_y0(x: Float, log: Float) -> Float {
    let singular = (x * x).polynomial(x.pick_list(&SINGULAR0_F32, &SINGULAR0_F64));
    let regular = (x * x).polynomial(x.pick_list(&REGULAR0_F32, &REGULAR0_F64));
    log.mul_add(FIVE_EIGHTHS, log.mul_add(singular, regular))
}

/// x·(log x·A(x²) + B(x²)) - 2/πx.
fn near_y1(x: Float, log: Float) -> Float {
    let singular = (x * x).polynomial(x.pick_list(&SINGULAR1_F32, &SINGULAR1_F64));
    let regular = (x * x).polynomial(x.pick_list(&REGULAR1_F32, &REGULAR1_F64));
    let pole = x.literal(-FIVE_EIGHTHS) / x;
    let excess = (TWO_OVER_PI[0] - FIVE_EIGHTHS + TWO_OVER_PI[1]) / FIVE_EIGHTHS;
    pole + pole.mul_add(Float::nearest(x.format(), excess), x * log.mul_add(singular, regular))
}

fn cr_y0(x: Float) -> Float {
    ZERO.y(x)
}

fn cr_y1(x: Float) -> Float {
    ONE.y(x)
}

/// Y₀ has its first zero at 0.894.
const FROM_FIRST_ZERO: Accuracy = Accuracy::Envelope(Envelope {
    text: "2 ULP below x = 0.4, 4 ULP up to 64, then 4 ULP of the amplitude sqrt(2/(pi x))",
    below: f64::NEG_INFINITY,
    above: 0.4f64.next_down(),
    relative_up_to: RELATIVE_END,
});

pub(super) fn define(library: &mut Library) {
    library
        .math("y0", "Bessel function Y0(x)", y0)
        .accuracy(FROM_FIRST_ZERO)
        .ordinary(0.01..20.0)
        .mix("many waves", [uniform(0.0..200.0)])
        .mix("wide magnitudes", [magnitudes(1e-3..1e4).with(0.1, 0.0)])
        .worst(F32, 2.429, &[0x42246a73])
        .worst(F64, 2.273, &[0x4044d00585c8d637])
        .fitted_by(&["bessel.sollya", "log.sollya", "trig.sollya", "cr_bessel.sollya", "cr.sollya"])
        .correctly_rounded(cr_y0);
    library
        .math("y1", "Bessel function Y1(x)", y1)
        .accuracy(BEYOND_TWO)
        .ordinary(0.01..20.0)
        .mix("many waves", [uniform(0.0..200.0)])
        .mix("wide magnitudes", [magnitudes(1e-3..1e4).with(0.1, 0.0)])
        .worst(F32, 2.537, &[0x422dc76d])
        .worst(F64, 2.167, &[0x40472b59268a1eab])
        .fitted_by(&["bessel.sollya", "log.sollya", "trig.sollya", "cr_bessel.sollya", "cr.sollya"])
        .correctly_rounded(cr_y1);
}
