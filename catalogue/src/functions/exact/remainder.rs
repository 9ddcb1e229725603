//! Exact remainders, by long division with many bits a digit.
//!
//! A digit is estimated from a reciprocal and corrected by the sign of an fma's residual, so no
//! result depends on the seed. Most quotients are a single digit.

use imf_ir::Format::{self, F32};
use imf_ir::build::{Float, Handle, Int, repeat_while, unless_rare};
use imf_ir::{Grade, Op, Seed, Type};
use imf_lower::unpack;

use crate::definition::Library;
use crate::kernels::exp::power_of_two;
use crate::kernels::rough::upper_word;

/// How many low bits of the quotient are kept: what OpenCL and SYCL ask of `remquo`.
const QUOTIENT_BITS: i32 = 7;

fn fmod(x: Float, y: Float) -> Float {
    divide(x.abs(), y.abs()).0.with_sign_of(x)
}

fn remquo(x: Float, y: Float, bits: i32) -> (Float, Int) {
    let (rest, quotient) = divide(x.abs(), y.abs());
    // Exact when it is the smaller of the two, and not rounded past `rest` otherwise.
    let shortfall = y.abs() - rest;
    let up = shortfall.lt(rest) | (shortfall.eq(rest) & (quotient & 1).ne(0));
    let remainder = (up.select(-shortfall, rest).bits() ^ x.sign_bits()).as_float(x.format());
    let low_bits = (up.select(quotient + 1, quotient) & ((1 << bits) - 1)).signed();
    (remainder, (upper_word(x) ^ upper_word(y)).signed().lt(0).select(-low_bits, low_bits))
}

/// a - n·b and a `U32` with the low [`QUOTIENT_BITS`] of n = ⌊a/b⌋, for a and b without sign. If
/// there is no such n, a quiet NaN and 0.
fn divide(a: Float, b: Float) -> (Float, Int) {
    let format = a.format();
    let digit = Digit::estimate(a, b, reciprocal(b));
    // The reciprocal of a large b may be flushed to zero. That of a tiny b is right or not finite.
    let limit = shifter(format) + 2f64.powi(digit_bits(format));
    let is_single = digit.shifted.lt(limit) & b.lt(2f64.powi(format.max_exponent() - 2));
    unless_rare(is_single, || digit.corrected(), || divide_long(a, b))
}

/// The same for any a and b: digit by digit on the significands.
fn divide_long(a: Float, b: Float) -> (Float, Int) {
    let format = a.format();
    let ((dividend, a_exponent), (divisor, b_exponent)) = (unpack(a, -1), unpack(b, 0));
    let is_defined = a.is_finite() & b.gt(0.0);
    let has_digits = is_defined & a.ge(b);
    let inverse = reciprocal(divisor);
    let start = (dividend, Int::new(Type::U32, 0), has_digits.select(a_exponent - b_exponent, 0));
    let (rest, quotient, _) = repeat_while(
        start,
        |(.., gap)| gap.gt(0),
        |(rest, quotient, gap)| {
            let step = gap.min(digit_bits(format));
            let raised = rest.exact_mul(power_of_two(format, step));
            let (rest, digit) = Digit::estimate(raised, divisor, inverse).corrected();
            (rest, (quotient << step.min(QUOTIENT_BITS)) + digit, gap - step)
        },
    );
    let half = b_exponent >> 1;
    let scaled = [half, b_exponent - half].map(|exponent| power_of_two(format, exponent));
    let rest = rest.exact_mul(scaled[0]).exact_mul(scaled[1]);
    (has_digits.select(rest, is_defined.select(a, f64::NAN)), quotient)
}

/// 1/b within a relative 2^-(`digit_bits` + 2).
fn reciprocal(b: Float) -> Float {
    if b.format() == F32 {
        return b.unary(Op::Seed(Seed::Reciprocal, Grade::Coarse));
    }
    // 1/b = seed·(1 + e + e² + …), with |e| ≤ 2^-18.
    let seed = b.unary(Op::Seed(Seed::Reciprocal, Grade::HighWord));
    let e = (-b).mul_add(seed, 1.0);
    seed.mul_add(e.mul_add(e, e), seed)
}

fn digit_bits(format: Format) -> i32 {
    if format == F32 { 19 } else { 49 }
}

/// Adding this rounds a digit to a whole number, and leaves it in the low bits of the sum.
fn shifter(format: Format) -> f64 {
    2f64.powi(format.fraction_bits())
}

/// ⌊a/b⌋ or one more, if that is at most 2^`digit_bits`.
#[derive(Clone, Copy)]
struct Digit {
    a: Float,
    b: Float,
    /// The digit plus the [`shifter`].
    shifted: Float,
}

impl Digit {
    fn estimate(a: Float, b: Float, inverse: Float) -> Self {
        Self { a, b, shifted: a.mul_add(inverse, shifter(a.format())) }
    }

    /// a - n·b, which is always a float, and the low 32 bits of the encoding of shifter + n, for
    /// n = ⌊a/b⌋. The residual of a digit that is too high may be rounded, but keeps its sign.
    fn corrected(self) -> (Float, Int) {
        let residual = |digit: Float| (-digit).mul_add(self.b, self.a);
        let digit = self.shifted - shifter(self.a.format());
        let too_high = residual(digit).lt(0.0);
        let low_bits = self.shifted.bits().cast(Type::U32);
        (residual(too_high.select(digit - 1.0, digit)), too_high.select(low_bits - 1, low_bits))
    }
}

pub(super) fn define(library: &mut Library) {
    library.define("fmod", "x - n*y, with n = x/y rounded toward zero", fmod);
    let summary = "x - n*y, with n = x/y rounded to nearest, ties to even";
    library.define("remainder", summary, |x, y| remquo(x, y, 0).0);
    for (stem, count, bits) in [("remquo", "three", 3), ("remquo7", "seven", QUOTIENT_BITS)] {
        let summary = format!("{summary}; and n's low {count} bits, with its sign");
        library.define(stem, &summary, move |x, y| remquo(x, y, bits));
    }
}
