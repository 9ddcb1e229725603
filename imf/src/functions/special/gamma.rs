//! The gamma function and its logarithm.
//!
//! Tables serve moderate positive arguments. Elsewhere both rest on L = log Γ(1 + |x|): above 0,
//! Γ(x) = e^L/x, and below, by reflection, Γ(x) = e^-L/(sin(πx)/π).

use imf_ir::Op;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle, branch, unless_rare};

use crate::fitted::gamma::{
    INVERSE_PI, LOG_GAMMA_F32, LOG_GAMMA_F64, STIRLING_CONSTANT, STIRLING_F32, STIRLING_F64,
    WITHOUT_ZEROS_F32, WITHOUT_ZEROS_F64,
};
use crate::functions::pieces::{Fit, Piece};
use crate::math::exp::{Exponential, fine_exp, scale, scale_normal};
use crate::math::log::{Reduced, fine_log};
use crate::math::sincos::sin_pi;
use crate::math::{ByFormat, Pair, rough};

/// Nearer to 0 than this, Γ(x) is as good as 1/x.
const TINY: f64 = 1.0 / (1u64 << 62) as f64;

const LOG_GAMMA: Fit = Fit("log_gamma", LOG_GAMMA_F32, LOG_GAMMA_F64);
const WITHOUT_ZEROS: Fit = Fit("log_gamma_without_zeros", WITHOUT_ZEROS_F32, WITHOUT_ZEROS_F64);

pub(super) fn tgamma(x: Float) -> Float {
    let (piece, is_tabulated) = Piece::in_binades(x, 32.0, &LOG_GAMMA);
    let tabulated = || {
        let Exponential { fraction, exponent } =
            fine_exp(piece.fine_value(&LOG_GAMMA).normalized());
        scale_normal(fraction.round(), exponent)
    };
    unless_rare(is_tabulated, tabulated, || any_gamma(x))
}

/// The table holds it over (x - 1)(x - 2). Both zeros come out positive.
pub(super) fn lgamma(x: Float) -> Float {
    let (piece, is_tabulated) = Piece::in_binades(x, 256.0, &WITHOUT_ZEROS);
    let tabulated = || {
        let [one, two] = [-1.0, -2.0].map(|zero| Pair::ordered_sum(x.literal(zero), x));
        (one * two).rounded_product(piece.value(&WITHOUT_ZEROS).normalized()) + 0.0
    };
    unless_rare(is_tabulated, tabulated, || outer_log_gamma(x))
}

/// At a pole the division by zero leaves a NaN.
fn any_gamma(x: Float) -> Float {
    let general = || {
        // Beyond this the result is zero or infinite.
        let limit = x.pick(45.0, 190.0);
        let log = log_gamma(Pair::sum(x.abs().min(limit), 1.0));
        let Exponential { fraction, exponent } = fine_exp(negated_below_zero(log, x));
        scale((fraction / divisor(x.min(limit))).round(), exponent)
    };
    unless_rare(x.abs().gt(TINY), general, || x.unary(Op::Reciprocal(Nearest)))
}

/// Not for x near 1 or 2, where the terms would cancel.
fn outer_log_gamma(x: Float) -> Float {
    let is_large = x.gt(1.0);
    let log = log_gamma(Pair::sum(x.abs(), is_large.select(x.literal(0.0), 1.0)));
    let infinite = x.abs() + f64::INFINITY;
    let divided = || {
        let Pair { high, low } = divisor(x);
        let whole = Reduced::of_any(high.abs()).fine_log();
        let inverse = rough::reciprocal(high.abs().max(TINY)).with_sign_of(high);
        let value =
            negated_below_zero(log, x) - Pair::new(whole.high, low.mul_add(inverse, whole.low));
        high.abs().gt(0.0).select(value.round(), infinite)
    };
    branch(is_large, || log.high.is_finite().select(log.round(), infinite), divided)
}

/// x above 0, and sin(πx)/π below, which near 0 is x too.
fn divisor(x: Float) -> Pair {
    let reflected = || sin_pi(x).normalized() * Pair::constant(x.format(), INVERSE_PI);
    branch(x.gt(-TINY), || x.into(), reflected)
}

fn negated_below_zero(value: Pair, x: Float) -> Pair {
    value.scaled(x.literal(1.0).with_sign_of(x))
}

/// log Γ(z) for z ≥ 1, as (z - 1/2)(log z - 1) + log √2π - 1/2 + P(1/z)/z. The high word overflows
/// only with the result.
fn log_gamma(Pair { high: z, low }: Pair) -> Pair {
    let (log, r) = (fine_log(z), z.unary(Op::Reciprocal(Nearest)));
    let growth = Pair::ordered_sum(z, z.literal(-0.5)) * (log - z.literal(1.0)).normalized();
    let constant = Pair::constant(z.format(), STIRLING_CONSTANT);
    let series = (r - 0.5).polynomial(z.pick_list(&STIRLING_F32, &STIRLING_F64));
    let rest = Pair::ordered_mul_add(r, series, constant.high).plus_low(constant.low);
    // The low word of z enters by the derivative, about log z - 1/2z - 1/12z².
    let slope = (-r).mul_add(r.mul_add(series, 0.5), log.high);
    let sum = growth + rest;
    Pair::new(sum.high, low.mul_add(slope, sum.low))
}
