//! The inverses of the error function, of its complement and of the normal distribution.
//!
//! erfinv(x)/x is tabulated by the gap 1 - x². Each function finds the gap from its own argument,
//! which keeps it accurate where x is next to ±1.

use imf_ir::Format::{self, F32, F64};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Handle, branch, unless_rare};
use imf_ir::{Grade, Op, Seed};

use super::accurate_erf::erf_less;
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::fitted::cr_erf::{HALF_ROOT_PI, INVERSE_CENTRAL, INVERSE_OUTER};
use crate::fitted::erf::HALF_ROOT_2;
use crate::fitted::erfinv::{CENTRAL_F32, CENTRAL_F64, OUTER_F32, OUTER_F64};
use crate::fitted::exp::LOG2_E;
use crate::kernels::cr::accurate::constant;
use crate::kernels::cr::decide::{decide, is_clear_of_subnormals, rounded};
use crate::kernels::cr::estimate;
use crate::kernels::log::Reduced;
use crate::kernels::pieces::{Fit, Piece};
use crate::kernels::{ByFormat, Pair};

const CENTRAL: Fit = Fit("erfinv", CENTRAL_F32, CENTRAL_F64);

fn erfinv(x: Float) -> Float {
    let gap = (-x).mul_add(x, 1.0);
    let times_x = |ratio: Pair| x.mul_add(ratio.high, x * ratio.low);
    let value = if x.format() == Format::F32 {
        // The table reaches the last float below 1. From 1 on, every seed is ∞ and then a NaN.
        let piece = Piece::in_binades(gap, 1.0, &CENTRAL).0.clamped(&CENTRAL);
        gap.gt(0.0).select(times_x(ratio(piece)), gap.unary(Op::Seed(Seed::Rsqrt, Grade::Coarse)))
    } else {
        inverse(gap, 1.0, times_x, || outer(-x.abs() + 1.0, |z| z))
    };
    value.with_sign_of(x)
}

/// erfinv(1 - y).
fn erfcinv(y: Float) -> Float {
    let x = Pair::ordered_sum(y.literal(1.0), -y);
    let outer = || outer(y.min(-y + 2.0), |z| z).with_sign_of(x.high);
    // The gap is 2·(y - y²/2).
    inverse((y * -0.5).mul_add(y, y), 0.5, |ratio| x.rounded_product(ratio), outer)
}

/// √2·erfinv(2p - 1).
fn cdfnorminv(p: Float) -> Float {
    let root_2 = Pair::constant(p.format(), HALF_ROOT_2.map(|word| 2.0 * word));
    let x = Pair::ordered_mul_add(p, 2.0, -1.0);
    let outer = || outer(p.min(-p + 1.0) * 2.0, |z| z * root_2).with_sign_of(x.high);
    // The gap is 4·(p - p²).
    inverse((-p).mul_add(p, p), 0.25, |ratio| (x * root_2).rounded_product(ratio), outer)
}

/// `central` of erfinv(x)/x, given (1 - x²)·`top`; or `outer`, beyond the table.
fn inverse(
    gap: Float,
    top: f64,
    central: impl FnOnce(Pair) -> Float,
    outer: impl FnOnce() -> Float,
) -> Float {
    let (piece, is_central) = Piece::in_binades(gap, top, &CENTRAL);
    unless_rare(is_central, || central(ratio(piece)), outer)
}

/// erfinv(x)/x. In `F32` the constant has no low word, which saves a load.
fn ratio(piece: Piece) -> Pair {
    let Pair { high, low } = piece.value(&CENTRAL);
    Pair::new(high, if high.format() == Format::F32 { low * piece.t } else { low })
}

/// erfcinv y times the constant that `stretch` applies, for a y that is small, negative or a NaN.
fn outer(y: Float, stretch: impl FnOnce(Pair) -> Pair) -> Float {
    let limit = y.eq(0.0).select(y.literal(f64::INFINITY), f64::NAN);
    y.gt(0.0).select(stretch(of_tail(y)).round(), limit)
}

/// erfcinv y for a positive y up to about 2^-13, where it is a little less than √(-log y).
fn of_tail(y: Float) -> Pair {
    let t = -Reduced::of_any(y).fine_log();
    let root = t.high.sqrt();
    // It is √t + P(v - 3/8), with t = -log y and v = t^(-1/4); 3/8 is near the middle of v's range.
    let v = root.sqrt().unary(Op::Reciprocal(Nearest));
    let rest = (v - 0.375).polynomial(y.pick_list(&OUTER_F32, &OUTER_F64));
    let Pair { high, low } = Pair::ordered_sum(root, rest);
    // What the root lacks of √t is (t - root²)/2√t.
    let residual = (-root).mul_add(root, t.high) + t.low;
    Pair::new(high, residual.mul_add(v * v * 0.5, low))
}

fn cr_erfinv(x: Float) -> Float {
    let a = x.abs().widen(F64);
    let gap = (-a).mul_add(a, 1.0);
    cr_inverse(a, gap, || -a + 1.0, is_clear_of_subnormals(x), None).with_sign_of(x)
}

fn cr_erfcinv(y: Float) -> Float {
    of_complement(y.widen(F64), None).with_sign_of(-y + 1.0)
}

/// √2·erfinv(2p - 1).
fn cr_cdfnorminv(p: Float) -> Float {
    let root_2 = HALF_ROOT_2.map(|word| 2.0 * word);
    of_complement(p.widen(F64).exact_mul(2.0), Some(root_2)).with_sign_of(p - 0.5)
}

/// [`cr_inverse`] at |1 - y|.
fn of_complement(y: Float, factor: Option<[f64; 2]>) -> Float {
    let mirrored = -y + 2.0;
    let gap = (y * mirrored).unary(Op::Fence);
    cr_inverse((y - 1.0).abs(), gap, || y.min(mirrored), Bool::new(true), factor)
}

/// factor·erfinv a, given 1 - a² and 1 - a. Of a and 1 - a, the smaller is exact. The accurate value
/// is one Newton step from the estimate, and within 2^-69.
fn cr_inverse(
    a: Float,
    gap: Float,
    tail: impl FnOnce() -> Float,
    is_normal: Bool,
    factor: Option<[f64; 2]>,
) -> Float {
    // With w = -log(1 - a²), erfinv(a)/a is P(w) up to 6.25, and √w·Q(1/√w - 1/4) beyond.
    let w = -estimate::log(gap);
    let outer = || {
        let (root, inverse) = estimate::square_roots(w);
        root * (inverse - 0.25).polynomial(&INVERSE_OUTER)
    };
    let z = a * unless_rare(w.le(6.25), || w.polynomial(&INVERSE_CENTRAL), outer);
    let accurate = || {
        let z = z.unary(Op::Fence);
        // The step is -(erf z - a)·e^(z²)·√π/2.
        let slope = estimate::exp2(z * z, LOG2_E[0]) * -HALF_ROOT_PI[0];
        let root = Pair::ordered_mul_add(erf_less(z, a, tail()).round(), slope, z);
        rounded(factor.map_or(root, |factor| root * constant(factor)))
    };
    let limit = || gap.eq(0.0).select(Float::new(F32, f64::INFINITY), f64::NAN);
    let estimate = factor.map_or(z, |factor| z * factor[0]);
    decide(estimate, gap.gt(0.0) & is_normal, || branch(gap.gt(0.0), accurate, limit))
}

pub(super) fn define(library: &mut Library) {
    library
        .math("erfinv", "the inverse of erf", erfinv)
        .accuracy(Ulp(2))
        .ordinary(-1.0..1.0)
        .worst(F32, 1.347, &[0x3f53c3fe])
        .worst(F64, 0.997, &[0xb998112f00000])
        .fitted_by(&["erfinv.sollya", "log.sollya", "cr_erf.sollya", "cr.sollya"])
        .correctly_rounded(cr_erfinv);
    library
        .math("erfcinv", "the inverse of erfc", erfcinv)
        .accuracy(Ulp(2))
        .ordinary(0.0..2.0)
        .worst(F32, 1.358, &[0x3e30ed7a])
        .worst(F64, 0.711, &[0x3fd32279bcef51bf])
        .fitted_by(&["erfinv.sollya", "log.sollya", "cr_erf.sollya", "cr.sollya"])
        .correctly_rounded(cr_erfcinv);
    library
        .math("cdfnorminv", "the standard normal quantile", cdfnorminv)
        .accuracy(Ulp(2))
        .ordinary(0.0..1.0)
        .worst(F32, 1.262, &[0x39027211])
        .worst(F64, 0.806, &[0x3fa0ce0e20c91787])
        .fitted_by(&["erfinv.sollya", "log.sollya", "cr_erf.sollya", "cr.sollya"])
        .correctly_rounded(cr_cdfnorminv);
}
