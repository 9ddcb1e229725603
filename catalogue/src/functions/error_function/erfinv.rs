//! The inverses of the error function, of its complement and of the normal distribution.
//!
//! erfinv(x)/x is tabulated by the gap 1 - x². Each function finds the gap from its own argument,
//! which keeps it accurate where x is next to ±1. There, erfinv itself is tabulated by -log(1 - x²).

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Bool, Float, Handle, Values, branch, unless_rare};
use imf_ir::{Grade, Op, Seed};

use super::accurate_erf::erf_less;
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::fitted::cr_erf::{HALF_ROOT_PI, INVERSE_CENTRAL, INVERSE_OUTER};
use crate::fitted::erf::HALF_ROOT_2;
use crate::fitted::erfinv::{INVERSE_F32, INVERSE_F64};
use crate::fitted::exp::LOG2_E;
use crate::kernels::cr::accurate::constant;
use crate::kernels::cr::decide::{decide, is_clear_of_subnormals, rounded};
use crate::kernels::cr::estimate;
use crate::kernels::log::Reduced;
use crate::kernels::pieces::{Fit, Piece};
use crate::kernels::rough::flipped;
use crate::kernels::{ByFormat, Pair};

const INVERSE: Fit = Fit("erfinv", INVERSE_F32, INVERSE_F64);

/// How many binades of the gap the table has, in four rows each.
fn binades(model: Float) -> i32 {
    model.pick(24, 9)
}

fn erfinv(x: Float) -> Float {
    let gap = (-x).mul_add(x, 1.0);
    let product = |(a, Pair { high, low }): (Float, Pair)| a.mul_add(high, a * low);
    let value = if x.format() == F32 {
        // Those binades reach the last float below 1. From 1 on, every seed is ∞ and then a NaN.
        let piece = Piece::in_binades(gap, 1.0, 0.0).0.clamped(4 * binades(x));
        let limit = gap.unary(Op::Seed(Seed::Rsqrt, Grade::Coarse));
        gap.gt(0.0).select(product((x, single(piece))), limit)
    } else {
        product(factors(gap, 1.0, x, |unit| unit))
    };
    value.with_sign_of(x)
}

/// erfinv(1 - y).
fn erfcinv(y: Float) -> Float {
    let x = Pair::ordered_sum(y.literal(1.0), -y);
    // The gap is 2·(y - y²/2).
    let gap = (y * -0.5).mul_add(y, y);
    let (first, second) = factors(gap, 0.5, x, |unit| unit.with_sign_of(x.high).into());
    first.rounded_product(second)
}

/// √2·erfinv(2p - 1).
fn cdfnorminv(p: Float) -> Float {
    let root_2 = Pair::constant(p.format(), HALF_ROOT_2.map(|word| 2.0 * word));
    let x = Pair::ordered_mul_add(p, 2.0, -1.0);
    let signed = |word: Float| flipped(word, x.high.bits());
    let stretched = |unit: Float| Pair::new(signed(unit * root_2.high), signed(root_2.low));
    // The gap is 4·(p - p²).
    let (first, second) = factors((-p).mul_add(p, p), 0.25, x * root_2, stretched);
    first.rounded_product(second)
}

/// Two factors of the result, given (1 - x²)·`top`: `central` and erfinv(x)/x; or next to ±1,
/// `outer` of 1 and erfinv |x|. At ±1 and beyond, `outer` gets ∞ or a NaN instead.
fn factors<T: Values>(
    gap: Float,
    top: f64,
    central: T,
    outer: impl FnOnce(Float) -> T,
) -> (T, Pair) {
    let (piece, is_central) = Piece::in_binades(gap, top, top / 2f64.powi(binades(gap)));
    let tail = || {
        let at = |w: Float| Piece::in_binades(w, gap.pick(112.0, 768.0), 0.0).0;
        let inside = || (at(-Reduced::of_any(gap.exact_mul(1.0 / top)).log()), gap.literal(1.0));
        // At 32 both words of the value are positive, so that their products with ∞ have a sum.
        let limit = || gap.eq(0.0).select(gap.literal(f64::INFINITY), f64::NAN);
        // Past a tail with no branch in it, `ptxas` moves the caller's loads, which then wait in turn.
        let (piece, unit) = branch(gap.gt(0.0), inside, || (at(gap.literal(32.0)), limit()));
        (outer(unit), piece.moved(4 * binades(gap)), piece.ramp(24.0, -1.0 / 8.0))
    };
    let central = || (central, piece, piece.ramp(0.9375, 5.0 / 128.0));
    let (first, piece, ramp) = unless_rare(is_central, central, tail);
    // `F64` holds the value less a ramp, which gives it a low word without a load.
    let double = || Pair::new(ramp, piece.evaluate::<0>(&INVERSE).1);
    (first, if gap.format() == F32 { single(piece) } else { double() })
}

/// As `F32` has it: the constant, and the other terms.
fn single(piece: Piece) -> Pair {
    let ([constant], slope) = piece.evaluate(&INVERSE);
    Pair::new(constant, slope * piece.t)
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
        .mix("next to 1", [uniform(0.99..1.0).signed()])
        .mix("a tenth are 1", [uniform(-1.0..1.0).with(0.1, 1.0)])
        .worst(F32, 1.347, &[0x3f53c3fe])
        .worst(F64, 1.028, &[0x3fefffffe2a2e0b0])
        .fitted_by(&["erfinv.sollya", "log.sollya", "cr_erf.sollya", "cr.sollya"])
        .correctly_rounded(cr_erfinv);
    library
        .math("erfcinv", "the inverse of erfc", erfcinv)
        .accuracy(Ulp(2))
        .ordinary(0.0..2.0)
        .mix("error rates", [magnitudes(1e-30..1.0)])
        .worst(F32, 1.535, &[0x10bffcec])
        .worst(F64, 1.102, &[0x3e5d00c705bc5c02])
        .fitted_by(&["erfinv.sollya", "log.sollya", "cr_erf.sollya", "cr.sollya"])
        .correctly_rounded(cr_erfcinv);
    library
        .math("cdfnorminv", "the standard normal quantile", cdfnorminv)
        .accuracy(Ulp(2))
        .ordinary(0.0..1.0)
        .mix("p-values", [magnitudes(1e-30..1.0)])
        .mix("next to 0 and 1", [uniform(0.0..0.01).or(0.5, uniform(0.99..1.0))])
        .mix("a tenth are 0", [uniform(0.0..1.0).with(0.1, 0.0)])
        .worst(F32, 1.750, &[0x27591f24])
        .worst(F64, 1.184, &[0x3f0e8000d8d7eded])
        .fitted_by(&["erfinv.sollya", "log.sollya", "cr_erf.sollya", "cr.sollya"])
        .correctly_rounded(cr_cdfnorminv);
}
