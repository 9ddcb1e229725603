//! Exponentials in three bases, e^x - 1 and the logistic function.

use imf_ir::build::{Bool, Float, unless_rare};

use crate::fitted::exp::{
    EXP_F32, EXP2_F32, EXP2_F64, EXP10_F32, EXP10_F64, FINE_EXP_F32, FINE_EXP_F64, LN_2, LN_10,
    LOG10_2,
};
use crate::math::exp::{Exponential, Series, Whole, fine_exp, plain_exp, power_of_two, scale};
use crate::math::rough::is_within;
use crate::math::{ByFormat, Pair};

/// Whether 2^(x/`log_of_two`) is normal, with a little to spare.
pub(super) fn is_moderate(x: Float, log_of_two: f64) -> Bool {
    let binades = f64::from(-x.format().min_exponent()) - 0.5;
    is_within(x, binades * log_of_two)
}

/// The value of `power`, which is about 2^(x/`log_of_two`) unless that is far out of range.
pub(super) fn extreme(power: Exponential<Float>, x: Float, log_of_two: f64) -> Float {
    let reach = Float::nearest(x.format(), f64::from(2 * x.format().max_exponent()) * log_of_two);
    let limit = x.lt(0.0).select(x.literal(0.0), x * f64::INFINITY);
    x.abs().lt(reach).select(scale(power.fraction, power.exponent), limit)
}

/// The same for fraction·2^k, quickly where it is normal.
fn assembled(fraction: Float, k: Whole, x: Float, log_of_two: f64) -> Float {
    let normal = k.scale(fraction);
    let any = || extreme(Exponential { fraction, exponent: k.int() }, x, log_of_two);
    unless_rare(is_moderate(x, log_of_two), || normal, any)
}

pub(super) fn exp(x: Float) -> Float {
    let (fraction, k) = plain_exp(x);
    assembled(fraction, k, x, LN_2[0])
}

pub(super) fn exp2(x: Float) -> Float {
    let k = Whole::nearest(x, 1.0);
    let r = x - k.float;
    let fraction = r.mul_add(r.polynomial(x.pick_list(&EXP2_F32, &EXP2_F64)), 1.0);
    assembled(fraction, k, x, 1.0)
}

/// With x = k·log10 2 + r, the term r·ln 10 is too large to take from a rounded r.
pub(super) fn exp10(x: Float) -> Float {
    let [log_of_two, ln_10] = [LOG10_2, LN_10].map(|pair| Pair::constant(x.format(), pair));
    let k = Whole::nearest(x, 1.0 / LOG10_2[0]);
    let exact = k.float.mul_add(-log_of_two.high, x);
    let r = k.float.mul_add(-log_of_two.low, exact);
    let tail = r.mul_add(r.polynomial(x.pick_list(&EXP10_F32, &EXP10_F64)), ln_10.low);
    let rest = r.mul_add(tail, k.float * (-log_of_two.low * ln_10.high));
    let fraction = exact.mul_add(ln_10.high, rest) + 1.0;
    assembled(fraction, k, x, LOG10_2[0])
}

/// 2^k - 1 is exact, and the linear term joins it without a rounding.
pub(super) fn expm1(x: Float) -> Float {
    let moderate = || {
        let series = x.pick_list(&FINE_EXP_F32, &FINE_EXP_F64);
        let Series { k, linear, rest } = Series::of_moderate(x, series);
        let power = k.scale(x.literal(1.0));
        let Pair { high, low } = Pair::ordered_mul_add(linear, power, power - 1.0);
        (high + rest.mul_add(power, low)).with_sign_of(x)
    };
    let far = || {
        let (format, Exponential { fraction, exponent }) = (x.format(), fine_exp(x));
        let Pair { high, low } = fraction;
        let one = power_of_two(format, -exponent.min(100));
        let large = Exponential { fraction: high + (low - one), exponent };
        let near_minus_one = high.mul_add(power_of_two(format, exponent), -1.0);
        x.lt(0.0).select(x.gt(-50.0).select(near_minus_one, -1.0), extreme(large, x, LN_2[0]))
    };
    unless_rare(is_within(x, x.pick(16.0, 36.0)), moderate, far)
}

pub(super) fn logistic(x: Float) -> Float {
    // While 2^k + 1 is exact, the divisor's low word is quickly found.
    let moderate = || {
        let Series { k, linear, rest } = Series::of_moderate(-x, &EXP_F32);
        let power = k.scale(x.literal(1.0));
        let high = power.mul_add(linear + rest, power + 1.0);
        let low = power.mul_add(rest, power.mul_add(linear, power + 1.0 - high));
        Pair::new(high, low).rounded_reciprocal()
    };
    // With e^-x = m·2^k, it is 2^-k/(m + 2^-k).
    let far = || {
        let Exponential { fraction, exponent } = fine_exp(-x);
        let divisor = fraction.plus_low(power_of_two(x.format(), -exponent.min(100)));
        let value = Exponential { fraction: divisor.rounded_reciprocal(), exponent: -exponent };
        let near_one = (-fraction.high).mul_add(power_of_two(x.format(), exponent), 1.0);
        x.gt(0.0).select(x.lt(50.0).select(near_one, 1.0), extreme(value, x, LN_2[0]))
    };
    unless_rare(is_within(x, 16.0), moderate, far)
}
