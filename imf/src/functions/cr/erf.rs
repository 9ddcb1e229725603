//! The error function, its complement, plain and scaled, and the normal distribution.

use imf_ir::Format::F64;
use imf_ir::build::{Float, branch};

use super::accurate::{self, constant, number, polynomial};
use super::decide::{decide, is_clear_of_subnormals, magnitude_up_to, rounded};
use super::estimate;
use crate::fitted::cr_erf::{ERF_RATE, ERFCX, LONG_ERF, LONG_ERFCX};
use crate::fitted::erf::HALF_ROOT_2;
use crate::fitted::exp::LOG2_E;
use crate::math::Pair;

/// From 4 on the result rounds to 1.
pub(super) fn erf(x: Float) -> Float {
    let a = magnitude_up_to(x, 4.0);
    let estimate = estimate::exp2_less_one(a * a.polynomial(&ERF_RATE), -1.0);
    let accurate = || rounded(erf_less(a, a.literal(0.0), a.literal(1.0)));
    decide(estimate, is_clear_of_subnormals(x), accurate).with_sign_of(x)
}

/// erf a - `level` for a ≥ 0. From 1/2 on it is taken from erfc a and `tail`, which is 1 - `level`.
pub(super) fn erf_less(a: Float, level: Float, tail: Float) -> Pair {
    let square = Pair::product(a, a);
    let near = || polynomial(square, "erf", &LONG_ERF) * a - level;
    branch(a.lt(0.5), near, || -accurate_complement(a.into(), square) + tail)
}

pub(super) fn erfc(x: Float) -> Float {
    complement(x, [1.0, 0.0], 1.0, [9.125, 10.25])
}

/// erfc(-x/√2)/2.
pub(super) fn cdfnorm(x: Float) -> Float {
    complement(-x, HALF_ROOT_2, 0.5, [12.875, 14.5])
}

/// weight·erfc(x·√weight). It is normal below the first limit, and rounds to 0 from the second.
fn complement(x: Float, root: [f64; 2], weight: f64, [normal, zero]: [f64; 2]) -> Float {
    let a = magnitude_up_to(x, zero);
    let (square, is_negative) = (a.exact_mul(a), x.lt(0.0));
    let side = is_negative.select(a.literal(-weight), weight);
    let start = is_negative.select(a.literal(2.0 * weight), 0.0);
    let damping = estimate::exp2(square, -LOG2_E[0] * weight);
    let estimate = (scaled_complement(a, root[0]) * side).mul_add(damping, start);
    let accurate = || {
        let tail = accurate_complement(constant(root) * a, square.exact_mul(weight).into());
        rounded(tail.scaled(side) + start)
    };
    decide(estimate, x.lt(normal), || branch(x.ge(zero), || x.literal(0.0), accurate))
}

/// Below 0 it is 2e^(x²) - erfcx(-x).
pub(super) fn erfcx(x: Float) -> Float {
    let a = x.abs().widen(F64);
    let (square, of_magnitude) = (a.exact_mul(a), scaled_complement(a, 1.0));
    let reflected =
        || (estimate::exp2_less_one(square, LOG2_E[0]) + 1.0).mul_add(2.0, -of_magnitude);
    let estimate = branch(x.lt(0.0), reflected, || of_magnitude);
    let accurate = || {
        let of_magnitude = accurate_scaled_complement(a.into());
        let reflected = || accurate::exp(square).scaled(2.0) - of_magnitude;
        rounded(branch(x.lt(0.0), reflected, || of_magnitude))
    };
    let limit = || x.gt(0.0).select(x.literal(0.0), x.abs() + f64::INFINITY);
    let is_below = |end: f64| x.gt(-9.5) & x.lt(end);
    decide(estimate, is_below(2f64.powi(125)), || branch(is_below(f64::INFINITY), accurate, limit))
}

/// erfcx(a·factor) within 2^-40, for a ≥ 0.
fn scaled_complement(a: Float, factor: f64) -> Float {
    let r = estimate::reciprocal(a.mul_add(factor, 4.0));
    r * r.polynomial(&ERFCX)
}

fn accurate_scaled_complement(a: Pair) -> Pair {
    let r = (a + number(4.0)).reciprocal();
    r * polynomial(r, "erfcx", &LONG_ERFCX)
}

/// erfc a, from a ≥ 0 and a².
fn accurate_complement(a: Pair, square: Pair) -> Pair {
    accurate_scaled_complement(a) * accurate::exp(-square)
}
