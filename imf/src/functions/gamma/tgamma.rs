//! The gamma function.

use imf_ir::Format::{F32, F64};
use imf_ir::Op;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle, unless_rare};

use super::parts::{accurate_parts, estimated_parts, is_regular};
use super::stirling::{TINY, divisor, log_gamma, negated_below_zero};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::fitted::exp::LOG2_E;
use crate::fitted::gamma::{LOG_GAMMA_F32, LOG_GAMMA_F64};
use crate::kernels::cr::bracket::bracketed;
use crate::kernels::cr::decide::magnitude_up_to;
use crate::kernels::cr::{accurate, estimate};
use crate::kernels::exp::{Exponential, fine_exp, scale, scale_normal};
use crate::kernels::pieces::{Fit, Piece};
use crate::kernels::{ByFormat, Pair};

const LOG_GAMMA: Fit = Fit("log_gamma", LOG_GAMMA_F32, LOG_GAMMA_F64);

/// e^(log Γ(x)), with the logarithm from a table.
fn tgamma(x: Float) -> Float {
    // The table spans 2^-4 to 2^5, where Γ is still finite in `F32`.
    let (piece, is_tabulated) = Piece::in_binades(x, 32.0, &LOG_GAMMA);
    let tabulated = || {
        let Exponential { fraction, exponent } =
            fine_exp(piece.fine_value(&LOG_GAMMA).normalized());
        scale_normal(fraction.round(), exponent)
    };
    unless_rare(is_tabulated, tabulated, || any_gamma(x))
}

/// At a pole the division by zero leaves a NaN.
fn any_gamma(x: Float) -> Float {
    let general = || {
        // Beyond this the result is infinite or, even next to a pole, zero.
        let limit = x.pick(45.0, 190.0);
        // Γ(x) = e^±L/divisor, with L = log Γ(1 + |x|).
        let log = log_gamma(Pair::sum(x.abs().min(limit), 1.0));
        let Exponential { fraction, exponent } = fine_exp(negated_below_zero(log, x));
        scale((fraction / divisor(x.min(limit))).round(), exponent)
    };
    unless_rare(x.abs().gt(TINY), general, || x.unary(Op::Reciprocal(Nearest)))
}

/// Beyond ±44 the result is infinite or zero.
fn cr_tgamma(x: Float) -> Float {
    let a = magnitude_up_to(x, 44.0);
    let (exponent, divisor) = estimated_parts(x, a);
    let estimate = estimate::quotient(estimate::exp2(exponent, LOG2_E[0]), divisor);
    let accurate = || {
        let (exponent, divisor) = accurate_parts(x, a);
        accurate::exp(exponent) / divisor
    };
    let limit = || x.ge(0.0).select(x.literal(f64::INFINITY).with_sign_of(x), f64::NAN);
    bracketed(is_regular(x), (estimate, a.literal(0.0)), accurate, limit)
}

pub(super) fn define(library: &mut Library) {
    library
        .math("tgamma", "Γ(x)", tgamma)
        .accuracy(Ulp(2))
        .ordinary(0.1..30.0)
        .worst(F32, 0.833, &[0xc208edde])
        .worst(F64, 0.870, &[0x40302e410525f994])
        .fitted_by(&[
            "gamma.sollya",
            "exp.sollya",
            "log.sollya",
            "trig.sollya",
            "cr_gamma.sollya",
            "cr.sollya",
        ])
        .correctly_rounded(cr_tgamma)
        .within_f16(0.1..9.0);
}
