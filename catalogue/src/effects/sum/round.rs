//! The float nearest to a sum, which is only read.

use imf_ir::Type;
use imf_ir::build::{Bool, Float, Int, Values, repeat, repeat_while};

use super::accumulator::{Accumulator, Counter, DIGIT_BITS, DIGIT_MASK, carried, index, word};
use super::least_position;

pub(super) fn result(s: Accumulator) -> Float {
    let (format, span) = (s.format, Span::of(s));
    // Two bits below the least subnormal decide every rounding.
    let start = span.length().max(62 + least_position(format) - 2) - 62;
    let leading = span.rounded_to_odd(start);

    let (up, down) = (s.has(Counter::Infinity), s.has(Counter::MinusInfinity));
    let is_minus_zero = s.has(Counter::MinusZero) & !s.has(Counter::Other) & span.is_empty();
    let is_negative = down | !up & (leading.lt(0) | is_minus_zero);
    let bits = |value: u64| Int::new(Type::U64, value);
    let magnitude = (up | down).select(bits(format.infinity()), nearest(s, leading, start));
    let signed = magnitude | is_negative.select(bits(format.sign_mask()), 0);
    (s.has(Counter::Nan) | up & down).select(bits(format.quiet_nan()), signed).as_float(format)
}

/// The bits of the float nearest to |leading|·2^start.
fn nearest(s: Accumulator, leading: Int, start: Int) -> Int {
    let (fraction_bits, least) = (s.format.fraction_bits() as u32, least_position(s.format));
    let magnitude = leading.lt(0).select(-leading, leading).unsigned();
    let length = start + 64 - magnitude.leading_zeros();
    let last = (length - (fraction_bits + 1)).max(least);
    let shift = last - start;
    let below_half = (magnitude.literal(1) << (shift - 1)) - 1;
    let significand = (magnitude + below_half + (magnitude >> shift & 1)) >> shift;
    (((last - least).cast(Type::U64) << fraction_bits) + significand).min(s.format.infinity())
}

/// The digits from the first to the last whose word is not zero.
struct Span {
    s: Accumulator,
    first: Int,
    last: Int,
}

impl Span {
    fn of(s: Accumulator) -> Self {
        let count = index(s.digits());
        // A GPU has the loads of a group under way together.
        let group = (1..16).rfind(|&size| s.digits().is_multiple_of(size)).expect("1 divides it");
        let (first, last) = repeat(index(s.digits() / group), (count, index(0)), |i, span| {
            let (start, words) = (i * group, s.digit(i * group));
            let bit = |k: u32| words.offset(k).load().int().ne(0).select(index(1 << k), 0);
            let used = (0..group).fold(index(0), |used, k| used | bit(k));
            let highest = |bits: Int| start + 31 - bits.leading_zeros();
            let first = used.ne(0).select(span.0.min(highest(used & -used)), span.0);
            (first, used.ne(0).select(highest(used), span.1))
        });
        Self { s, first, last }
    }

    fn is_empty(&self) -> Bool {
        self.first.gt(self.last)
    }

    /// The index after the sum's last digit: a word carries into two more.
    fn end(&self) -> Int {
        self.last + 3
    }

    /// Passes the position and value of each digit in two's complement to `step`. Gives its last
    /// state, and the bits that follow: 0 or -1.
    fn fold<T: Values>(&self, initial: T, step: impl FnOnce(T, Int, Int) -> T) -> (T, Int) {
        let next = |(i, carry, state): (Int, Int, T)| {
            let stored = i.le(self.last).select(self.s.digit(i.min(self.last)).load().int(), 0);
            let (digit, carry) = carried(&[stored], carry);
            (i + 1, carry, step(state, i * DIGIT_BITS, digit))
        };
        let start = (self.first, word(0), initial);
        let (_, sign, state) = repeat_while(start, |(i, ..)| i.lt(self.end()), next);
        (state, sign)
    }

    /// How many bits the sum has before all are its sign.
    fn length(&self) -> Int {
        let start = (index(0), self.first * DIGIT_BITS);
        let ((positive, negative), sign) = self.fold(start, |(positive, negative), at, digit| {
            let longer =
                |length, bits: Int| bits.ne(0).select(at + 32 - bits.leading_zeros(), length);
            let digit = digit.cast(Type::U32);
            (longer(positive, digit), longer(negative, digit ^ DIGIT_MASK))
        });
        sign.lt(0).select(negative, positive)
    }

    /// The sum over 2^start, rounded down, and made odd if it is no integer. It fits a word.
    fn rounded_to_odd(&self, start: Int) -> Int {
        let place = |kept: Int, at: Int, digit: Int| {
            let (left, right) = (at.max(start) - start, (start - at.min(start)).min(63));
            let part = digit >> right;
            kept | left.lt(64).select(part << left, 0) | (part << right).ne(digit).to_int(Type::S64)
        };
        let (kept, sign) = self.fold(word(0), place);
        place(kept, self.end() * DIGIT_BITS, sign)
    }
}
