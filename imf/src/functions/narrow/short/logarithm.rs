//! For x = 2^k·(1 + m), the encoding read as a number gives k + m. That is log2 x but for a term
//! that vanishes at both ends of the binade, so results near x = 1 keep their relative accuracy.

use imf_ir::Format::{self, F16, F32};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, unless_rare};

use super::fit_for;
use crate::fitted::narrow::{
    LOG_BF16, LOG_F16, LOG_OF_TWO, LOG2_BF16, LOG2_F16, LOG2_OF_TWO, LOG10_BF16, LOG10_F16,
    LOG10_OF_TWO,
};
use crate::math::rough::is_in_binades;

pub(super) fn log(x: Float, format: Format) -> Float {
    in_base(x, format, LOG_OF_TWO, [&LOG_F16, &LOG_BF16])
}

pub(super) fn log2(x: Float, format: Format) -> Float {
    in_base(x, format, LOG2_OF_TWO, [&LOG2_F16, &LOG2_BF16])
}

pub(super) fn log10(x: Float, format: Format) -> Float {
    in_base(x, format, LOG10_OF_TWO, [&LOG10_F16, &LOG10_BF16])
}

fn in_base(x: Float, format: Format, of_two: [f64; 2], fits: [&[f64]; 2]) -> Float {
    let of_scaled = |x, n| of_normal(x, n, of_two, fit_for(format, fits));
    if format == F16 {
        return or_special(x, of_scaled(x, 0));
    }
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
    let encoding = x.bits().signed().to_float(F32, Nearest);
    let chord =
        encoding.mul_add(short / f64::from(unit), short * f64::from(n - F32.max_exponent()));
    let sum = (-m).mul_add(m, m).mul_add(m.polynomial(fit), chord);
    if rest == 1.0 { sum } else { sum * rest }
}

/// `finite` for a positive finite x below 2^16; that of a zero, a negative x, ∞ or a NaN otherwise.
fn or_special(x: Float, finite: Float) -> Float {
    let not_positive = x.eq(0.0).select(x.literal(f64::NEG_INFINITY), f64::NAN);
    // The product is too small to change a rounding, unless it is infinite.
    x.gt(0.0).select(x.mul_add(2f64.powi(-100), finite), not_positive)
}
