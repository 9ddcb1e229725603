//! The error function.

use imf_ir::Format::{F32, F64};
use imf_ir::build::Float;

use super::accurate_erf::erf_less;
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::fitted::cr_erf::ERF_RATE;
use crate::fitted::erf::{ERF_F32, ERF_F64};
use crate::kernels::ByFormat;
use crate::kernels::cr::decide::{decide, is_clear_of_subnormals, magnitude_up_to, rounded};
use crate::kernels::cr::estimate;
use crate::kernels::pieces::{Fit, Piece, limited};

const EXCESS: Fit = Fit("erf", ERF_F32, ERF_F64);

/// s·(1 + q), where s is x clamped to ±1 and |q| < 0.16, so that the errors of q count little.
fn erf(x: Float) -> Float {
    // From 4 or 6 on, erfc is below half a ULP, and the result ±1. With a whole number and a half
    // of pieces to the unit, two meet at 1, where q has a corner.
    let ([], excess) =
        Piece::even(limited(x, x.pick(4.0, 6.0)), x.pick(7.5, 4.5)).evaluate(&EXCESS);
    let clamped = x.abs().gt(1.0).select(x.literal(1.0).with_sign_of(x), x);
    clamped.mul_add(excess, clamped)
}

/// From 4 on the result rounds to 1.
fn cr_erf(x: Float) -> Float {
    let a = magnitude_up_to(x, 4.0);
    // erf a = 1 - 2^-(a·P(a)).
    let estimate = estimate::exp2_less_one(a * a.polynomial(&ERF_RATE), -1.0);
    let accurate = || rounded(erf_less(a, a.literal(0.0), a.literal(1.0)));
    decide(estimate, is_clear_of_subnormals(x), accurate).with_sign_of(x)
}

pub(super) fn define(library: &mut Library) {
    library
        .math("erf", "erf(x)", erf)
        .accuracy(Ulp(1))
        .ordinary(-4.0..4.0)
        .mix("GELU", [uniform(-1.5..1.5).or(0.1, uniform(-12.0..12.0))])
        .mix("wide magnitudes", [magnitudes(1e-6..1e3).signed().with(0.1, 0.0)])
        .worst(F32, 0.780, &[0x3f81b509])
        .worst(F64, 0.711, &[0x3ff007fbd5901653])
        .fitted_by(&["erf.sollya", "cr_erf.sollya", "cr.sollya"])
        .correctly_rounded(cr_erf);
}
