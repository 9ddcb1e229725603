//! The gamma function.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, branch, unless_rare};

use super::parts::{accurate_parts, estimated_parts, is_regular};
use super::stirling::{SMALL, fine_log_gamma, near_pole, reflection};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{integers, magnitudes, uniform};
use crate::fitted::exp::LOG2_E;
use crate::fitted::gamma::{LOG_GAMMA_F32, LOG_GAMMA_F64};
use crate::kernels::cr::bracket::bracketed;
use crate::kernels::cr::decide::magnitude_up_to;
use crate::kernels::cr::{accurate, estimate};
use crate::kernels::exp::{Exponential, fine_exp, scale, scale_normal};
use crate::kernels::log::Reduced;
use crate::kernels::pieces::{Fit, Piece, at_most};
use crate::kernels::rough::{flipped, seeded_reciprocal};
use crate::kernels::{ByFormat, Pair};

const LOG_GAMMA: Fit = Fit("log_gamma", LOG_GAMMA_F32, LOG_GAMMA_F64);

/// e^(log |Γ(x)|). Below -[`SMALL`] that is e^-(log Γ(|x|)) over the divisor of the reflection.
fn tgamma(x: Float) -> Float {
    let (piece, is_tabulated) = Piece::in_binades(x.abs(), x.pick(48.0, 32.0), SMALL);
    let tabulated = || negated_below_zero(piece.fine_value(&LOG_GAMMA), x);
    let log = unless_rare(is_tabulated, tabulated, || outer(x));
    let Exponential { fraction, exponent } = fine_exp(log.normalized());
    let any = || {
        let divided = || quotient(fraction, reflection(x));
        let signed = || flipped(fraction.round(), x.bits());
        let value = scale(branch(x.lt(-SMALL), divided, signed), exponent);
        x.eq(0.0).select(x.literal(f64::INFINITY).with_sign_of(x), value)
    };
    let is_normal = x.gt(2f64.powi(-64)) & x.lt(x.pick(35.0, 171.0));
    unless_rare(is_normal, || scale_normal(fraction.round(), exponent), any)
}

/// The exponent outside the table. From 48 or 190 on the result is infinite or, even next to a pole,
/// zero, so that `F32` needs no series.
fn outer(x: Float) -> Pair {
    let a = at_most(x, 190.0);
    let log = Reduced::of_any(a).fine_log();
    let large = || if x.format() == F32 { x.literal(200.0).into() } else { fine_log_gamma(a, log) };
    branch(a.gt(1.0), || negated_below_zero(large(), x), || near_pole(x, log))
}

/// Rounded once; and a NaN at a pole, where the divisor is 0.
fn quotient(dividend: Pair, divisor: Pair) -> Float {
    let inverse = seeded_reciprocal(divisor.high);
    let first = dividend.high * inverse;
    let residual = (-first).mul_add(divisor.high, dividend.high) + dividend.low;
    let value = (-first).mul_add(divisor.low, residual).mul_add(inverse, first);
    divisor.high.ne(0.0).select(value, f64::NAN)
}

fn negated_below_zero(Pair { high, low }: Pair, x: Float) -> Pair {
    Pair::new(flipped(high, x.bits()), flipped(low, x.bits()))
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
        .mix_in(F32, "up to overflow", [uniform(0.0..35.0)])
        .mix_in(F64, "up to overflow", [uniform(0.0..170.0)])
        .mix("factorials", [integers(1.0..35.0)])
        .mix("both signs", [uniform(-10.0..10.0)])
        .mix("wide magnitudes", [magnitudes(1e-4..1e3)])
        .worst(F32, 1.005, &[0xc2031256])
        .worst(F64, 0.887, &[0x40302a5498ab65f9])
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
