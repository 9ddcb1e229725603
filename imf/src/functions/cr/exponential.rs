//! Exponentials, the logistic function and the hyperbolic functions.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, branch};

use super::accurate::{self, constant, number};
use super::decide::{decide, everywhere, magnitude_up_to, rounded, within};
use super::estimate;
use crate::fitted::cr::LOG2_10;
use crate::fitted::exp::LOG2_E;

pub(super) fn exp(x: Float) -> Float {
    power(x, LOG2_E)
}

pub(super) fn exp2(x: Float) -> Float {
    power(x, [1.0, 0.0])
}

pub(super) fn exp10(x: Float) -> Float {
    power(x, LOG2_10)
}

/// 2^(x·factor).
fn power(x: Float, factor: [f64; 2]) -> Float {
    let wide = x.widen(F64);
    let is_within = |binades: f64| x.abs().lt(Float::nearest(F32, binades / factor[0]));
    let accurate = || rounded(accurate::exp2(constant(factor) * wide));
    let limit = || x.lt(0.0).select(x.literal(0.0), x * f64::INFINITY);
    let otherwise = || branch(is_within(151.0), accurate, limit);
    decide(estimate::exp2(wide, factor[0]), is_within(125.9), otherwise)
}

pub(super) fn expm1(x: Float) -> Float {
    let wide = x.widen(F64);
    let limit = || x.lt(0.0).select(x.literal(-1.0), x * f64::INFINITY);
    let estimate = estimate::exp2_less_one(wide, LOG2_E[0]);
    within(x.abs().lt(89.0), estimate, || accurate::exp_less_one(wide), limit).with_sign_of(x)
}

pub(super) fn logistic(x: Float) -> Float {
    let wide = x.widen(F64);
    let estimate = estimate::reciprocal(estimate::exp2(wide, -LOG2_E[0]) + 1.0);
    let accurate = || rounded((accurate::exp(-wide) + wide.literal(1.0)).reciprocal());
    let limit = || x.is_nan().select(x + x, x.gt(0.0).select(x.literal(1.0), 0.0));
    decide(estimate, x.abs().lt(87.0), || branch(x.abs().lt(105.0), accurate, limit))
}

/// With g = e^x - 1, it is (g + g/(g + 1))/2.
pub(super) fn sinh(x: Float) -> Float {
    let a = magnitude_up_to(x, 90.0);
    let growth = estimate::exp2_less_one(a, LOG2_E[0]);
    let estimate = growth * estimate::reciprocal(growth + 1.0).mul_add(0.5, 0.5);
    let accurate = || {
        let growth = accurate::exp_less_one(a);
        (growth + growth / (growth + number(1.0))).scaled(0.5)
    };
    everywhere(estimate, accurate).with_sign_of(x)
}

pub(super) fn cosh(x: Float) -> Float {
    let wide = x.widen(F64);
    let power = estimate::exp2(wide, LOG2_E[0]);
    let estimate = (power + estimate::reciprocal(power)) * 0.5;
    let accurate = || {
        let power = accurate::exp(wide);
        (power + power.reciprocal()).scaled(0.5)
    };
    within(x.abs().lt(90.0), estimate, accurate, || x.abs() + f64::INFINITY)
}

/// With g = e^2x - 1, it is g/(g + 2).
pub(super) fn tanh(x: Float) -> Float {
    let a = magnitude_up_to(x, 10.0);
    let growth = estimate::exp2_less_one(a, 2.0 * LOG2_E[0]);
    let accurate = || {
        let growth = accurate::exp_less_one(a + a);
        growth / (growth + number(2.0))
    };
    everywhere(estimate::quotient(growth, growth + 2.0), accurate).with_sign_of(x)
}
