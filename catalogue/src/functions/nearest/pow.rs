//! x^y = ±e^t, with t = y·log |x|.

use imf_ir::Format::{self, F32, F64};
use imf_ir::Op;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Handle, Int, branch};

use super::log::is_ordinary;
use super::nan;
use crate::fitted::nearest::{EXP_DOUBT, ROUGH_EXP_DOUBT, ROUGH_LOG_DOUBT};
use crate::kernels::nearest::exp::{self, Parts, Reduced};
use crate::kernels::nearest::log::{self, accurate_log};
use crate::kernels::nearest::range::{magnitude, split, two_to};
use crate::kernels::nearest::tables::short_above;
use crate::kernels::nearest::{Accurate, Estimate, Paths, Wide};
use crate::kernels::rough::{is_within, upper_word};

/// The relative error is that of the exponential, and y times the absolute one of the logarithm.
pub(super) fn pow(x: Float, y: Float) -> Paths {
    let sign = Sign::of(x, y);
    let log = log::log(magnitude(x));
    let t = log.value.normalized() * y;
    let power = Reduced::of_pair(t).power();
    let share = (y.abs() * log.size).mul_add(short_above(log.doubt / EXP_DOUBT), 1.0);
    let estimate = Estimate { size: power.size * share, ..power };
    signed(F64, [x, y, t.high], sign, estimate, move || estimate)
}

pub(super) fn powf(x: Float, y: Float) -> Paths {
    let sign = Sign::of(x, y);
    let t = log::rough(magnitude(x)) * y;
    let power = exp::rough(t);
    let closer = move || {
        let share = t.abs().mul_add(short_above(ROUGH_LOG_DOUBT / ROUGH_EXP_DOUBT), 1.0);
        Estimate::new(power.into(), power * share, ROUGH_EXP_DOUBT)
    };
    signed(F32, [x, y, t], sign, Estimate::relative(power.into(), two_to(-40)), closer)
}

/// Whether a power is real, and a `U32` with its sign.
struct Sign {
    is_real: Bool,
    word: Int,
}

impl Sign {
    /// Its branch comes first, where it also does the work of [`only_where`](crate::kernels::nearest::only_where).
    /// With another inside, `ptxas` keeps it a branch.
    fn of(x: Float, y: Float) -> Self {
        let word = upper_word(x);
        let plain = |is_real| (Bool::new(is_real), word.literal(0));
        let of_whole = || (Bool::new(true), (!is_whole(y * 0.5)).select(word, 0));
        let of_negative = || branch(is_whole(y), of_whole, || plain(false));
        let (is_real, word) = branch(x.is_sign_negative(), of_negative, || plain(true));
        Self { is_real, word }
    }
}

/// A square leaves at once, so that a compiler keeps nothing else where y is a literal 2.
fn signed(
    format: Format,
    [x, y, t]: [Float; 3],
    Sign { is_real, word }: Sign,
    estimate: Estimate,
    second: impl FnOnce() -> Estimate + 'static,
) -> Paths {
    // The result is normal for |t| below `moderate`. From `far` on, the result is 0 or ∞.
    let (moderate, far) = if format == F32 { (87.0, 105.0) } else { (708.0, 750.0) };
    let a = magnitude(x);
    let special = move || {
        let is_one = y.eq(0.0) | x.eq(1.0) | a.eq(1.0) & is_real;
        let is_nan = x.is_nan() | y.is_nan() | !is_real & x.is_finite_nonzero();
        let is_beyond = is_ordinary(a) & !is_within(t, far);
        let is_limit = is_beyond | !x.is_finite_nonzero() | !y.is_finite();
        let limit = (a.gt(1.0) ^ y.gt(0.0)).select(x.literal(0.0), f64::INFINITY);
        let value = is_one.select(x.literal(1.0), is_nan.select(nan(), limit));
        (is_one | is_nan | is_limit | y.eq(2.0), y.eq(2.0).select(x * x, value))
    };
    let holds = is_ordinary(a) & is_within(t, moderate) & is_real & y.ne(2.0);
    Paths::new(holds, estimate, special, move || accurate(a, y))
        .or_else(move || (is_ordinary(a), [second().snapped(format, is_short(format, x, y))]))
        .negated_by(word)
}

/// Whether y is whole and positive, and the power of a normal x so short that an estimate shows it exactly.
fn is_short(format: Format, x: Float, y: Float) -> Bool {
    let significand = x.bits() | 1u64 << 52;
    let zeros = ((significand - 1) & !significand).count_ones();
    let bits = (zeros.literal(53) - zeros).to_float(F64, Nearest);
    is_whole(y) & y.gt(0.0) & (bits * y).le(f64::from(Estimate::short_bits(format)))
}

/// Within 2^-136, and 2^-146 for |t| up to 1.
///
/// A float or a midpoint has an odd part below 2^54. So unless a is a power of two, y is at most 35
/// and a multiple of 1/32. Lauter and Lefèvre showed that such a power is a midpoint, or 2^-114 away.
fn accurate(a: Float, y: Float) -> Accurate {
    let is_small_root = is_whole(y * 32.0) & y.gt(0.0) & y.le(35.0);
    let may_be_exact = is_small_root | split(a).0.eq(1.0) & is_whole(y * 1024.0);
    // Only the sign counts of a t beyond ±760.
    let t = accurate_log(a) * y.max(-two_to(70)).min(two_to(70));
    let t =
        Wide::select(t.high().abs().lt(760.0), t, a.literal(760.0).with_sign_of(t.high()).into());
    Parts::of(t).power().snapped(may_be_exact)
}

fn is_whole(y: Float) -> Bool {
    y.unary(Op::RoundToIntegral(Nearest)).eq(y)
}
