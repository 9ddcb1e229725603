//! Reduction of an angle by multiples of π/2, over the whole range.

use std::f64::consts::FRAC_2_PI;
use std::sync::Arc;

use imf_ir::Rounding::Nearest;
use imf_ir::build::{Any, Bool, Float, Handle, Int, Values, lookup, unless_rare};
use imf_ir::{Format, Op, Table, Type};

use super::rough::{flipped, is_within};
use super::{ByFormat, Pair};
use crate::fitted::reduce::{HALF_PI_F32, HALF_PI_F64, TWO_OVER_PI};

/// The angle `quadrant`·π/2 + `rest`, or a NaN in `rest`.
#[derive(Clone, Copy)]
pub(crate) struct Reduced {
    /// A `U32`, of which only the low two bits count.
    pub quadrant: Int,
    /// Within ±0.797 in `F32` and ±0.7855 in `F64`. Its low word is at most about a ULP of the high
    /// one or, next to a far multiple of π/2, u/100.
    pub rest: Pair,
}

impl Reduced {
    /// The angle x. That of -x is its exact negative, also at zero.
    pub fn of(x: Float) -> Self {
        let far = || {
            let Self { quadrant, rest } = payne_hanek(x.abs(), false);
            let rest = Pair::new(flipped(rest.high, x.bits()), flipped(rest.low, x.bits()));
            Self { quadrant: x.is_sign_negative().select(-quadrant, quadrant), rest }
        };
        // The low word is found negated, and a negation is free only after the paths have joined.
        let negated_low =
            |angle: Self| Self { rest: Pair::new(angle.rest.high, -angle.rest.low), ..angle };
        let near = || negated_low(cody_waite(x, false));
        negated_low(unless_rare(is_near(x), near, || negated_low(far())))
    }

    /// The angle |x| - π/4, for |x| ≥ 1/2.
    pub fn of_magnitude_less_quarter_pi(x: Float) -> Self {
        unless_rare(is_near(x), || cody_waite(x.abs(), true), || payne_hanek(x.abs(), true))
    }

    /// The angle π·x, for any x. Only the product with π is rounded.
    pub fn of_half_turns(x: Float) -> Self {
        let (quadrant, rest) = split_half_turns(x);
        Self { quadrant, rest: half_pi(x.format()).scaled(2.0) * rest }
    }

    /// The angle that is `quadrants`·π/2 further.
    pub fn turned(self, quadrants: i32) -> Self {
        Self { quadrant: self.quadrant + quadrants, ..self }
    }

    /// Whether the quadrant is odd, so that sine and cosine trade places.
    pub fn is_odd(self) -> Bool {
        (self.quadrant & 1).ne(0)
    }
}

impl Values for Reduced {
    fn to_vec(&self) -> Vec<Any> {
        (self.quadrant, self.rest).to_vec()
    }

    fn refill(&self, source: &mut dyn Iterator<Item = Any>) -> Self {
        let (quadrant, rest) = (self.quadrant, self.rest).refill(source);
        Self { quadrant, rest }
    }
}

/// Whether three words of π/2 are enough for x.
fn is_near(x: Float) -> Bool {
    is_within(x, 2f64.powi(x.pick(17, 31)))
}

/// x = n/2 + r with |r| ≤ 1/4, exactly and for any x: the low bits of n, and r.
pub(crate) fn split_half_turns(x: Float) -> (Int, Float) {
    let within_turn = (x * 0.5).unary(Op::RoundToIntegral(Nearest)).mul_add(-2.0, x);
    let (quadrant, count) = nearest_whole(within_turn, x.literal(2.0));
    (quadrant, count.mul_add(-0.5, within_turn))
}

/// π/2.
pub(crate) fn half_pi(format: Format) -> Pair {
    let [high, low, _] = format.pick(HALF_PI_F32, HALF_PI_F64);
    Pair::new(Float::new(format, high), Float::new(format, low))
}

/// The whole number nearest to a·b: its low bits as a `U32`, and as a float.
fn nearest_whole(a: Float, b: Float) -> (Int, Float) {
    let shift = 1.5 * 2f64.powi(a.format().fraction_bits());
    let shifted = a.mul_add(b, shift);
    (shifted.bits().cast(Type::U32), shifted - shift)
}

/// x - k·π/2 with π/2 in three words, where k is a whole number or, less π/4, a half more.
fn cody_waite(x: Float, less_quarter_pi: bool) -> Reduced {
    let [first, second, third] = x.pick(HALF_PI_F32, HALF_PI_F64);
    let two_over_pi = Float::nearest(x.format(), FRAC_2_PI);
    let (quadrant, k) = if less_quarter_pi {
        let (quadrant, whole) = nearest_whole(x.mul_add(two_over_pi, -0.5), x.literal(1.0));
        (quadrant, whole + 0.5)
    } else {
        nearest_whole(x, two_over_pi)
    };
    // Unless k is 0 this is a multiple of u below 1. So it is exact, and so is `rough - high`.
    let rough = k.mul_add(-first, x);
    // The signs are so arranged that both words of -0 are -0.
    let high = rough - k.mul_add(second, 0.0);
    let low = -k.mul_add(third, k.mul_add(second, high - rough));
    Reduced { quadrant, rest: Pair::new(high, low) }
}

/// x·2/π modulo 4 in fixed point, in two words as wide as x. No float is nearer to a multiple of
/// π/2 than 2^-30 or 2^-61, so more than a word is left after any cancellation.
fn payne_hanek(x: Float, less_quarter_pi: bool) -> Reduced {
    let format = x.format();
    let width = format.bits();
    let significand = x.bits() & format.fraction_mask() | (format.fraction_mask() + 1);
    let [first, second, third] = bits_that_matter(x);
    let high_product = |word: Int| significand.binary(Op::MulHigh, word);
    let lower = significand * second + high_product(third);
    let carry = lower.lt(high_product(third)).to_int(lower.ty());
    let upper = significand * first + high_product(second) + carry;

    let half_quadrant = 1u64 << (width - 3);
    let upper = if less_quarter_pi { upper } else { upper + half_quadrant };
    let fraction = ((upper & (2 * half_quadrant - 1)) - half_quadrant).signed();
    // Three pieces, each exact as a float.
    let (quarter, half) = (width / 4, width / 2);
    let low_bits = |word: Int, count: u32| word.unsigned() & ((1u64 << count) - 1);
    let piece = |bits: Int, place: u32| {
        let unit = 2f64.powi(place as i32 + 2 - 2 * width as i32);
        bits.signed().to_float(format, Nearest).exact_mul(unit)
    };
    let leading = piece(fraction >> quarter, width + quarter);
    let middle = piece(low_bits(fraction, quarter) << half | lower >> half, half);
    let quadrants = Pair::ordered_sum(leading, middle).plus_low(piece(low_bits(lower, half), 0));
    let Pair { high, low } = quadrants * half_pi(format);
    // An infinity or a NaN leaves a NaN.
    let rest = Pair::ordered_sum(x.mul_add(0.0, high), low);
    Reduced { quadrant: (upper >> (width - 2)).cast(Type::U32), rest }
}

/// Three words of 2/π, from the first bit whose product with x is no multiple of 4.
fn bits_that_matter(x: Float) -> [Int; 3] {
    let format = x.format();
    let width = format.bits();
    let digits = TWO_OVER_PI.map(|digit| digit as u64);
    let words = digits.chunks(width as usize / 32).map(|d| d.iter().fold(0, |a, b| a << 32 | b));
    // One word of zeros stands before the point.
    let entries = [0].into_iter().chain(words).take(x.pick(8, 20)).collect();
    let name = format!("two_over_pi_{width}");
    let table = Arc::new(Table { name, element: format.unsigned().into(), entries });

    let exponent = (x.magnitude_bits() >> format.fraction_bits()).cast(Type::U32);
    let start = exponent - (format.max_exponent() + format.fraction_bits() + 2 - width as i32);
    let word = |i: u32| lookup(&table, (start >> width.ilog2()) + i).int();
    let words = [0, 1, 2, 3].map(word);
    [0, 1, 2].map(|i| words[i] << start | (words[i + 1] >> 1) >> !start)
}
