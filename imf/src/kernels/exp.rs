//! e^x as a number near 1 and a power of two.

use imf_ir::build::{Float, Int};
use imf_ir::{Format, Type};

use super::rough::{from_upper_word, upper_fraction_bits, upper_word, with_upper_word};
use super::{ByFormat, Pair};
use crate::fitted::exp::{
    EXP_F32, EXP_F64, FINE_EXP_F32, FINE_EXP_F64, LN_2, LN_2_F32, LN_2_F64, LOG2_E,
};

/// A whole number in both types.
#[derive(Clone, Copy)]
pub(crate) struct Whole {
    pub float: Float,
    /// Its sum with the [`shifter`].
    shifted: Float,
}

impl Whole {
    /// The one nearest to x·factor, with the factor rounded, if that is below 2^22 in magnitude.
    pub fn nearest(x: Float, factor: f64) -> Self {
        let shift = shifter(x.format());
        let sum = x.mul_add(Float::nearest(x.format(), factor), shift);
        Self { float: sum - shift, shifted: sum }
    }

    /// An `S32` that is right in its low 22 bits, which are all that an exponent field takes.
    fn low_bits(self) -> Int {
        self.shifted.bits().cast(Type::S32)
    }

    /// As an `S32`.
    pub fn int(self) -> Int {
        self.low_bits() - shifter(self.float.format()).bits().cast(Type::S32)
    }

    /// x·2^self, where both it and x are normal.
    pub fn scale(self, x: Float) -> Float {
        scale_normal(x, self.low_bits())
    }

    /// x·2^-self, likewise.
    pub fn unscale(self, x: Float) -> Float {
        scale_normal(x, -self.low_bits())
    }
}

/// A sum with this has its last bit worth 1.
fn shifter(format: Format) -> Float {
    Float::new(format, 1.5 * 2f64.powi(format.fraction_bits()))
}

/// `fraction`·2^`exponent`, with the fraction within [0.7, 1.42] and the exponent an `S32`.
#[derive(Clone, Copy)]
pub(crate) struct Exponential<T> {
    pub fraction: T,
    pub exponent: Int,
}

/// x = k·ln 2 + r, with |r| ≤ ln 2/2: k, and the high word of r, which is exact.
pub(crate) fn reduce(x: Float) -> (Whole, Float) {
    let k = Whole::nearest(x, LOG2_E[0]);
    (k, k.float.mul_add(-Pair::constant(x.format(), LN_2).high, x))
}

/// What [`reduce`] leaves out of r, for each unit of k.
pub(crate) fn reduction_rest(format: Format) -> Float {
    -Pair::constant(format, LN_2).low
}

/// e^x as m·2^k, within 0.91 ULP, for a k of up to 8 or 11 bits.
pub(crate) fn plain_exp(x: Float) -> (Float, Whole) {
    let (k, [short, rest]) = (Whole::nearest(x, LOG2_E[0]), x.pick(LN_2_F32, LN_2_F64));
    // With ln 2 as a product, the step that takes the shifter away does half of the reduction.
    let r = k.shifted.mul_add(short, shifter(x.format()).exact_mul(-short)).mul_add(-rest, x);
    (r.polynomial(&[&[1.0, 1.0], x.pick_list(&EXP_F32, &EXP_F64)].concat()), k)
}

/// e^x within 0.1 u + `x.low`²/2, relative, for |x| up to a few thousand. The fraction's low word
/// is about as large as that of x.
pub(crate) fn fine_exp(x: impl Into<Pair>) -> Exponential<Pair> {
    let x: Pair = x.into();
    let (k, r) = reduce(x.high);
    let rest = k.float.mul_add(reduction_rest(r.format()), x.low);
    let tail = r.pick_list(&FINE_EXP_F32, &FINE_EXP_F64);
    let Pair { high, low } = Pair::polynomial(r, &[1.0, 0.0, 1.0, 0.0], tail);
    Exponential { fraction: Pair::new(high, high.mul_add(rest, low)), exponent: k.int() }
}

/// e^x = 2^k·(1 + `linear` + `rest`), where the linear term is exact and the rest below 0.07.
#[derive(Clone, Copy)]
pub(crate) struct Series {
    pub k: Whole,
    pub linear: Float,
    pub rest: Float,
}

impl Series {
    /// By e^r = 1 + r + r²·`tail`(r).
    pub fn of(x: Pair, tail: &[f64]) -> Self {
        let (k, linear) = reduce(x.high);
        let low = k.float.mul_add(reduction_rest(linear.format()), x.low);
        let r = linear + low;
        Self { k, linear, rest: (r * r).mul_add(r.polynomial(tail), low) }
    }

    /// The same with no rounding of r, for a k no larger than the format has bits. The low word of
    /// k·ln 2 is so small in `F32` that its product with r is left out, at a cost of 0.25 ULP.
    pub fn of_moderate(x: Float, tail: &[f64]) -> Self {
        let (k, linear) = reduce(x);
        let (low, tail) = (k.float * reduction_rest(x.format()), linear.polynomial(tail));
        let low = x.pick(low, low * linear.mul_add(linear.mul_add(tail, 1.0), 1.0));
        Self { k, linear, rest: (linear * linear).mul_add(tail, low) }
    }

    /// 1 + `linear` + `rest`.
    pub fn fraction(self) -> Pair {
        Pair::ordered_sum(self.linear.literal(1.0), self.linear).plus_low(self.rest)
    }
}

/// 2^n, for the exponent of a normal number.
pub(crate) fn power_of_two(format: Format, n: Int) -> Float {
    let shift = upper_fraction_bits(format);
    from_upper_word(n.unsigned() * (1 << shift) + (format.max_exponent() << shift), format)
}

/// x·2^n, where both it and x are normal.
pub(crate) fn scale_normal(x: Float, n: Int) -> Float {
    with_upper_word(x, upper_word(x) + (n.unsigned() << upper_fraction_bits(x.format())))
}

/// x·2^n for any n, rounded once into the subnormals or to infinity, for |x| within 2^±40. Zeros,
/// infinities and NaNs stay what they are.
pub(crate) fn scale(x: Float, n: Int) -> Float {
    let format = x.format();
    let limit = -2 * format.min_exponent();
    let n = n.max(-limit).min(limit);
    let half = n >> 1;
    x * power_of_two(format, half) * power_of_two(format, n - half)
}
