//! The logarithm of the gamma function's magnitude.

use imf_ir::Format::{F32, F64};
use imf_ir::Op;
use imf_ir::build::{Float, Handle, branch, unless_rare};

use super::parts::{accurate_parts, estimated_parts, fine_log, is_regular};
use super::stirling::{TINY, divisor, log_gamma, negated_below_zero};
use crate::definition::{Accuracy, Envelope, Library};
use crate::fitted::gamma::{WITHOUT_ZEROS_F32, WITHOUT_ZEROS_F64};
use crate::kernels::cr::accurate;
use crate::kernels::cr::bracket::bracketed;
use crate::kernels::log::Reduced;
use crate::kernels::pieces::{Fit, Piece};
use crate::kernels::{Pair, rough};

const WITHOUT_ZEROS: Fit = Fit("log_gamma_without_zeros", WITHOUT_ZEROS_F32, WITHOUT_ZEROS_F64);

/// The table holds it over (x - 1)(x - 2). Both zeros come out positive.
fn lgamma(x: Float) -> Float {
    // The table spans 2^-4 to 2^8.
    let (piece, is_tabulated) = Piece::in_binades(x, 256.0, &WITHOUT_ZEROS);
    let tabulated = || {
        let [one, two] = [-1.0, -2.0].map(|zero| Pair::ordered_sum(x.literal(zero), x));
        (one * two).rounded_product(piece.value(&WITHOUT_ZEROS).normalized()) + 0.0
    };
    unless_rare(is_tabulated, tabulated, || outer_log_gamma(x))
}

/// Not for x near 1 or 2, where the terms would cancel.
fn outer_log_gamma(x: Float) -> Float {
    // Above the table it is Stirling's series itself. Below, it is ±log Γ(1 + |x|) - log |divisor|.
    let is_large = x.gt(1.0);
    let log = log_gamma(Pair::sum(x.abs(), is_large.select(x.literal(0.0), 1.0)));
    let infinite = x.abs() + f64::INFINITY;
    let divided = || {
        let Pair { high, low } = divisor(x);
        // log |high + low| = log |high| + low/high.
        let whole = Reduced::of_any(high.abs()).fine_log();
        let inverse = rough::reciprocal(high.abs().max(TINY)).with_sign_of(high);
        let value =
            negated_below_zero(log, x) - Pair::new(whole.high, low.mul_add(inverse, whole.low));
        // A pole has the divisor 0.
        high.abs().gt(0.0).select(value.round(), infinite)
    };
    branch(is_large, || log.high.is_finite().select(log.round(), infinite), divided)
}

/// Below 0 the sine's relative error is an absolute one here.
fn cr_lgamma(x: Float) -> Float {
    let a = x.abs().widen(F64);
    let (exponent, divisor) = estimated_parts(x, a);
    // The exponent is good to 2^-42.5, and the sine to 2^-39.9.
    let slack = x.gt(0.0).select(a.literal(2f64.powi(-42)), 2f64.powi(-39));
    let estimate = exponent - fine_log(divisor.unary(Op::Fence).abs());
    let accurate = || {
        let (exponent, divisor) = accurate_parts(x, a);
        exponent - accurate::log(Pair::select(divisor.high.lt(0.0), -divisor, divisor))
    };
    let is_zero = x.eq(1.0) | x.eq(2.0);
    let limit = || is_zero.select(x.literal(0.0), x.abs() + f64::INFINITY);
    bracketed(is_regular(x) & !is_zero, (estimate, slack), accurate, limit)
}

/// Below -2 it has zeros between the poles, where the terms cancel.
const BELOW_MINUS_TWO: Accuracy = Accuracy::Envelope(Envelope {
    text: "below -2, amplitude 1",
    below: -2.0,
    above: f64::INFINITY,
    decays: false,
});

pub(super) fn define(library: &mut Library) {
    library
        .math("lgamma", "log(abs(Γ(x)))", lgamma)
        .accuracy(BELOW_MINUS_TWO)
        .ordinary(0.1..100.0)
        .worst(F32, 0.712, &[0xbe78dc6c])
        .worst(F64, 0.765, &[0x4060000577e66ba9])
        .fitted_by(&["gamma.sollya", "log.sollya", "trig.sollya", "cr_gamma.sollya", "cr.sollya"])
        .correctly_rounded(cr_lgamma);
}
