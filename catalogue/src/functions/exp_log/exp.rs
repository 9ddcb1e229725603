//! The exponentials in three bases: b^x = 2^k·b^r, with k the whole number nearest to x·log2 b.
//!
//! `F32` has one polynomial. `F64` takes k in 64ths, and their powers from a table.

use imf_ir::Format::{self, F16, F32, F64};
use imf_ir::Op;
use imf_ir::build::{Float, Handle, branch, shortcut, unless_rare};

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::uniform;
use crate::fitted::cr::LOG2_10;
use crate::fitted::exp::{
    EXP_F32, EXP2_F32, EXP10_F32, LN_2_F64, LN_10, LOG2_E, LOG10_2, LOG10_2_F64, STEP_EXP_F64,
    STEP_EXP2_F64, STEP_EXP10_F64,
};
use crate::fitted::narrow::{
    EXP_BF16, EXP_F16, EXP_F16_APART, EXP2_BF16, EXP2_F16, EXP2_F16_APART, EXP10_BF16, EXP10_F16,
    EXP10_F16_APART,
};
use crate::kernels::Pair;
use crate::kernels::cr::accurate::{self, constant};
use crate::kernels::cr::decide::{decide, rounded};
use crate::kernels::cr::estimate;
use crate::kernels::exp::{Whole, power_of_two, reduce_to_word, scale_normal};
use crate::kernels::exp_range::{SHARE, extreme, is_moderate, times_two_powers};
use crate::kernels::exp_table::Power;
use crate::kernels::narrow::short::{clamped, fit_for};

fn exp(x: Float) -> Float {
    if x.format() == F64 {
        return by_table(x, LN_2_F64, &STEP_EXP_F64);
    }
    by_polynomial(x, LOG2_E[0], |x, factor| {
        // x = k·ln 2 + r with |r| ≤ ln 2/2, and e^r = 1 + r + r²·P(r).
        let (k, r) = reduce_to_word(x);
        (k, times_polynomial(factor, r, &[1.0, 1.0], &EXP_F32))
    })
}

fn exp2(x: Float) -> Float {
    if x.format() == F64 {
        return by_table(x, [1.0, 1.0], &STEP_EXP2_F64);
    }
    by_polynomial(x, 1.0, |x, factor| {
        // x = k + r exactly, with |r| ≤ 1/2, and 2^r = 1 + r·P(r).
        let k = Whole::nearest(x, 1.0);
        (k, times_polynomial(factor, x - k.float, &[1.0], &EXP2_F32))
    })
}

/// With x = k·log10 2 + r, the term r·ln 10 is too large to take from a rounded r.
fn exp10(x: Float) -> Float {
    if x.format() == F64 {
        return by_table(x, LOG10_2_F64, &STEP_EXP10_F64);
    }
    let [log_of_two, ln_10] = [LOG10_2, LN_10].map(|pair| Pair::constant(F32, pair));
    by_polynomial(x, LOG2_10[0], |x, factor| {
        // r = `exact` - k·(the low word of log10 2), with |r| ≤ log10(2)/2.
        let k = Whole::nearest(x, LOG2_10[0]);
        let exact = k.float.mul_add(-log_of_two.high, x);
        let r = k.float.mul_add(-log_of_two.low, exact);
        // 10^r = 1 + r·ln 10 + r²·P(r), with `exact` times the high word of ln 10 added last.
        let tail = r.mul_add(r.polynomial(&EXP10_F32), ln_10.low);
        let rest = r.mul_add(tail, k.float * (-log_of_two.low * ln_10.high));
        (k, exact.mul_add(ln_10.high, rest).mul_add(factor, factor))
    })
}

/// For b = 2^`doublings`. `parts` gives k, and b^r times a power of two, which costs it nothing.
fn by_polynomial(x: Float, doublings: f64, parts: impl Fn(Float, f64) -> (Whole, Float)) -> Float {
    let (k, fraction) = parts(x, 1.0);
    // 2^-150 rounds to 0, and 2^150 overflows.
    let limit = (150.0 / doublings).ceil();
    let any = || {
        let x = x.unary(Op::Clamp(limit as u8));
        let (k, fraction) = parts(x, SHARE);
        times_two_powers(fraction, k, Whole::nearest(x, doublings / 2.0))
    };
    let tiny = || x.lt(-limit).select(x.literal(0.0), scaled_down(fraction, k));
    let extreme = || shortcut(x.lt(0.0), tiny, any);
    shortcut(is_moderate(x, doublings.recip()), || k.scale(fraction), extreme)
}

/// `fraction`·2^k for a k from -160 to -120, with no operation that underflows: a CPU is slow to.
fn scaled_down(fraction: Float, k: Whole) -> Float {
    // A subnormal's bits count the units of 2^-149, to which a sum with 2^23 rounds.
    let (units, shifter) =
        (scale_normal(fraction, k.low_bits() + 149), fraction.literal(8_388_608.0));
    let subnormal = ((units + shifter).bits() - shifter.bits()).as_float(F32);
    units.lt(shifter).select(subnormal, k.scale(fraction))
}

/// `factor` times the polynomial with the `first` coefficients and then the `rest`.
fn times_polynomial(factor: f64, r: Float, first: &[f64], rest: &[f64]) -> Float {
    r.polynomial(&Vec::from_iter(first.iter().chain(rest).map(|c| c * factor)))
}

/// From log_b 2 as a product, and the `series` of (b^r - 1)/r.
fn by_table(x: Float, factors: [f64; 2], series: &[f64]) -> Float {
    let (power, log_of_two) = (Power::of(x, factors, series), factors[0] * factors[1]);
    let any = || extreme(power.parts(), x, log_of_two);
    unless_rare(is_moderate(x, log_of_two), || power.normal(), any)
}

fn cr_exp(x: Float) -> Float {
    cr_power(x, LOG2_E)
}

fn cr_exp2(x: Float) -> Float {
    cr_power(x, [1.0, 0.0])
}

fn cr_exp10(x: Float) -> Float {
    cr_power(x, LOG2_10)
}

/// 2^(x·factor).
fn cr_power(x: Float, factor: [f64; 2]) -> Float {
    let wide = x.widen(F64);
    let is_within = |binades: f64| x.abs().lt(Float::nearest(F32, binades / factor[0]));
    let accurate = || rounded(accurate::exp2(constant(factor) * wide));
    let limit = || x.lt(0.0).select(x.literal(0.0), x * f64::INFINITY);
    // 2^-151 rounds to 0, and 2^151 overflows.
    let otherwise = || branch(is_within(151.0), accurate, limit);
    // The estimate is decided only where the result is normal, from 2^-126 on.
    decide(estimate::exp2(wide, factor[0]), is_within(125.9), otherwise)
}

fn short_exp(x: Float, format: Format) -> Float {
    in_base(x, format, std::f64::consts::LOG2_E, [&EXP_F16, &EXP_BF16], EXP_F16_APART)
}

fn short_exp2(x: Float, format: Format) -> Float {
    in_base(x, format, 1.0, [&EXP2_F16, &EXP2_BF16], EXP2_F16_APART)
}

fn short_exp10(x: Float, format: Format) -> Float {
    in_base(x, format, std::f64::consts::LOG2_10, [&EXP10_F16, &EXP10_BF16], EXP10_F16_APART)
}

/// The 16-bit b^x, without a branch: `F32` holds every power of two that counts.
/// For b = 2^`doublings`. `apart` is the one `F16` input that the fit leaves out, with its result.
fn in_base(x: Float, format: Format, doublings: f64, fits: [&[f64]; 2], apart: [f64; 2]) -> Float {
    // A quarter of the least subnormal rounds to 0, and its reciprocal overflows.
    let reach = f64::from(format.fraction_bits() - format.min_exponent() + 2);
    let (limited, fit) = (clamped(x, reach / doublings), fit_for(format, fits));
    if format == F16 {
        return x.eq(apart[0]).select(x.literal(apart[1]), power(limited, doublings, fit));
    }
    // 2^k would leave the normal range of `F32`, but its root does not.
    let root = power(limited, doublings / 2.0, fit);
    root * root
}

fn power(x: Float, doublings: f64, fit: &[f64]) -> Float {
    // x = k·log_b 2 + r, and b^r = 1 + r·P(r).
    let k = Whole::nearest(x, doublings);
    let r = k.float.mul_add(Float::nearest(F32, -1.0 / doublings), x);
    r.mul_add(r.polynomial(fit), 1.0).exact_mul(power_of_two(F32, k.int()))
}

pub(super) fn define(library: &mut Library) {
    library
        .math("exp", "e^x", exp)
        .accuracy(Ulp(1))
        .ordinary(-20.0..20.0)
        .mix("masked softmax", [uniform(-20.0..0.0).with(0.5, f64::NEG_INFINITY)])
        .mix_in(F32, "Gaussian tail", [uniform(-200.0..0.0)])
        .mix_in(F64, "Gaussian tail", [uniform(-1000.0..0.0)])
        .worst(F32, 0.901, &[0xc26d0f06])
        .worst(F64, 0.758, &[0xc08625d660b9ea6c])
        .fitted_by(&["exp.sollya", "cr.sollya", "narrow.sollya"])
        .correctly_rounded(cr_exp)
        .short(short_exp)
        .within_f16(-9.0..9.0);
    library
        .math("exp2", "2^x", exp2)
        .accuracy(Ulp(1))
        .ordinary(-20.0..20.0)
        .mix("masked softmax", [uniform(-20.0..0.0).with(0.5, f64::NEG_INFINITY)])
        .mix_in(F32, "tail", [uniform(-300.0..0.0)])
        .mix_in(F64, "tail", [uniform(-1500.0..0.0)])
        .worst(F32, 0.878, &[0xc2fcfe35])
        .worst(F64, 0.759, &[0xc08ff00e9223cd1f])
        .fitted_by(&["exp.sollya", "cr.sollya", "narrow.sollya"])
        .correctly_rounded(cr_exp2)
        .short(short_exp2)
        .within_f16(-14.0..14.0);
    library
        .math("exp10", "10^x", exp10)
        .accuracy(Ulp(1))
        .ordinary(-10.0..10.0)
        .mix("decibels with silence", [uniform(-12.0..2.0).with(0.1, f64::NEG_INFINITY)])
        .worst(F32, 0.947, &[0xc1d9d222])
        .worst(F64, 0.755, &[0xc0733aafd5b08791])
        .fitted_by(&["exp.sollya", "cr.sollya", "narrow.sollya"])
        .correctly_rounded(cr_exp10)
        .short(short_exp10)
        .within_f16(-4.0..4.0);
}
