//! The exponentials.

use std::ops::Range;

use imf_ir::Format::F64;
use imf_ir::build::{Bool, Float};

use super::{FINITE_EXP, unless_nan};
use crate::fitted::nearest::{FINE_EXP_DOUBT, LN_2, LN_10, LOG10_2};
use crate::kernels::Pair;
use crate::kernels::exp::Whole;
use crate::kernels::nearest::exp::{Parts, Reduced, STEPS, fine};
use crate::kernels::nearest::range::{is_sized, two_to};
use crate::kernels::nearest::{Accurate, Estimate, Paths, Wide};
use crate::kernels::rough::is_within;

pub(super) fn exp(x: Float) -> Paths {
    power(x, Reduced::of(x), 708.0, -746.0..710.0, move || Parts::of(x.into()).power())
}

/// The only midpoint is 2^-1075, which rounds to 0.
pub(super) fn exp2(x: Float) -> Paths {
    let k = Whole::nearest(x, STEPS);
    let reduced = Reduced::new(k, |lack| times(k.float.mul_add(-1.0 / STEPS, x), LN_2, lack));
    let accurate = move || Parts::of(Wide::constant(&LN_2) * x).power();
    power(x, reduced, 1021.0, -1075.0..1024.0, accurate)
}

/// A whole x may give a midpoint, as 5^23 has 54 bits.
pub(super) fn exp10(x: Float) -> Paths {
    let k = Whole::nearest(x, STEPS / LOG10_2[0]);
    // This is x, or a multiple of 2^-62 below 2^-9, and so exact.
    let rest = k.float.mul_add(-LOG10_2[0] / STEPS, x);
    let low = |lack| k.float.mul_add(-LOG10_2[1] / STEPS * LN_10[0], lack);
    let reduced = Reduced::new(k, |lack| times(rest, LN_10, low(lack)));
    let may_be_exact = move || Whole::nearest(x, 1.0).float.eq(x);
    let accurate = move || Parts::of(Wide::constant(&LN_10) * x).power().snapped(may_be_exact());
    power(x, reduced, 307.0, -324.0..309.0, accurate)
}

/// The result is normal for |x| below `moderate`, and 0 or ∞ outside the range.
fn power(
    x: Float,
    reduced: Reduced,
    moderate: f64,
    range: Range<f64>,
    accurate: impl FnOnce() -> Accurate + 'static,
) -> Paths {
    let estimate = reduced.power();
    Paths::new(is_within(x, moderate), estimate, move || beyond(x, range), accurate)
        .or_else(move || (Bool::new(true), [estimate]))
}

pub(super) fn expm1(x: Float) -> Paths {
    let estimate = Estimate::relative(fine(x, |scale| Pair::sum(scale, -1.0)), FINE_EXP_DOUBT);
    // Below 2^-54 the result rounds to x, and below -38 to -1.
    let special = move || {
        let (is_tiny, (is_beyond, limit)) = (x.abs().lt(two_to(-54)), beyond(x, -38.0..710.0));
        (is_tiny | is_beyond, is_tiny.select(x, limit - 1.0))
    };
    let accurate = move || {
        let parts = Parts::of(x.into());
        Accurate::new(parts.less_one(), parts.exponent)
    };
    let holds = is_sized(x, two_to(-54), FINITE_EXP) & x.gt(-700.0);
    Paths::new(holds, estimate, special, accurate)
}

/// x·constant + `small`.
fn times(x: Float, constant: [f64; 3], small: Float) -> Pair {
    Pair::product(x, constant[0]).plus_low(x.mul_add(constant[1], small))
}

/// Whether x is outside the range, and then 0, ∞ or a NaN.
fn beyond(x: Float, range: Range<f64>) -> (Bool, Float) {
    let limit = x.lt(0.0).select(Float::new(F64, 0.0), f64::INFINITY);
    (!(x.gt(range.start) & x.lt(range.end)), unless_nan(x, limit))
}
