//! The products of f16, bf16 and tf32, on bits.
//!
//! A block's terms are cut toward zero, 25 bits below the largest exponent among them, and added as
//! integers. Every product of two factors is exact in f32, and no f32 subnormal decides a result.

use imf_ir::Format::{self, BF16, F16, F32};
use imf_ir::Rounding::{Nearest, Zero};
use imf_ir::build::{Bool, Float, Int, unless_rare};
use imf_ir::matrix::{Cell, Product};
use imf_ir::{NanTo, Target, Type};

use super::half;
use crate::rounding::{Exact, exponent_field, significand};

/// The bits of a term that are kept below the block's largest exponent.
pub(super) const KEPT: i32 = 25;
/// The low bits of an f32 that no factor uses.
const SPARE: u32 = 0x1fff;
/// What is added to a factor's exponent. A zero has 0, so its products are below every floor.
const OFFSET: i32 = 1024;
/// The rank of an infinity or a NaN, which is above that of every finite product.
const SPECIAL: i32 = 3 * OFFSET;

/// A number as the tensor cores see it, where a subnormal has the least normal exponent.
#[derive(Clone, Copy)]
struct Term {
    /// The number, or its signed significand alone; an infinity or a NaN is itself.
    value: Float,
    /// An `S32`: 0 for a zero, and else what stands for the exponent.
    rank: Int,
}

/// With `is_whole`, which only f16 has the range for, the value keeps its exponent. `rank` is given
/// the exponent, and whether the number is finite.
fn decoded(format: Format, bits: Int, is_whole: bool, rank: impl Fn(Int, Bool) -> Int) -> Term {
    let magnitude = bits & format.magnitude_mask();
    let field = (magnitude >> format.fraction_bits()).signed();
    let (exponent, is_finite) =
        (field.max(1) - format.max_exponent(), magnitude.lt(format.infinity()));
    let power = (if is_whole { exponent } else { exponent.literal(0) }) + F32.max_exponent();
    let power = is_finite.select(power, 0xff).unsigned();
    let unit = (bits & format.sign_mask()) << (32 - format.bits()) | power << F32.fraction_bits();
    let fraction =
        (bits & format.fraction_mask()) << (F32.fraction_bits() - format.fraction_bits());
    let normal = (unit | fraction).as_float(F32);
    Term {
        value: field.eq(0).select(normal - unit.as_float(F32), normal),
        rank: magnitude.ne(0).select(rank(exponent, is_finite), 0),
    }
}

fn offset_by(offset: i32) -> impl Fn(Int, Bool) -> Int {
    move |exponent, is_finite| is_finite.select(exponent + offset, SPECIAL)
}

/// A factor's element as one word, which a single shuffle moves: its value, and below that its rank.
/// The rank of an f16 is the exponent field of 16^exponent, or of an infinity.
pub(super) fn prepared(cell: Cell, bits: Int) -> Int {
    let field =
        |exponent: Int, is_finite: Bool| is_finite.select(exponent * 4 + F32.max_exponent(), 0xff);
    let Term { value, rank } = match cell {
        Cell::F16 => decoded(F16, bits, true, field),
        Cell::BF16 => decoded(BF16, bits, false, offset_by(OFFSET)),
        _ => decoded(F32, bits & !SPARE, false, offset_by(OFFSET)),
    };
    value.bits() | rank.unsigned()
}

/// Such a word as two: the value, and the rank or, for an f16, its power of 16.
pub(super) fn opened(cell: Cell, word: Int) -> Vec<Int> {
    vec![word & !SPARE, if cell == Cell::F16 { power(word).bits() } else { word & SPARE }]
}

/// The power of two whose exponent field is the low bits of `field`.
pub(super) fn power(field: Int) -> Float {
    (field << F32.fraction_bits()).as_float(F32)
}

/// a·b + c, for lines of [`opened`] elements.
pub(super) fn dot(product: Product, a: &[Int], b: &[Int], c: Int, target: &dyn Target) -> Int {
    let pairs = Vec::from_iter(a.iter().copied().zip(b.iter().copied()));
    let sum = |pairs: &[(Int, Int)], c: Int, format: Format| match (product.factors, format) {
        (Cell::F16, F32) => half::single_block(pairs, c, target),
        (cell, _) => block(pairs, cell == Cell::F16, c, format, target),
    };
    match (product.factors, product.addend, product.result) {
        (Cell::Tf32, ..) => pairs.chunks(2 * 4).fold(c, |c, four| sum(four, c, F32)),
        (_, Cell::F16, Cell::F16) => sum(&pairs, c, F16),
        (_, Cell::F16, _) => sum(&pairs, decoded(F16, c, true, offset_by(0)).value.bits(), F32),
        (_, _, Cell::F16) => to_half(sum(&pairs, c, F32)),
        _ => sum(&pairs, c, F32),
    }
}

/// That of the highest product of f16.
fn highest_rank(powers: &[(Int, Int)]) -> Int {
    let field = half::highest_field(powers);
    let rank = field.lt(0xff).select((field + (8 * OFFSET - F32.max_exponent())) >> 2, SPECIAL);
    field.ne(0).select(rank, 0)
}

/// The products plus c, which has the `format` of the result. A term's rank is its exponent plus
/// twice [`OFFSET`].
fn block(
    pairs: &[(Int, Int)],
    are_whole: bool,
    c: Int,
    format: Format,
    target: &dyn Target,
) -> Int {
    let (factors, marks): (Vec<_>, Vec<_>) = pairs.chunks(2).map(|it| (it[0], it[1])).unzip();
    let ranks = match are_whole {
        true => vec![highest_rank(&marks)],
        false => marks.iter().map(|&(a, b)| (a + b).signed()).collect(),
    };
    let c = decoded(format, c, false, offset_by(2 * OFFSET));
    let floor = 2 * OFFSET + if format == F16 { -21 } else { -133 };
    let top = ranks.iter().copied().fold(c.rank.max(floor), Int::max);

    let finite = || {
        let cut = |value: Float, scale: Float| truncated(value * scale, target);
        let lift = top.literal(KEPT + F32.max_exponent()) - top;
        // A significand is below 4, so that a quarter of it is already cut to nothing.
        let scale = |rank: Int| power((rank + lift).max(F32.max_exponent() - 2));
        // Where this scale is beyond f32, every product of f16 is zero.
        let shared = power((lift + 2 * OFFSET).min(2 * F32.max_exponent()));
        let term = |(i, value): (usize, Float)| {
            cut(value, if are_whole { shared } else { scale(ranks[i]) })
        };
        let terms = products(&factors).enumerate().map(term);
        let (negative, magnitude) = added(terms, || cut(c.value, scale(c.rank)));
        rounded(negative, magnitude, top - (2 * OFFSET + KEPT), format)
    };
    unless_rare(top.lt(SPECIAL), finite, || infinite(&factors, c.value, format))
}

pub(super) fn products(factors: &[(Int, Int)]) -> impl Iterator<Item = Float> {
    factors.iter().map(|(a, b)| a.as_float(F32).exact_mul(b.as_float(F32)))
}

/// Whether the sum of the cut terms is negative, and its magnitude. The products fill 32 bits with
/// their sign, and c adds one more.
pub(super) fn added(products: impl Iterator<Item = Int>, c: impl FnOnce() -> Int) -> (Bool, Int) {
    let (sum, c) = (products.reduce(|sum, term| sum + term).expect("a product"), c());
    let negative = sum.lt(-c);
    (negative, negative.select(-(sum + c), sum + c).unsigned())
}

/// The result where a term is not finite. The others are too small to overflow, so the plain sum is
/// the infinity or a NaN.
pub(super) fn infinite(factors: &[(Int, Int)], c: Float, format: Format) -> Int {
    let plain = products(factors).fold(c, |sum, value| sum + value);
    let infinity = plain.sign_bits() >> (32 - format.bits()) | format.infinity();
    plain.magnitude_bits().eq(F32.infinity()).select(infinity, format.magnitude_mask())
}

/// The whole part of an x below 2^31, as an `S32`. Code that may reach Intel's compilers has no
/// saturating conversion, and shifts the significand.
pub(super) fn truncated(x: Float, target: &dyn Target) -> Int {
    if !target.simplifies() {
        return x.to_int(Type::S32, Zero, NanTo::Zero);
    }
    let shift = (-exponent_field(x) + (F32.max_exponent() + 30)).min(31);
    let magnitude = (significand(x) << (30 - F32.fraction_bits()) >> shift).signed();
    x.is_sign_negative().select(-magnitude, magnitude)
}

/// ±`magnitude`·2^`exponent`: to nearest in f16, and toward zero in f32. Both overflow to an infinity,
/// and neither gives -0.
fn rounded(negative: Bool, magnitude: Int, exponent: Int, format: Format) -> Int {
    let zeros = magnitude.leading_zeros();
    let (normal, exponent) = (magnitude << zeros, exponent + 31 - zeros.signed());
    let exact = |significand| Exact { negative: Bool::new(false), significand, top: 28, exponent };
    let bits = match format {
        F16 => exact(normal >> 3 | (normal & 7).min(1)).round(F16, Nearest).bits(),
        _ => {
            let cut = exact(normal >> 3).round(F32, Zero).bits();
            exponent.le(F32.max_exponent()).select(cut, F32.infinity())
        }
    };
    (magnitude.ne(0) & bits.ne(0)).select(negative.select(bits | format.sign_mask(), bits), 0)
}

/// An f32 rounded to nearest, with no value of the type f16, which a device may lack.
fn to_half(bits: Int) -> Int {
    let x = bits.as_float(F32);
    let exact = Exact {
        negative: x.is_sign_negative(),
        significand: significand(x),
        top: F32.fraction_bits(),
        exponent: exponent_field(x) - F32.max_exponent(),
    };
    x.magnitude_bits()
        .le(F32.infinity())
        .select(exact.round(F16, Nearest).bits(), F16.magnitude_mask())
}
