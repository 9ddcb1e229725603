//! The products of f16, bf16 and tf32, on bits.
//!
//! A block's terms are cut toward zero, 25 bits below the largest exponent among them, and added as
//! integers. Every product of two factors is exact in f32, and no f32 subnormal decides a result.

use imf_ir::Format::{self, BF16, F16, F32};
use imf_ir::Rounding::{Nearest, Zero};
use imf_ir::build::{Bool, Float, Int};
use imf_ir::matrix::{Cell, Product};
use imf_ir::{NanTo, Target, Type};

use crate::rounding::{Exact, exponent_field, significand};

/// The bits of a term that are kept below the block's largest exponent.
const KEPT: i32 = 25;
/// The low bits of an f32 that no factor uses.
const SPARE: u32 = 0x1fff;
/// What is added to a factor's exponent. A zero has 0, so its products are below every floor.
const OFFSET: i32 = 1024;

/// A number as the tensor cores see it, where a subnormal has the least normal exponent.
#[derive(Clone, Copy)]
struct Term {
    /// The number, or its signed significand alone; an infinity or a NaN is itself.
    value: Float,
    /// An `S32`: the exponent plus an offset, or 0 for a zero.
    rank: Int,
}

/// With `is_whole`, which only f16 has the range for, the value keeps its exponent.
fn decoded(format: Format, bits: Int, is_whole: bool, offset: i32) -> Term {
    let magnitude = bits & format.magnitude_mask();
    let field = (magnitude >> format.fraction_bits()).signed();
    let exponent = field.max(1) - format.max_exponent();
    let power = (if is_whole { exponent } else { exponent.literal(0) }) + F32.max_exponent();
    let power = magnitude.lt(format.infinity()).select(power, 0xff).unsigned();
    let unit = (bits & format.sign_mask()) << (32 - format.bits()) | power << F32.fraction_bits();
    let fraction =
        (bits & format.fraction_mask()) << (F32.fraction_bits() - format.fraction_bits());
    let normal = (unit | fraction).as_float(F32);
    Term {
        value: field.eq(0).select(normal - unit.as_float(F32), normal),
        rank: magnitude.ne(0).select(exponent + offset, 0),
    }
}

/// A factor's element as one word, which a single shuffle moves: its value, and below that its rank.
pub(super) fn prepared(cell: Cell, bits: Int) -> Int {
    let Term { value, rank } = match cell {
        Cell::F16 => decoded(F16, bits, true, OFFSET),
        Cell::BF16 => decoded(BF16, bits, false, OFFSET),
        _ => decoded(F32, bits & !SPARE, false, OFFSET),
    };
    value.bits() | rank.unsigned()
}

/// a·b + c, for lines of [`prepared`] elements.
pub(super) fn dot(product: Product, a: &[Int], b: &[Int], c: Int, target: &dyn Target) -> Int {
    let products = Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| {
        let [x, y] = [a, b].map(|word| (word & !SPARE).as_float(F32));
        Term { value: x.exact_mul(y), rank: ((a & SPARE) + (b & SPARE)).signed() }
    }));
    let sum = |products: &[Term], c: Int, format: Format| {
        block(products, product.factors == Cell::F16, c, format, target)
    };
    match (product.factors, product.addend, product.result) {
        (Cell::Tf32, ..) => products.chunks(4).fold(c, |c, four| sum(four, c, F32)),
        (_, Cell::F16, Cell::F16) => sum(&products, c, F16),
        (_, Cell::F16, _) => sum(&products, decoded(F16, c, true, 0).value.bits(), F32),
        (_, _, Cell::F16) => to_half(sum(&products, c, F32)),
        _ => sum(&products, c, F32),
    }
}

/// The products plus c, which has the `format` of the result.
fn block(products: &[Term], are_whole: bool, c: Int, format: Format, target: &dyn Target) -> Int {
    let c = decoded(format, c, false, 2 * OFFSET);
    let floor = 2 * OFFSET + if format == F16 { -21 } else { -133 };
    let top = products.iter().fold(c.rank.max(floor), |top, term| top.max(term.rank));

    let power = |field: Int| (field << F32.fraction_bits()).as_float(F32);
    let cut = |value: Float, scale: Float| truncated(value * scale, target);
    let lift = top.literal(KEPT + F32.max_exponent()) - top;
    // A significand is below 4, so that a quarter of it is already cut to nothing.
    let aligned =
        |term: &Term| cut(term.value, power((term.rank + lift).max(F32.max_exponent() - 2)));
    // Where this scale is beyond f32, every product of f16 is zero.
    let shared = power((lift + 2 * OFFSET).min(2 * F32.max_exponent()));
    let terms =
        products.iter().map(|it| if are_whole { cut(it.value, shared) } else { aligned(it) });

    // The products fill 32 bits with their sign, and c adds one more.
    let (sum, addend) = (terms.fold(top.literal(0), |sum, term| sum + term), aligned(&c));
    let negative = sum.lt(-addend);
    let magnitude = negative.select(-(sum + addend), sum + addend).unsigned();
    let finite = rounded(negative, magnitude, top - (2 * OFFSET + KEPT), format);

    // The values are too small to overflow, so their plain sum shows the infinities and NaNs.
    let plain = products.iter().fold(c.value, |sum, term| sum + term.value);
    let infinity = plain.sign_bits() >> (32 - format.bits()) | format.infinity();
    let special =
        plain.magnitude_bits().eq(F32.infinity()).select(infinity, format.magnitude_mask());
    plain.magnitude_bits().lt(F32.infinity()).select(finite, special)
}

/// The whole part of an x below 2^31, as an `S32`. Intel's CPU runtime has no saturating conversion
/// for sub-groups of 32, so code that may reach Intel's compilers shifts the significand.
fn truncated(x: Float, target: &dyn Target) -> Int {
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
