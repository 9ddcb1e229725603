//! The logarithms in three bases: log x = k·log 2 + log m, for x = 2^k·m with m near 1.

use imf_ir::Format::{self, F16, F32, F64};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, unless_rare};

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::fitted::exp::{LOG2_E, LOG10_E};
use crate::fitted::narrow::{
    LOG_BF16, LOG_F16, LOG_OF_TWO, LOG2_BF16, LOG2_F16, LOG2_OF_TWO, LOG10_BF16, LOG10_F16,
    LOG10_OF_TWO,
};
use crate::kernels::cr::accurate::{self, constant};
use crate::kernels::cr::decide::within;
use crate::kernels::cr::estimate;
use crate::kernels::log::{Reduced, is_positive_normal};
use crate::kernels::log_range::{is_positive_finite, log_of_any, log_of_special};
use crate::kernels::log_series::Series;
use crate::kernels::narrow::short::fit_for;
use crate::kernels::rough::is_in_binades;

fn log(x: Float) -> Float {
    logarithm(x, Series::log, Reduced::log)
}

fn log2(x: Float) -> Float {
    logarithm(x, Series::log2, |x| x.log_times(LOG2_E))
}

fn log10(x: Float) -> Float {
    logarithm(x, Series::log10, |x| x.log_times(LOG10_E))
}

/// `F32` has a series for each base, and `F64` one table for all.
fn logarithm(x: Float, single: fn(Series) -> Float, double: fn(Reduced) -> Float) -> Float {
    if x.format() == F32 {
        return single(Series::of_any(x));
    }
    let normal = double(Reduced::new(x));
    unless_rare(is_positive_normal(x), || normal, || log_of_any(x, double))
}

fn cr_log(x: Float) -> Float {
    let wide = x.widen(F64);
    within(is_positive_finite(x), estimate::log(wide), || accurate::log(wide), || log_of_special(x))
}

fn cr_log2(x: Float) -> Float {
    cr_in_base(x, LOG2_E)
}

fn cr_log10(x: Float) -> Float {
    cr_in_base(x, LOG10_E)
}

/// log x times the logarithm of e.
fn cr_in_base(x: Float, log_of_e: [f64; 2]) -> Float {
    let wide = x.widen(F64);
    let accurate = || accurate::log(wide) * constant(log_of_e);
    within(is_positive_finite(x), estimate::log(wide) * log_of_e[0], accurate, || log_of_special(x))
}

fn short_log(x: Float, format: Format) -> Float {
    short_in_base(x, format, LOG_OF_TWO, [&LOG_F16, &LOG_BF16])
}

fn short_log2(x: Float, format: Format) -> Float {
    short_in_base(x, format, LOG2_OF_TWO, [&LOG2_F16, &LOG2_BF16])
}

fn short_log10(x: Float, format: Format) -> Float {
    short_in_base(x, format, LOG10_OF_TWO, [&LOG10_F16, &LOG10_BF16])
}

/// For x = 2^k·(1 + m), the encoding read as a number gives k + m. That is log2 x but for a term
/// that vanishes at both ends of the binade, so results near x = 1 keep their relative accuracy.
fn short_in_base(x: Float, format: Format, of_two: [f64; 2], fits: [&[f64]; 2]) -> Float {
    let of_scaled = |x, n| of_normal(x, n, of_two, fit_for(format, fits));
    if format == F16 {
        return or_special(x, of_scaled(x, 0));
    }
    // Only `BF16` has values that are subnormal in `F32`.
    let lift = format.fraction_bits();
    unless_rare(
        is_in_binades(x, F32.min_exponent(), F32.max_exponent() + 1),
        || of_scaled(x, 0),
        || or_special(x, of_scaled(x.exact_mul(2f64.powi(lift)), -lift)),
    )
}

/// The logarithm of x·2^n, in the base that gives 2 the logarithm `short`·`rest`. It is finite
/// for any x.
fn of_normal(x: Float, n: i32, [short, rest]: [f64; 2], fit: &[f64]) -> Float {
    let (one, unit) = (x.literal(1.0), 1u32 << F32.fraction_bits());
    let m = ((x.bits() & (unit - 1)) | one.bits()).as_float(F32) - 1.0;
    // The chord is (k + n + m)·`short`.
    let encoding = x.bits().signed().to_float(F32, Nearest);
    let chord =
        encoding.mul_add(short / f64::from(unit), short * f64::from(n - F32.max_exponent()));
    // The term that it lacks is m·(1 - m)·P(m).
    let sum = (-m).mul_add(m, m).mul_add(m.polynomial(fit), chord);
    if rest == 1.0 { sum } else { sum * rest }
}

/// `finite` for a positive finite x below 2^16; that of a zero, a negative x, ∞ or a NaN otherwise.
fn or_special(x: Float, finite: Float) -> Float {
    let not_positive = x.eq(0.0).select(x.literal(f64::NEG_INFINITY), f64::NAN);
    // The product is too small to change a rounding, unless it is infinite.
    x.gt(0.0).select(x.mul_add(2f64.powi(-100), finite), not_positive)
}

pub(super) fn define(library: &mut Library) {
    library
        .math("log", "log(x)", log)
        .accuracy(Ulp(1))
        .ordinary(0.01..100.0)
        .mix("a tenth zeros", [uniform(0.0..1.0).with(0.1, 0.0)])
        .mix("wide", [magnitudes(1e-30..1e30)])
        .mix_in(F32, "probabilities that underflow", [magnitudes(1e-44..1.0)])
        .worst(F32, 0.814, &[0x402d448b])
        .worst(F64, 0.512, &[0x3ff0406277674a13])
        .fitted_by(&["log.sollya", "cr.sollya", "narrow.sollya"])
        .correctly_rounded(cr_log)
        .short(short_log);
    library
        .math("log2", "log2(x)", log2)
        .accuracy(Ulp(1))
        .ordinary(0.01..100.0)
        .mix("a tenth zeros", [uniform(0.0..1.0).with(0.1, 0.0)])
        .worst(F32, 0.909, &[0x3f34ee47])
        .worst(F64, 0.513, &[0x3ff044639d2e16d8])
        .fitted_by(&["log.sollya", "cr.sollya", "narrow.sollya"])
        .correctly_rounded(cr_log2)
        .short(short_log2);
    library
        .math("log10", "log10(x)", log10)
        .accuracy(Ulp(1))
        .ordinary(0.01..100.0)
        .mix("powers with silence", [magnitudes(1e-12..1e3).with(0.1, 0.0)])
        .worst(F32, 0.900, &[0x3fc1471e])
        .worst(F64, 0.506, &[0x3ff041f5fc0910ea])
        .fitted_by(&["log.sollya", "cr.sollya", "narrow.sollya"])
        .correctly_rounded(cr_log10)
        .short(short_log10);
}
