//! The hyperbolic functions and their inverses, of a = |x| but for acosh.

use imf_ir::build::Float;

use super::{FINITE_EXP, TINY, ends, nan, unless_nan};
use crate::fitted::nearest::{EXP_DOUBT, FINE_EXP_DOUBT};
use crate::kernels::Pair;
use crate::kernels::nearest::exp::{Parts, Reduced, fine};
use crate::kernels::nearest::log::{self, log_of_pair};
use crate::kernels::nearest::pairs::{quotient, reciprocal, root};
use crate::kernels::nearest::range::{
    capped, is_between, is_sized, magnitude, power_of_two, two_to, whole,
};
use crate::kernels::nearest::{Accurate, Estimate, Paths, Wide};
use crate::kernels::rough::is_within;

/// (E - 1/E)/2 with E = e^a, and v·(E + 1)/2E with v = E - 1.
pub(super) fn sinh(x: Float) -> Paths {
    let a = x.abs();
    let power = fine(a, Pair::from).normalized();
    let twice = power.plus_smaller(-reciprocal(power));
    let estimate = Estimate::relative(twice, FINE_EXP_DOUBT).times_two_to(whole(-1));
    let accurate = move || {
        let parts = Parts::of(magnitude(x).into());
        let v = parts.less_one();
        let power = v + parts.one();
        Accurate::new(power.plus(parts.one().into()) * v / power, parts.exponent - 1)
    };
    let special = move || ends(x, TINY..710.5, a.literal(f64::INFINITY));
    Paths::new(is_sized(x, TINY, FINITE_EXP), estimate, special, accurate).odd_in(x)
}

/// (E + 1/E)/2, and 1 + v²/2E.
pub(super) fn cosh(x: Float) -> Paths {
    let a = x.abs();
    let reduced = Reduced::of(a);
    let power = reduced.power().value.normalized().scaled(power_of_two(reduced.exponent));
    let twice = power.plus_smaller(reciprocal(power));
    let estimate = Estimate::relative(twice, EXP_DOUBT).times_two_to(whole(-1));
    let accurate = move || {
        let parts = Parts::of(magnitude(x).into());
        let (v, one) = (parts.less_one(), parts.one());
        Accurate::new(v * v / (v + one) + (one + one), parts.exponent - 1)
    };
    let special = move || (!a.lt(710.5), unless_nan(a, a.literal(f64::INFINITY)));
    Paths::new(is_within(x, FINITE_EXP), estimate, special, accurate)
}

/// 1 - 2/(E + 1) with E = e^2a, and v/(v + 2). From 19.1 on it rounds to 1.
pub(super) fn tanh(x: Float) -> Paths {
    let a = x.abs();
    let power = fine(a + a, Pair::from).normalized();
    let inverse = reciprocal(Pair::ordered_sum(power.high, a.literal(1.0)).plus_low(power.low));
    let Pair { high, low } = Pair::ordered_mul_add(inverse.high, -2.0, 1.0);
    let value = Pair::new(high, inverse.low.mul_add(-2.0, low));
    let accurate = move || {
        let parts = Parts::of((a + a).into());
        let v = parts.less_one();
        (v / (v + (parts.one() + parts.one()))).into()
    };
    let (estimate, special) =
        (Estimate::relative(value, FINE_EXP_DOUBT), move || ends(x, TINY..20.0, a.literal(1.0)));
    Paths::new(is_sized(x, TINY, 300.0), estimate, special, accurate).odd_in(x)
}

/// log(a + s) with s = √(a² + 1), where a + s - 1 = a + a²/(1 + s). It rounds to a below 2^-26.
pub(super) fn asinh(x: Float) -> Paths {
    let a = x.abs();
    let s = root(Pair::product(a, a) + a.literal(1.0));
    // For a large a, the high word of s may be on either side of it.
    let estimate = log_of_pair(s + a);
    let accurate = move || {
        let (a, n) = capped(magnitude(x));
        let square = Wide::from(a) * a;
        log::accurate(square / ((square + 1.0).sqrt() + 1.0) + a, n).into()
    };
    let special = move || ends(x, 2.0 * TINY..f64::INFINITY, magnitude(x));
    Paths::new(is_sized(x, 2.0 * TINY, two_to(500)), estimate, special, accurate).odd_in(x)
}

/// log(x + √(x² - 1)).
pub(super) fn acosh(x: Float) -> Paths {
    let square = Pair::product(x, x);
    let s = root(Pair::ordered_sum(square.high, x.literal(-1.0)).plus_low(square.low).normalized());
    let estimate = log_of_pair(s + x);
    let accurate = move || {
        let (x, n) = capped(x);
        log::accurate((Wide::from(x) * x - 1.0).sqrt() + Pair::sum(x, -1.0), n).into()
    };
    let special = move || (!(x.gt(1.0) & x.is_finite()), x.ge(1.0).select(x - 1.0, nan()));
    // At 1 the estimate is a NaN, which decides nothing.
    Paths::new(is_between(x, 1.0, two_to(500)), estimate, special, accurate)
}

/// log((1 + a)/(1 - a))/2, where the quotient is 1 + 2a/(1 - a).
pub(super) fn atanh(x: Float) -> Paths {
    let (a, one) = (x.abs(), x.literal(1.0));
    let below = Pair::ordered_sum(one, -a);
    let estimate = log_of_pair(quotient(Pair::ordered_sum(one, a), below)).times_two_to(whole(-1));
    let accurate = move || {
        log::accurate(Wide::from(a + a) / below.into(), whole(0)).scaled(a.literal(0.5)).into()
    };
    let special = move || ends(x, TINY..1.0, a.eq(1.0).select(a.literal(f64::INFINITY), nan()));
    Paths::new(is_sized(x, TINY, 1.0), estimate, special, accurate).odd_in(x)
}
