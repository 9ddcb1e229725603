//! The inverses of the error function, of its complement and of the normal distribution.

use imf_ir::Format::{F32, F64};
use imf_ir::Op;
use imf_ir::build::{Bool, Float, Handle, branch, unless_rare};

use super::accurate::constant;
use super::decide::{decide, is_clear_of_subnormals, rounded};
use super::erf::erf_less;
use super::estimate;
use crate::fitted::cr_erf::{HALF_ROOT_PI, INVERSE_CENTRAL, INVERSE_OUTER};
use crate::fitted::erf::HALF_ROOT_2;
use crate::fitted::exp::LOG2_E;
use crate::math::Pair;

pub(super) fn erfinv(x: Float) -> Float {
    let a = x.abs().widen(F64);
    let gap = (-a).mul_add(a, 1.0);
    inverse(a, gap, || -a + 1.0, is_clear_of_subnormals(x), None).with_sign_of(x)
}

pub(super) fn erfcinv(y: Float) -> Float {
    of_complement(y.widen(F64), None).with_sign_of(-y + 1.0)
}

/// √2·erfinv(2p - 1).
pub(super) fn cdfnorminv(p: Float) -> Float {
    let root_2 = HALF_ROOT_2.map(|word| 2.0 * word);
    of_complement(p.widen(F64).exact_mul(2.0), Some(root_2)).with_sign_of(p - 0.5)
}

/// [`inverse`] at |1 - y|.
fn of_complement(y: Float, factor: Option<[f64; 2]>) -> Float {
    let mirrored = -y + 2.0;
    let gap = (y * mirrored).unary(Op::Fence);
    inverse((y - 1.0).abs(), gap, || y.min(mirrored), Bool::new(true), factor)
}

/// factor·erfinv a, given 1 - a² and 1 - a. Of a and 1 - a, the smaller is exact. The accurate value
/// is one Newton step from the estimate, and within 2^-69.
fn inverse(
    a: Float,
    gap: Float,
    tail: impl FnOnce() -> Float,
    is_normal: Bool,
    factor: Option<[f64; 2]>,
) -> Float {
    let w = -estimate::log(gap);
    let outer = || {
        let (root, inverse) = estimate::square_roots(w);
        root * (inverse - 0.25).polynomial(&INVERSE_OUTER)
    };
    let z = a * unless_rare(w.le(6.25), || w.polynomial(&INVERSE_CENTRAL), outer);
    let accurate = || {
        let z = z.unary(Op::Fence);
        let slope = estimate::exp2(z * z, LOG2_E[0]) * -HALF_ROOT_PI[0];
        let root = Pair::ordered_mul_add(erf_less(z, a, tail()).round(), slope, z);
        rounded(factor.map_or(root, |factor| root * constant(factor)))
    };
    let limit = || gap.eq(0.0).select(Float::new(F32, f64::INFINITY), f64::NAN);
    let estimate = factor.map_or(z, |factor| z * factor[0]);
    decide(estimate, gap.gt(0.0) & is_normal, || branch(gap.gt(0.0), accurate, limit))
}
