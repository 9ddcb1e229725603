//! x^y = e^(y·log x), with the logarithm and the product as pairs.

use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Handle, Int, unless_rare};
use imf_ir::{Format, Op};

use super::exponential::{extreme, is_moderate};
use crate::fitted::exp::{EXP_F32, EXP_F64, LN_2};
use crate::math::exp::{Exponential, Series, Whole};
use crate::math::log::Reduced;
use crate::math::rough::is_within;
use crate::math::{ByFormat, Pair};

pub(super) fn pow(x: Float, y: Float) -> Float {
    let is_whole = |y: Float| y.unary(Op::RoundToIntegral(Nearest)).eq(y);
    let parity = || (is_whole(y), is_whole(y) & !is_whole(y * 0.5));
    let reduced = Reduced::new(x.abs());
    let log = reduced.fine_log() * y;
    let (fraction, k) = exponential(log);
    let is_common = x.gt(0.0) & reduced.is_moderate() & is_moderate(log.high, LN_2[0]);
    let any = || {
        let log = unless_rare(reduced.is_moderate(), || log, || log_of_magnitude(x) * y);
        any_power(x, y, log, parity())
    };
    unless_rare(is_common, || k.scale(fraction), any)
}

/// For an |n| of this many bits, squaring pairs is far quicker than a logarithm, and as accurate.
const SMALL_BITS: u32 = 4;

pub(super) fn pown(x: Float, n: Int) -> Float {
    let count = n.abs().unsigned();
    let factor = |bit: u32| (count & (1 << bit)).ne(0).select(x, 1.0);
    let leading = factor(SMALL_BITS - 1);
    let start = Pair::product(leading, leading) * factor(SMALL_BITS - 2);
    let product = (0..SMALL_BITS - 2).rev().fold(start, |power, bit| power * power * factor(bit));
    let quick = n.lt(0).select(product.rounded_reciprocal(), product.round());
    // Every factor lies between 1 and the product, so no low word has underflowed either.
    let reach = 2f64.powi(x.format().max_exponent() - 2 * x.format().fraction_bits());
    let is_in_reach = is_within(product.high, reach) & !is_within(product.high, reach.recip());
    unless_rare(count.lt(1 << SMALL_BITS) & is_in_reach, || quick, || any_whole_power(x, n))
}

fn any_whole_power(x: Float, n: Int) -> Float {
    let (format, log) = (x.format(), log_of_magnitude(x));
    let parity = (Bool::new(true), (n & 1).ne(0));
    if format == Format::F64 {
        let y = n.to_float(format, Nearest);
        return any_power(x, y, log * y, parity);
    }
    let [upper, lower] = [!0xff, 0xff].map(|mask: i32| (n & mask).to_float(format, Nearest));
    let y = Pair::ordered_sum(upper, lower);
    any_power(x, y.high, log * y, parity)
}

fn log_of_magnitude(x: Float) -> Pair {
    Reduced::of_any(x.abs()).fine_log()
}

/// e^x as m·2^k.
fn exponential(x: Pair) -> (Float, Whole) {
    let series = Series::of(x, x.pick_list(&EXP_F32, &EXP_F64));
    (series.fraction().round(), series.k)
}

/// x^y, given y·log |x| for a finite nonzero x, and whether y is whole and whether odd.
fn any_power(x: Float, y: Float, log: Pair, (is_whole, is_odd): (Bool, Bool)) -> Float {
    let (a, (fraction, k)) = (x.abs(), exponential(log));
    let value = Exponential { fraction, exponent: k.int() };
    let of_special = a.eq(0.0).select(x.literal(f64::NEG_INFINITY), a) * y;
    let magnitude = extreme(value, x.is_finite_nonzero().select(log.high, of_special), LN_2[0]);
    let magnitude = (a.eq(1.0) | y.eq(0.0)).select(x.literal(1.0), magnitude);
    let signed = is_odd.select(magnitude.with_sign_of(x), magnitude);
    (x.lt(0.0) & x.is_finite() & !is_whole).select(x.literal(f64::NAN), signed)
}
