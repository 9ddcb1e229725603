//! The logarithm of the gamma function's magnitude.

use imf_ir::Format::{F32, F64};
use imf_ir::Op;
use imf_ir::build::{Float, Handle, branch, unless_rare};

use super::negative_zeros::{inverse_gamma_near_zero, is_near_zero};
use super::parts::{accurate_parts, estimated_parts, fine_log, is_regular};
use super::stirling::{SMALL, inverse, log_gamma, near_pole, reflection};
use crate::definition::mix::{integers, magnitudes, uniform};
use crate::definition::{Accuracy, Envelope, Library};
use crate::fitted::gamma::{WITHOUT_ZEROS_F32, WITHOUT_ZEROS_F64};
use crate::kernels::cr::accurate;
use crate::kernels::cr::bracket::bracketed;
use crate::kernels::log::{self, Reduced};
use crate::kernels::log_series::Series;
use crate::kernels::pieces::{Fit, Piece};
use crate::kernels::rough::is_in_binades;
use crate::kernels::{ByFormat, Pair};

const WITHOUT_ZEROS: Fit = Fit("log_gamma_without_zeros", WITHOUT_ZEROS_F32, WITHOUT_ZEROS_F64);

/// Below -[`SMALL`] it follows from the value at |x|.
fn lgamma(x: Float) -> Float {
    let (piece, is_tabulated) = Piece::in_binades(x.abs(), 256.0, SMALL);
    let direct = unless_rare(is_tabulated, || tabulated(x.abs(), piece), || outer(x).into());
    unless_rare(!x.lt(-SMALL), || direct.round(), || reflected(x, direct))
}

/// The table holds it over (a - 1)(a - 2). Both zeros come out positive.
fn tabulated(a: Float, piece: Piece) -> Pair {
    let [one, two] = [-1.0, -2.0].map(|zero| Pair::ordered_sum(a.literal(zero), a));
    let (zeros, quotient) = (one * two, piece.value(&WITHOUT_ZEROS));
    let Pair { high, low } = Pair::product(zeros.high, quotient.high);
    Pair::new(high, zeros.high.mul_add(quotient.low, zeros.low.mul_add(quotient.round(), low)))
}

/// At a small x, or at a large |x|.
fn outer(x: Float) -> Float {
    let a = x.abs();
    let large = || match x.format() {
        F32 => log_gamma(a, Series::of(Reduced::new(a)).split_log()),
        _ => log_gamma(a, log::fine_log(a)),
    };
    let other = || {
        let value = near_pole(x, Reduced::of_any(a).log().into()).round();
        (a.gt(0.0) & a.lt(1.0)).select(value, a + f64::INFINITY)
    };
    // Beyond these binades it has overflowed.
    let is_large = is_in_binades(a, 0, x.pick(122, 1015));
    branch(is_large, large, other)
}

/// -log Γ(|x|) - log |x·sin(πx)/π|, or where those terms cancel, -log(1/|Γ(x)|).
fn reflected(x: Float, of_magnitude: Pair) -> Float {
    let divisor = reflection(x);
    let near_zero = || (x.literal(0.0).into(), inverse_gamma_near_zero(x));
    let is_clear = !is_near_zero(x, of_magnitude.high, divisor.high);
    let (term, Pair { high, low }) = unless_rare(is_clear, || (of_magnitude, divisor), near_zero);
    // log |high + low| = log |high| + low/high.
    let sum = term + log::fine_log(high.abs());
    let value = -(sum.high + low.mul_add(inverse(high), sum.low));
    // The sine is 0 at a pole, and a NaN at -∞.
    divisor.high.abs().gt(0.0).select(value, f64::INFINITY)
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

/// Below -2 it has zeros between the poles.
const BELOW_MINUS_TWO: Accuracy = Accuracy::Envelope(Envelope {
    text: "2 ULP, and 4 ULP below -2",
    below: -2.0,
    above: f64::INFINITY,
    relative_up_to: f64::INFINITY,
});

pub(super) fn define(library: &mut Library) {
    library
        .math("lgamma", "log(abs(Γ(x)))", lgamma)
        .accuracy(BELOW_MINUS_TWO)
        .ordinary(0.1..100.0)
        .mix("counts", [integers(1.0..1e5)])
        .mix("counts of all sizes", [magnitudes(1.0..1e5)])
        .mix("small counts, a tenth 0", [integers(1.0..20.0).with(0.1, 0.0)])
        .mix("concentrations", [magnitudes(1e-4..1e4)])
        .mix("both signs", [uniform(-10.0..10.0)])
        .worst(F32, 1.778, &[0xc02608f2])
        .worst(F64, 1.605, &[0xc004c210f16cdaff])
        .fitted_by(&["gamma.sollya", "log.sollya", "trig.sollya", "cr_gamma.sollya", "cr.sollya"])
        .correctly_rounded(cr_lgamma);
}
