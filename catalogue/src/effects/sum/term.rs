//! A float, or a product of two, as an integer at a position.

use imf_ir::build::{Bool, Float, Handle, Int};
use imf_ir::{Op, Type};

use super::accumulator::{Counter, DIGIT_BITS, DIGIT_MASK};
use super::least_position;

/// ±(high·2^64 + low)·2^position, in units of a sum's lowest bit, if it is finite.
pub(super) struct Term {
    pub is_negative: Bool,
    pub low: Int,
    pub high: Int,
    /// The most bits that the integer can have.
    pub width: u32,
    pub position: Int,
    pub is_finite: Bool,
    is_nan: Bool,
}

impl Term {
    /// The unrounded product of one or two floats.
    pub fn product(factors: &[Float]) -> Self {
        let x = Self::decoded(factors[0]);
        let Some(y) = factors.get(1).copied().map(Self::decoded) else {
            return Self { position: x.position + least_position(factors[0].format()), ..x };
        };
        let (width, is_finite) = (x.width + y.width, x.is_finite & y.is_finite);
        Self {
            is_negative: x.is_negative ^ y.is_negative,
            low: x.low * y.low,
            high: if width > 64 { x.low.binary(Op::MulHigh, y.low) } else { x.high },
            width,
            position: x.position + y.position,
            is_finite,
            is_nan: x.is_nan | y.is_nan | !is_finite & (x.is_zero() | y.is_zero()),
        }
    }

    /// One whose magnitude is `low`.
    pub fn integer(is_negative: Bool, low: Int, position: Int) -> Self {
        let (is_finite, is_nan) = (Bool::new(true), Bool::new(false));
        Self { is_negative, low, high: low.literal(0), width: 64, position, is_finite, is_nan }
    }

    /// With its position counted from the least subnormal.
    fn decoded(x: Float) -> Self {
        let format = x.format();
        let (magnitude, fraction_bits) =
            (x.bits() & format.magnitude_mask(), format.fraction_bits());
        let position = (magnitude >> fraction_bits).cast(Type::U32).max(1) - 1;
        let low = (magnitude - (position.cast(magnitude.ty()) << fraction_bits)).cast(Type::U64);
        Self {
            is_negative: x.bits().signed().lt(0),
            low,
            high: low.literal(0),
            width: fraction_bits as u32 + 1,
            position,
            is_finite: magnitude.lt(format.infinity()),
            is_nan: magnitude.gt(format.infinity()),
        }
    }

    pub fn is_zero(&self) -> Bool {
        (self.low | self.high).eq(0)
    }

    /// The word that counts it, if it is zero or not finite.
    pub fn counter(&self) -> Int {
        let by_sign =
            |minus: Counter, plus: Counter| self.is_negative.select(minus.at(), plus.at());
        let infinite = by_sign(Counter::MinusInfinity, Counter::Infinity);
        let zero = by_sign(Counter::MinusZero, Counter::Other);
        self.is_finite.select(zero, self.is_nan.select(Counter::Nan.at(), infinite))
    }

    /// The first digit that it changes, and what it adds to each from there on: less than 2^23, and
    /// no less than -2^23. The first amount is above zero, so terms that cancel still leave a word
    /// that is not zero, which tells their sum from one of -0 alone.
    pub fn amounts(&self) -> (Int, Vec<Int>) {
        // The quotient by 22, up to 30,000.
        let first = (self.position * 2979) >> 16;
        let shift = self.position - first * DIGIT_BITS;
        let low = self.low << shift;
        let high = self.high << shift | self.low >> 1 >> (shift.literal(63) - shift);
        let count = (self.width + DIGIT_BITS - 2).div_ceil(DIGIT_BITS);
        let mut amounts = Vec::from_iter((0..count).map(|i| {
            let bits = match i * DIGIT_BITS {
                start @ 64.. => high >> (start - 64),
                start @ 44.. => low >> start | high << (64 - start),
                start => low >> start,
            };
            let bits = bits.cast(Type::S32);
            let digit = if i + 1 < count { bits & DIGIT_MASK } else { bits };
            self.is_negative.select(-digit, digit)
        }));
        let borrow = amounts[0].le(0).to_int(Type::S32);
        amounts[0] = amounts[0] + (borrow << DIGIT_BITS);
        amounts[1] = amounts[1] - borrow;
        (first, amounts)
    }
}
