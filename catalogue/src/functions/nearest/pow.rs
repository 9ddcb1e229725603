//! x^y = ±e^t, with t = y·log |x|.

use imf_ir::Op;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Handle, branch};

use super::log::is_ordinary;
use super::nan;
use crate::fitted::nearest::{EXP_DOUBT, LOG2_E};
use crate::kernels::cr::estimate;
use crate::kernels::log::Reduced as PlainLog;
use crate::kernels::nearest::exp::{Parts, Reduced};
use crate::kernels::nearest::log::{accurate_log, log};
use crate::kernels::nearest::range::{split, two_to};
use crate::kernels::nearest::{Accurate, Estimate, Paths, Wide};
use crate::kernels::rough::{is_within, upper_word};

/// The relative error is that of the exponential, and y times the absolute one of the logarithm.
pub(super) fn pow(x: Float, y: Float) -> Paths {
    let log = log(x.abs());
    let t = log.value.normalized() * y;
    let power = Reduced::of_pair(t).power();
    let share = (y.abs() * log.size).mul_add(log.doubt / EXP_DOUBT, 1.0);
    let estimate = Estimate { size: power.size * share, ..power };
    signed(x, y, estimate, t.high, [708.0, 750.0])
}

/// The logarithm is within 2^-52, which moves a t up to 138 by 2^-44.
pub(super) fn powf(x: Float, y: Float) -> Paths {
    let t = PlainLog::of_magnitude(x).log() * y;
    signed(x, y, Estimate::for_f32(estimate::exp2(t, LOG2_E[0])), t, [138.0, 137.0])
}

/// The estimate holds for |t| below the first limit. From the second on, the result is 0 or ∞.
fn signed(x: Float, y: Float, estimate: Estimate, t: Float, limits: [f64; 2]) -> Paths {
    let (a, word) = (x.abs(), upper_word(x));
    let of_negative = || (is_whole(y), (is_whole(y) & !is_whole(y * 0.5)).select(word, 0));
    let (is_real, sign) =
        branch(x.is_sign_negative(), of_negative, || (Bool::new(true), word.literal(0)));
    let special = move || {
        let is_one = y.eq(0.0) | x.eq(1.0) | a.eq(1.0) & is_real;
        let is_nan = x.is_nan() | y.is_nan() | !is_real & x.is_finite_nonzero();
        let is_beyond = is_ordinary(a) & !is_within(t, limits[1]);
        let is_limit = is_beyond | !x.is_finite_nonzero() | !y.is_finite();
        let limit = (a.gt(1.0) ^ y.gt(0.0)).select(x.literal(0.0), f64::INFINITY);
        (is_one | is_nan | is_limit, is_one.select(x.literal(1.0), is_nan.select(nan(), limit)))
    };
    let holds = is_ordinary(a) & is_within(t, limits[0]) & is_real;
    Paths::new(holds, estimate, special, move || accurate(a, y)).negated_by(sign)
}

/// Within 2^-136, and 2^-146 for |t| up to 1.
///
/// A float or a midpoint has an odd part below 2^54. So unless a is a power of two, y is at most 35
/// and a multiple of 1/32. Lauter and Lefèvre showed that such a power is a midpoint, or 2^-114 away.
fn accurate(a: Float, y: Float) -> Accurate {
    // Only the sign counts of a t beyond ±760.
    let t = accurate_log(a) * y.max(-two_to(70)).min(two_to(70));
    let t =
        Wide::select(t.high().abs().lt(760.0), t, a.literal(760.0).with_sign_of(t.high()).into());
    let is_small_root = is_whole(y * 32.0) & y.gt(0.0) & y.le(35.0);
    Parts::of(t).power().snapped(is_small_root | split(a).0.eq(1.0) & is_whole(y * 1024.0))
}

fn is_whole(y: Float) -> Bool {
    y.unary(Op::RoundToIntegral(Nearest)).eq(y)
}
