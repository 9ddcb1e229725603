//! Logarithms and the inverse hyperbolic functions.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Bool, Float};

use super::accurate::{self, constant};
use super::decide::within;
use super::estimate;
use crate::fitted::exp::{LOG2_E, LOG10_E};
use crate::math::Pair;

pub(super) fn log(x: Float) -> Float {
    let wide = x.widen(F64);
    within(is_positive_finite(x), estimate::log(wide), || accurate::log(wide), || of_special(x))
}

pub(super) fn log2(x: Float) -> Float {
    in_base(x, LOG2_E)
}

pub(super) fn log10(x: Float) -> Float {
    in_base(x, LOG10_E)
}

fn in_base(x: Float, log_of_e: [f64; 2]) -> Float {
    let wide = x.widen(F64);
    let accurate = || accurate::log(wide) * constant(log_of_e);
    within(is_positive_finite(x), estimate::log(wide) * log_of_e[0], accurate, || of_special(x))
}

/// From 2^-25 on, 1 + x is exact or nearly x. Below, the result is x.
pub(super) fn log1p(x: Float) -> Float {
    let sum = Pair::sum(x.widen(F64), 1.0);
    let domain = x.gt(-1.0) & x.lt(f64::INFINITY);
    let log =
        within(domain, estimate::log(sum.high), || accurate::log(sum), || of_special(x + 1.0));
    x.abs().lt(2f64.powi(-25)).select(x, log)
}

/// log(|x| + √(x² + 1)). The sum is off by 2^-50.9, which is 2^-38.9 of the least logarithm.
pub(super) fn asinh(x: Float) -> Float {
    let (estimate, accurate) = log_of_sum_with_root(x.abs().widen(F64), 1.0);
    odd(x, within(x.is_finite(), estimate, accurate, || x + x))
}

/// log(x + √(x² - 1)).
pub(super) fn acosh(x: Float) -> Float {
    let (estimate, accurate) = log_of_sum_with_root(x.widen(F64), -1.0);
    let outside = || x.eq(1.0).select(x.literal(0.0), x.gt(1.0).select(x, f64::NAN));
    within(x.gt(1.0) & x.lt(f64::INFINITY), estimate, accurate, outside)
}

fn log_of_sum_with_root(a: Float, addend: f64) -> (Float, impl FnOnce() -> Pair) {
    let (root, _) = estimate::square_roots(a.mul_add(a, addend));
    (estimate::log(a + root), move || accurate::log(Pair::sum(a.exact_mul(a), addend).sqrt() + a))
}

/// log((1 + |x|)/(1 - |x|))/2.
pub(super) fn atanh(x: Float) -> Float {
    let a = x.abs().widen(F64);
    let (above, below) = (a + 1.0, -a + 1.0);
    let accurate = || accurate::log_of_ratio(above.into(), below).scaled(0.5);
    let outside = || x.abs().eq(1.0).select(x.literal(f64::INFINITY), f64::NAN);
    odd(x, within(x.abs().lt(1.0), estimate::log_of_ratio(above, below) * 0.5, accurate, outside))
}

/// A function that rounds to x below 2^-12, and has this magnitude from there on.
fn odd(x: Float, magnitude: Float) -> Float {
    x.abs().lt(2f64.powi(-12)).select(x, magnitude.with_sign_of(x))
}

fn is_positive_finite(x: Float) -> Bool {
    (x.bits() - 1).lt(F32.infinity() - 1)
}

/// The logarithm of a zero, an infinity, a NaN or a negative number.
fn of_special(x: Float) -> Float {
    x.eq(0.0).select(x.literal(f64::NEG_INFINITY), x.mul_add(f64::INFINITY, f64::INFINITY))
}
