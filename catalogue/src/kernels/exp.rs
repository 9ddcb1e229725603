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

    /// The product with a factor so short that it is exact, in the step that takes the shifter away.
    pub fn times(self, short: f64) -> Float {
        self.shifted.mul_add(short, shifter(self.float.format()).exact_mul(-short))
    }

    /// An `S32` that is right in its low 22 bits, which are all that an exponent field takes.
    pub fn low_bits(self) -> Int {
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

/// `fraction`·2^`exponent`, with the fraction within [0.7, 2] and the exponent an `S32`.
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

/// x = k·ln 2 + r as in [`reduce`], but with all of r rounded to one word, for a k of up to 8 or 11
/// bits. With ln 2 as a product, that takes two steps.
pub(crate) fn reduce_to_word(x: Float) -> (Whole, Float) {
    let (k, [short, rest]) = (Whole::nearest(x, LOG2_E[0]), x.pick(LN_2_F32, LN_2_F64));
    (k, k.times(short).mul_add(-rest, x))
}

/// e^x as m·2^k, within 0.91 ULP, for such a k.
pub(crate) fn plain_exp(x: Float) -> (Float, Whole) {
    let (k, r) = reduce_to_word(x);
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
