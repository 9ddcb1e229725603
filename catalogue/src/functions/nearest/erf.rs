//! erf and erfc. An estimate reads a polynomial and its error bound from a table of pieces.

use std::ops::Range;

use imf_ir::Format::F64;
use imf_ir::Rounding::Nearest;
use imf_ir::Type;
use imf_ir::build::{Bool, Float, Int, repeat_while};

use super::unless_nan;
use crate::fitted::nearest_erf::{
    ERF_NODES, ERF_PIECES, ERFC_LIFT, ERFC_NODES, ERFCX_PIECES, INVERSE_FACTORIALS,
};
use crate::kernels::Pair;
use crate::kernels::exp::Whole;
use crate::kernels::nearest::exp::Reduced;
use crate::kernels::nearest::range::{is_sized, lifted, magnitude, power_of_two, two_to};
use crate::kernels::nearest::{Accurate, Estimate, Paths, Wide, only_where, tables};
use crate::kernels::rough::{from_upper_word, upper_word};

/// The numbers in the row of a piece.
const WIDTH: usize = 18;

/// From here on erf rounds to 1, and erfc(-x) to 2.
const SATURATED: f64 = 5.9375;

pub(super) fn erf(x: Float) -> Paths {
    let (a, holds) = (x.abs(), is_sized(x, two_to(-800), SATURATED));
    let [high, low, size] = only_where(holds, || {
        let (index, h) = eighths(a);
        let (Pair { high, low }, doubt) = piece("erf_pieces", &ERF_PIECES, index, h);
        [high, low, high * doubt]
    });
    let accurate = move || {
        let ((a, n), last) = (lifted(magnitude(x)), Int::new(Type::U32, (SATURATED * 8.0) as u32));
        Accurate::new(from_node("erf_nodes", &ERF_NODES, a, last), n)
    };
    let special = move || {
        (!(a.gt(0.0) & a.lt(SATURATED)), unless_nan(a, a.gt(0.0).select(a.literal(1.0), 0.0)))
    };
    Paths::new(holds, Estimate::new(Pair::new(high, low), size, 1.0), special, accurate).odd_in(x)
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
        let j = eighths(a).0;
        let value = from_node("erfc_nodes", &ERFC_NODES, a, j);
        let n = -((j * j * ERFC_LIFT[0] as u32) >> 16).signed();
        let reflected = -value.scaled(power_of_two(n.max(-200))) + 2.0;
        Accurate::new(Wide::select(is_negative, reflected, value), (!is_negative).select(n, 0))
    };
    let special = move || {
        let limit = is_negative.select(a.literal(2.0), 0.0);
        (!(x.gt(-SATURATED) & x.lt(27.3)), unless_nan(x, limit))
    };
    Paths::new(x.gt(-SATURATED) & x.lt(26.5), estimate, special, accurate)
        .or_else(move || (Bool::new(true), [estimate]))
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

/// f(a) within 2^-143, where f' is a multiple of y = e^(-x²), from both at the nearest eighth c.
///
/// The derivatives obey yₙ₊₁ = -2c·yₙ - 2n·yₙ₋₁, and f(c + h) - f(c) is h·f'(c)·Σ hⁿ·yₙ/(y·(n + 1)!).
/// Clenshaw's method sums that from the last term. Its terms may be e^(2ch) times their sum, which is
/// at most 31, and as much may cancel against f(c). It takes enough for every c up to `reach`/8.
fn from_node(name: &str, rows: &[f64], a: Float, reach: Int) -> Wide {
    let (j, h) = eighths(a);
    let (long, all) = (((reach * 3) >> 5) + 12, (reach >> 3) + 33);
    let twice = j.to_float(F64, Nearest).exact_mul(0.25);
    let (sum, later) = sums::<2>(twice, h, long..all, (0.0.into(), 0.0.into()));
    let (sum, _) = sums::<3>(twice, h, j.literal(0)..long, (Wide::of(&sum.0), Wide::of(&later.0)));
    let number = |place: u32| Wide::read(name, rows.chunks(3), j * 2 + place);
    sum * h * number(1) + number(0)
}

/// bₙ and bₙ₊₁ at the start of the range from those at its end, where
/// bₙ = 1/(n + 1)! - h·(2c·bₙ₊₁ + 2(n + 1)·h·bₙ₊₂).
fn sums<const N: usize>(
    twice_node: Float,
    h: Float,
    range: Range<Int>,
    last: (Wide<N>, Wide<N>),
) -> (Wide<N>, Wide<N>) {
    let goes_on = |(next, _): (Int, _)| next.gt(range.start);
    let step = |(next, (sum, later)): (Int, (Wide<N>, Wide<N>))| {
        let inner = sum.mul_add(twice_node.into(), later * h * (next * 2).to_float(F64, Nearest));
        let term = Wide::read("inverse_factorials", INVERSE_FACTORIALS.chunks(3), next - 1);
        (next - 1, ((inner * -h).plus(term), sum))
    };
    repeat_while((range.end, last), goes_on, step).1
}
