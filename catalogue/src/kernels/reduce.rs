//! Reduction of an angle by multiples of π/2, or of a part of it, over the whole range.

use std::f64::consts::FRAC_2_PI;
use std::sync::Arc;

use imf_ir::Rounding::Nearest;
use imf_ir::build::{Any, Bool, Float, Handle, Int, Values, branch, lookup, shortcut, unless_rare};
use imf_ir::{Format, Op, Table, Type};

use super::rough::is_within;
use super::{ByFormat, Pair};
use crate::fitted::reduce::{HALF_PI_F32, HALF_PI_F64, TWO_OVER_PI};

/// The angle `quadrant`·π/2 + `rest`, or a NaN in `rest`.
#[derive(Clone, Copy)]
pub(crate) struct Reduced {
    /// A `U32`, of which only the low two bits count.
    pub quadrant: Int,
    /// Within ±0.828 in `F32` and ±0.7855 in `F64`. Its low word is at most about a ULP of the high
    /// one or, next to a far multiple of π/2, u/100.
    pub rest: Pair,
}

impl Reduced {
    /// The angle x. That of -x is its exact negative, also at zero.
    pub fn of(x: Float) -> Self {
        // The low word is found negated, and a negation is free only after the paths have joined.
        let negated_low = |(k, rest): (Int, Pair)| (k, Pair::new(rest.high, -rest.low));
        let near = || negated_low(cody_waite(x, 0, false));
        let far = || negated_low(with_sign_of(x, payne_hanek(x.abs(), 0, false)));
        let (quadrant, rest) = negated_low(unless_rare(is_near(x), near, far));
        Self { quadrant, rest }
    }

    /// The angle |x| - π/4, for |x| ≥ 1/2.
    pub fn of_magnitude_less_quarter_pi(x: Float) -> Self {
        // The short way ends sooner here, so that the rest stays within ±0.797 in `F32`.
        let (a, limit) = (x.abs(), 2f64.powi(x.pick(17, 31)));
        let [near, far] = [cody_waite, payne_hanek].map(|way| move || way(a, 0, true));
        let (quadrant, rest) = unless_rare(is_within(x, limit), near, far);
        Self { quadrant, rest }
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

/// |x| = k·step + rest in `F64`, for a step of π/32: the low bits of k as a `U32`, the rest within
/// 2^-57 of itself, and its rounded value and square. The low word is at most that square, or as
/// small as that of a [`Reduced::rest`].
pub(super) fn in_steps(x: Float) -> (Int, Pair, (Float, Float)) {
    const HALVINGS: u32 = 4;
    let with_powers =
        |(count, rest): (Int, Pair)| (count, rest, (rest.round(), rest.round() * rest.round()));
    let ([first, second, _], inverse) = step(x.format(), HALVINGS);
    let (count, k) = nearest_whole(x.abs(), inverse);
    let rest = Pair::new(k.mul_add(-first, x.abs()), k.mul_add(-second, 0.0));
    let quick @ (.., (_, square)) = with_powers((count, rest));
    // It shares no value with the quick way, not even |x|, which that way would then have to keep.
    let careful = || {
        let near = || with_sign_of(x, cody_waite(x, HALVINGS, false));
        let a = x.magnitude_bits().as_float(x.format());
        with_powers(branch(is_near(a), near, || payne_hanek(a, HALVINGS, false)))
    };
    // Two words of the step are enough unless they nearly cancel.
    unless_rare(is_near(x) & rest.low.abs().le(square), || quick, careful)
}

/// Three words of a step of π/2 halved so many times, and its reciprocal.
fn step(format: Format, halvings: u32) -> ([f64; 3], Float) {
    let steps = f64::from(1 << halvings);
    let words = format.pick(HALF_PI_F32, HALF_PI_F64).map(|word| word / steps);
    (words, Float::nearest(format, FRAC_2_PI * steps))
}

/// The count and the rest of x from those of its magnitude, or the reverse.
fn with_sign_of(x: Float, (count, rest): (Int, Pair)) -> (Int, Pair) {
    (x.is_sign_negative().select(-count, count), rest.scaled(x.literal(1.0).with_sign_of(x)))
}

/// Whether three words of π/2 are enough for x. In `F32` the rounded 2/π then moves the rest by
/// up to 0.042.
fn is_near(x: Float) -> Bool {
    is_within(x, 2f64.powi(x.pick(20, 31)))
}

/// x = n/2 + r with |r| ≤ 1/4, exactly and for any x: the low bits of n, and r.
pub(crate) fn split_half_turns(x: Float) -> (Int, Float) {
    split_small((x * 0.5).unary(Op::RoundToIntegral(Nearest)).mul_add(-2.0, x))
}

/// The same for |x|. In `F32` it needs no instruction that rounds, which some targets guard.
pub(crate) fn split_magnitude_in_half_turns(x: Float) -> (Int, Float) {
    if x.format() != Format::F32 {
        return split_half_turns(x.abs());
    }
    // From 2^24 on, where every float is even, this may leave a power of two. That splits as 0 does.
    let shift = 2f64.powi(x.format().fraction_bits());
    let a = x.abs();
    let of_any = || split_small((a.mul_add(0.5, shift) - shift).mul_add(-2.0, a));
    shortcut(a.lt(shift / 4.0), || split_small(a), of_any)
}

/// The same for an x below 2^21 in `F32`.
fn split_small(x: Float) -> (Int, Float) {
    let (quadrant, count) = nearest_whole(x, x.literal(2.0));
    (quadrant, count.mul_add(-0.5, x))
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

/// x - k·step with the step in three words, where k is a whole number or, less a half step, a half
/// more.
fn cody_waite(x: Float, halvings: u32, less_half_step: bool) -> (Int, Pair) {
    let ([first, second, third], inverse) = step(x.format(), halvings);
    let (count, k) = if less_half_step {
        let (count, whole) = nearest_whole(x.mul_add(inverse, -0.5), x.literal(1.0));
        (count, whole + 0.5)
    } else {
        nearest_whole(x, inverse)
    };
    // Unless k is 0 this is a multiple of u below 1, both halved as the step is. So it is exact, and
    // so is `rough - high`.
    let rough = k.mul_add(-first, x);
    // The signs are so arranged that both words of -0 are -0.
    let high = rough - k.mul_add(second, 0.0);
    let low = -k.mul_add(third, k.mul_add(second, high - rough));
    (count, Pair::new(high, low))
}

/// x·2/π modulo 4 in fixed point, in two words as wide as x. No float is nearer to a multiple of
/// π/2 than 2^-30 or 2^-61, so more than a word is left after any cancellation.
pub(super) fn payne_hanek(x: Float, halvings: u32, less_half_step: bool) -> (Int, Pair) {
    let format = x.format();
    let width = format.bits();
    let significand = x.bits() & format.fraction_mask() | (format.fraction_mask() + 1);
    let [first, second, third] = bits_that_matter(x);
    let high_product = |word: Int| significand.binary(Op::MulHigh, word);
    let lower = significand * second + high_product(third);
    let carry = lower.lt(high_product(third)).to_int(lower.ty());
    let upper = significand * first + high_product(second) + carry;

    let half_step = 1u64 << (width - 3 - halvings);
    let upper = if less_half_step { upper } else { upper + half_step };
    let fraction = ((upper & (2 * half_step - 1)) - half_step).signed();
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
    ((upper >> (width - 2 - halvings)).cast(Type::U32), rest)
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
