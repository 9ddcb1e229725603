//! erf and erfc. An estimate reads a polynomial and its error bound from a table of pieces.

use imf_ir::Format::F64;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Int, repeat_while};

use super::unless_nan;
use crate::fitted::nearest_erf::{
    ERF_PIECES, ERFCX_PIECES, SCALED_ERF, SCALED_ERFC, SLOPE, TWO_OVER,
};
use crate::kernels::Pair;
use crate::kernels::exp::Whole;
use crate::kernels::nearest::exp::{Parts, Reduced};
use crate::kernels::nearest::range::{is_sized, lifted, power_of_two, two_to};
use crate::kernels::nearest::{Accurate, Estimate, Paths, Wide, tables};
use crate::kernels::rough::{from_upper_word, upper_word};

/// The numbers in the row of a piece.
const WIDTH: usize = 18;

/// From here on erf rounds to 1, and erfc(-x) to 2.
const SATURATED: f64 = 5.9375;

pub(super) fn erf(x: Float) -> Paths {
    let a = x.abs();
    let (index, h) = eighths(a);
    let (value, doubt) = piece("erf_pieces", &ERF_PIECES, index, h);
    let accurate = move || {
        let (a, n) = lifted(a);
        let Accurate { value, exponent } = solution("scaled_erf", &SCALED_ERF, 1.0, a);
        Accurate { value, exponent: exponent.map(|exponent| exponent + n) }
    };
    let special = move || (!(a.gt(0.0) & a.lt(SATURATED)), unless_nan(a, a.min(1.0)));
    let estimate = Estimate::new(value, value.high * doubt, 1.0);
    Paths::new(is_sized(x, two_to(-800), SATURATED), estimate, special, accurate).odd_in(x)
}

/// e^(-a²)·erfcx a with a = |x|, or 2 less that. It is normal below 26.5, and 0 from 27.3 on.
pub(super) fn erfc(x: Float) -> Paths {
    let (a, is_negative) = (x.abs(), x.is_sign_negative());
    // The node is a + 2 to five bits. It errs downward, so that a less the node is exact.
    let word = (upper_word(a + (2.0 - two_to(-30))) + (1 << 15)) >> 16;
    let h = a - (from_upper_word(word << 16, F64) - 2.0);
    let (scaled, doubt) = piece("erfcx_pieces", &ERFCX_PIECES, word - 0x4000, h);
    let gaussian = Reduced::of_pair(Pair::product(-a, a));
    let product = gaussian.power().value * scaled;

    let scale = is_negative.select(-power_of_two(gaussian.exponent), 1.0);
    let sum = Pair::ordered_mul_add(product.high, scale, is_negative.select(a.literal(2.0), 0.0));
    let value = Pair::new(sum.high, product.low.mul_add(scale, sum.low));
    let exponent = (!is_negative).select(gaussian.exponent, 0);
    let estimate = Estimate::new(value, value.high * doubt, 1.0).times_two_to(exponent);
    let accurate = move || {
        let Accurate { value, exponent } = solution("scaled_erfc", &SCALED_ERFC, -1.0, a);
        let n = exponent.expect("that of the Gaussian");
        let reflected = -value.scaled(power_of_two(n.max(-100))) + 2.0;
        Accurate::new(Wide::select(is_negative, reflected, value), (!is_negative).select(n, 0))
    };
    let special = move || {
        let limit = is_negative.select(a.literal(2.0), 0.0);
        (!(x.gt(-SATURATED) & x.lt(27.3)), unless_nan(x, limit))
    };
    Paths::new(x.gt(-SATURATED) & x.lt(26.5), estimate, special, accurate)
}

/// a = j/8 + h. j errs downward, so that h is exact.
fn eighths(a: Float) -> (Int, Float) {
    let j = Whole::nearest(a, 8.0 - two_to(-30));
    (j.low_bits().unsigned(), j.float.mul_add(-0.125, a))
}

/// The polynomial of a piece, with its four leading steps in pairs, and its relative error.
fn piece(name: &str, rows: &[f64], index: Int, h: Float) -> (Pair, Float) {
    let index = index.min((rows.len() / WIDTH - 1) as u32);
    let whole_row = |row: &[f64]| <[f64; WIDTH]>::try_from(row).expect("a whole row");
    let [row @ .., last, doubt] = tables::read(name, (rows, WIDTH), index, whole_row);
    let (pairs, floats) = row.split_at(8);
    let tail = floats.iter().rev().fold(last, |sum, &c| sum.mul_add(h, c));
    let step = |high: Float, c: &[Float]| Pair::ordered_mul_add(high, h, c[0]).plus_low(c[1]);
    let value = pairs[..6].chunks(2).rev().fold(step(tail, &pairs[6..]), |sum, c| {
        let next = step(sum.high, c);
        Pair::new(next.high, sum.low.mul_add(h, next.low))
    });
    (value, doubt)
}

/// e^(-a²)·f(a) within 2^-143, where f' = 2x·f + `sign`·2/√π has these values at the eighths.
///
/// The terms of its Taylor series about a node c obey n·dₙ = 2h·(c·dₙ₋₁ + h·dₙ₋₂). An error grows
/// by e^(2ch) at most, which is 31.
fn solution(name: &str, values: &[f64], sign: f64, a: Float) -> Accurate {
    let (index, h) = eighths(a);
    let node = index.to_float(F64, Nearest).exact_mul(0.125);
    let first = Wide::read(name, values.chunks(3), index);
    let second = (first * (node + node) + Wide::constant(&SLOPE.map(|word| sign * word))) * h;
    let goes_on = |(n, (before, term), sum): (Int, (Wide, Wide), Wide)| {
        let size = (before.high() * h).abs().max(term.high().abs());
        n.lt((TWO_OVER.len() / 3) as u32) & size.gt(sum.high() * two_to(-155))
    };
    let start = (index.literal(0), (first, second), first + second);
    let (.., sum) = repeat_while(start, goes_on, |(n, (before, term), sum)| {
        let next = (term * node + before * h) * h * Wide::read("two_over", TWO_OVER.chunks(3), n);
        (n + 1, (term, next), sum + next)
    });
    let gaussian = Parts::of(Wide::from(-a) * a).power();
    Accurate { value: (gaussian.value * sum).normalized(), ..gaussian }
}
