//! J₀ and J₁.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, unless_rare};

use super::order::{ONE, ZERO};
use super::table::tabulated;
use super::wave::{BEYOND_TWO, Wave};
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::fitted::bessel::{
    J0_F32, J0_F64, J0_ZEROS_F32, J0_ZEROS_F64, J1_F32, J1_F64, J1_ZEROS_F32, J1_ZEROS_F64,
};
use crate::kernels::pieces::{Fit, Piece};
use crate::kernels::rough::flipped;

/// The last of 32 pieces centred on the whole numbers ends here.
const TABLE_END: f64 = 31.5;

pub(super) fn j0(x: Float) -> Float {
    let wave = Wave { order: 0, lag: -0.25, zeros: Fit("j0_zeros", J0_ZEROS_F32, J0_ZEROS_F64) };
    first_kind(x.abs(), &Fit("j0", J0_F32, J0_F64), &wave)
}

/// It is odd.
pub(super) fn j1(x: Float) -> Float {
    let wave = Wave { order: 1, lag: 0.25, zeros: Fit("j1_zeros", J1_ZEROS_F32, J1_ZEROS_F64) };
    flipped(first_kind(x.abs(), &Fit("j1", J1_F32, J1_F64), &wave), x.bits())
}

fn first_kind(a: Float, table: &Fit, wave: &Wave) -> Float {
    unless_rare(a.lt(TABLE_END), || tabulated(a, Piece::even(a, 1.0), table), || wave.at(a))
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
        .mix("many waves", [uniform(0.0..200.0)])
        .mix("wide magnitudes", [magnitudes(1e-3..1e4).with(0.1, 0.0)])
        .worst(F32, 2.418, &[0xc26b9771])
        .worst(F64, 2.081, &[0x404be63543620d5d])
        .fitted_by(&["bessel.sollya", "trig.sollya", "cr_bessel.sollya", "cr.sollya"])
        .correctly_rounded(cr_j0);
    library
        .math("j1", "Bessel function J1(x)", j1)
        .accuracy(BEYOND_TWO)
        .ordinary(-20.0..20.0)
        .mix("many waves", [uniform(0.0..200.0)])
        .mix("wide magnitudes", [magnitudes(1e-3..1e4).with(0.1, 0.0)])
        .worst(F32, 2.741, &[0x423fbbeb])
        .worst(F64, 2.231, &[0x4047f4638fcade68])
        .fitted_by(&["bessel.sollya", "trig.sollya", "cr_bessel.sollya", "cr.sollya"])
        .correctly_rounded(cr_j1);
}
