//! Reciprocals and reciprocal roots to over half the precision, for one correction to finish.
//!
//! Most start from a guess made on the encoding. Unlike a hardware seed that is the same on every
//! device, so the final result need not be correctly rounded to be reproducible.

use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Handle, Int};
use imf_ir::{Format, Grade, Op, Seed, Type};

use super::ByFormat;
use crate::fitted::rough::{
    OFFSET, RCBRT_F32, RCBRT_F64, RCBRT_SHORT, RCBRT_SQUARED_F32, RCBRT_SQUARED_F64, RSQRT_LONG,
    RSQRT_SHORT,
};

/// 1/x within 2^-17 or 2^-34, for x of either sign with a reciprocal well within the normal range.
pub(crate) fn reciprocal(x: Float) -> Float {
    // This offset balances the guess's errors, at ±5.1%.
    let guess = guess(x, 1, 5.0 - 24f64.sqrt());
    (0..x.pick(2, 3)).fold(guess, |y, _| y.mul_add((-x).mul_add(y, 1.0), y))
}

/// [`reciprocal`], but in `F32` the nearest float, which one step reaches from every fine seed.
pub(crate) fn seeded_reciprocal(x: Float) -> Float {
    if x.format() != Format::F32 {
        return reciprocal(x);
    }
    let seed = x.unary(Op::Seed(Seed::Reciprocal, Grade::Fine));
    seed.mul_add((-x).mul_add(seed, 1.0), seed)
}

/// 1/x within 2^-22.9, for an `F64` well within the range of `F32`. It takes no f64 arithmetic.
pub(crate) fn narrowed_reciprocal(x: Float) -> Float {
    seeded_reciprocal(x.convert(Format::F32, Nearest)).widen(x.format())
}

/// √x and 1/√x, within 2^-15.8 or 2^-31.6, for a positive normal x. For 0 they are 0 and finite.
pub(crate) fn square_roots(x: Float) -> (Float, Float) {
    let roots = Roots::of(x);
    ((roots.root * roots.factor).unary(Op::Fence), roots.inverse * roots.factor)
}

/// `addend` + √x, with the root of [`square_roots`] not rounded.
pub(crate) fn plus_square_root(addend: Float, x: Float) -> Float {
    let roots = Roots::of(x);
    roots.root.mul_add(roots.factor, addend)
}

/// 1/√x within 2^-10.9 or 2^-15.7, and so short that its square is exact.
pub(crate) fn short_reciprocal_root(x: Float) -> Float {
    let roots = Roots::corrected_by(x, &RSQRT_SHORT);
    let inverse = roots.inverse * roots.factor;
    let dropped: u64 = (1 << x.pick(12, 32)) - 1;
    (inverse.bits() & !inverse.bits().literal(dropped)).as_float(x.format())
}

/// 1/∛x within 2^-14.7 or 2^-33, for a positive normal x.
pub(crate) fn reciprocal_cube_root(x: Float) -> Float {
    let y = guess(x, 3, OFFSET[0]);
    y * ((x * y) * (y * y)).polynomial(x.pick_list(&RCBRT_F32, &RCBRT_F64))
}

/// 1/∛x within 2^-16.8 for a positive normal `F64`, and so short that its cube is exact.
pub(crate) fn short_reciprocal_cube_root(x: Float) -> Float {
    let y = guess(x, 3, OFFSET[0]);
    let root = y * ((x * y) * (y * y)).polynomial(&RCBRT_SHORT);
    // It is rounded to 17 bits.
    from_upper_word((upper_word(root) + 8) & !15u32, x.format())
}

/// The square of [`reciprocal_cube_root`], within 2^-17.8 or 2^-31.8. For 0 it is finite.
pub(crate) fn reciprocal_cube_root_squared(x: Float) -> Float {
    let y = guess(x, 3, OFFSET[0]);
    (y * y) * ((x * y) * (y * y)).polynomial(x.pick_list(&RCBRT_SQUARED_F32, &RCBRT_SQUARED_F64))
}

/// Guesses of √x and 1/√x, and the factor that corrects both.
struct Roots {
    root: Float,
    inverse: Float,
    factor: Float,
}

impl Roots {
    fn of(x: Float) -> Self {
        Self::corrected_by(x, x.pick_list(&RSQRT_SHORT, &RSQRT_LONG))
    }

    fn corrected_by(x: Float, correction: &[f64]) -> Self {
        let inverse = guess(x, 2, OFFSET[0]);
        let root = x * inverse;
        Self { root, inverse, factor: (root * inverse).polynomial(correction) }
    }
}

/// The y with L(y) = -L(x)/n - offset, where L is the piecewise linear logarithm that the upper 32
/// bits of an encoding are.
fn guess(x: Float, n: u32, offset: f64) -> Float {
    let format = x.format();
    let word = upper_word(x);
    let share = match n {
        // A coarser third is good enough with few exponents, and a low product is quicker.
        3 if format == Format::F32 => (word >> 16) * (u32::from(u16::MAX) / 3),
        3 => word.binary(Op::MulHigh, u32::MAX / 3),
        _ => word >> n.ilog2(),
    };
    let unit = 2f64.powi(format.fraction_bits() + 32 - format.bits() as i32);
    let origin = f64::from(format.max_exponent()) * (1.0 + 1.0 / f64::from(n)) - offset;
    from_upper_word(word.literal((origin * unit) as u32) - share, format)
}

/// The upper 32 bits of an encoding.
pub(crate) fn upper_word(x: Float) -> Int {
    (x.bits() >> (x.format().bits() - 32)).cast(Type::U32)
}

/// The float whose encoding has these upper 32 bits, and zeros below.
pub(crate) fn from_upper_word(word: Int, format: Format) -> Float {
    (word.cast(format.unsigned()) << (format.bits() - 32)).as_float(format)
}

/// x with other upper 32 bits.
pub(crate) fn with_upper_word(x: Float, word: Int) -> Float {
    let lower = x.bits() & ((1u64 << (x.format().bits() - 32)) - 1);
    (from_upper_word(word, x.format()).bits() | lower).as_float(x.format())
}

/// x, negated if the sign bit of `word` is set.
pub(crate) fn flipped(x: Float, word: Int) -> Float {
    (x.bits() ^ word & x.format().sign_mask()).as_float(x.format())
}

/// How many of the upper 32 bits lie below the exponent field.
pub(crate) fn upper_fraction_bits(format: Format) -> i32 {
    format.fraction_bits() + 32 - format.bits() as i32
}

/// Whether |x| is below about `limit`. Upper words are ordered alike when read as `F32`.
pub(crate) fn is_within(x: Float, limit: f64) -> Bool {
    let [x, limit] = [x, Float::nearest(x.format(), limit)];
    upper_word(x).as_float(Format::F32).abs().lt(upper_word(limit).as_float(Format::F32))
}

/// Whether x is from 2^`low` on and below 2^`high`, and so no NaN.
pub(crate) fn is_in_binades(x: Float, low: i32, high: i32) -> Bool {
    let [low, high] =
        [low, high].map(|n| upper_word(Float::nearest(x.format(), f64::from(n).exp2())));
    (upper_word(x) - low).lt(high - low)
}
