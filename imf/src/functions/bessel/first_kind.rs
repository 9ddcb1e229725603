//! J₀ and J₁.

use imf_ir::Format::{self, F32, F64};
use imf_ir::build::{Float, branch, unless_rare};

use super::order::{ONE, ZERO};
use super::wave::{BEYOND_TWO, TABLE_END, Wave};
use crate::definition::Library;
use crate::fitted::bessel::{J0_F32, J0_F64, J0_PIECES, J1_F32, J1_F64, J1_PIECES};
use crate::kernels::pieces::{Fit, Piece};
use crate::kernels::rough::flipped;
use crate::kernels::{ByFormat, Pair};

const J0: Fit = Fit("j0", J0_PIECES, &[]);

const J1_OVER_X: Fit = Fit("j1", J1_PIECES, &[]);

pub(super) fn j0(x: Float) -> Float {
    let a = x.abs();
    let tabulated = || Piece::even(a, 1.0).fine_value(&J0).round();
    let wave = || Wave::of_order_0(a).first_kind();
    tabulated_or_wave(a, tabulated, || near_j0(a), wave)
}

/// It is odd, and the table holds it over x.
pub(super) fn j1(x: Float) -> Float {
    let a = x.abs();
    let tabulated = || {
        let Pair { high, low } = Piece::even(a, 1.0).fine_value(&J1_OVER_X);
        a.mul_add(high, a * low)
    };
    let wave = || Wave::of_order_1(a).first_kind();
    flipped(tabulated_or_wave(a, tabulated, || near_j1(a), wave), x.bits())
}

/// Before the wave comes a table in `F32`, and a power series in `F64`.
fn tabulated_or_wave(
    a: Float,
    tabulated: impl FnOnce() -> Float,
    series: impl FnOnce() -> Float,
    wave: impl FnOnce() -> Float,
) -> Float {
    match a.format() {
        Format::F32 => unless_rare(a.lt(TABLE_END), tabulated, wave),
        _ => branch(a.le(Wave::START), series, wave),
    }
}

/// J₀(x) = (1 - x²/8)² + x⁶·P(x²), up to 2.
/// The first three terms cancel, but they are the square of 1 - x²/8, which a pair holds.
fn near_j0(x: Float) -> Float {
    let (z, base) = (x * x, Pair::ordered_mul_add(x * -0.125, x, 1.0));
    let tail = z * z * z * z.polynomial(x.pick_list(&J0_F32, &J0_F64));
    base.high.mul_add(base.high, base.high.exact_mul(2.0).mul_add(base.low, tail))
}

/// J₀(x) - 1 up to 2.
pub(super) fn near_j0_less_one(x: Float) -> Float {
    let z = x * x;
    z * z.polynomial(&[&[-0.25, 1.0 / 64.0], x.pick_list(&J0_F32, &J0_F64)].concat())
}

/// J₁(x) = x/2 + x³·P(x²), up to 2.
pub(super) fn near_j1(x: Float) -> Float {
    let z = x * x;
    x.mul_add(0.5, x * z * z.polynomial(x.pick_list(&J1_F32, &J1_F64)))
}

fn cr_j0(x: Float) -> Float {
    ZERO.j(x.abs())
}

fn cr_j1(x: Float) -> Float {
    flipped(ONE.j(x.abs()), x.bits())
}

pub(super) fn define(library: &mut Library) {
    library
        .math("j0", "Bessel function J0(x)", j0)
        .accuracy(BEYOND_TWO)
        .ordinary(-20.0..20.0)
        .worst(F32, 1.796, &[0x725e7dba])
        .worst(F64, 1.757, &[0x400fff26991cb90a])
        .fitted_by(&["bessel.sollya", "trig.sollya", "cr_bessel.sollya", "cr.sollya"])
        .correctly_rounded(cr_j0);
    library
        .math("j1", "Bessel function J1(x)", j1)
        .accuracy(BEYOND_TWO)
        .ordinary(-20.0..20.0)
        .worst(F32, 1.996, &[0x4322f9ec])
        .worst(F64, 2.158, &[0xc0048b51eb6e71c0])
        .fitted_by(&["bessel.sollya", "trig.sollya", "cr_bessel.sollya", "cr.sollya"])
        .correctly_rounded(cr_j1);
}
