//! Pairs that cannot overflow or underflow, so that a formula is written once for the whole range.
//!
//! A formula is emitted twice. For [`Range::Moderate`] its numbers are plain pairs, and for
//! [`Range::Any`] each has an exponent beside it.

use std::ops::{Add, Div, Mul, Neg, Sub};

use imf_ir::build::{Bool, Float, Handle, Int};
use imf_ir::{Op, Type};

use super::is_infinite;
use crate::kernels::exp::{power_of_two, scale};
use crate::kernels::rough::{flipped, is_within, seeded_reciprocal};
use crate::kernels::{ByFormat, Pair};

/// The exponents that stand for a zero and an infinity. Formulas then give their limits.
const OF_ZERO: i32 = -(1 << 20);
const OF_INFINITY: i32 = 1 << 14;

/// What is known of a formula's arguments.
#[derive(Clone, Copy)]
pub(super) enum Range {
    /// See [`are_moderate`].
    Moderate,
    /// None is a NaN.
    Any,
}

/// Whether each is 0, or has a fourth power well within the range.
pub(super) fn are_moderate(values: &[Float]) -> Bool {
    values.iter().fold(Bool::new(true), |all, &x| {
        let limit = 2f64.powi(x.pick(30, 240));
        all & is_within(x, limit) & (!is_within(x, 1.0 / limit) | x.eq(0.0))
    })
}

impl Range {
    pub fn of(self, x: impl Into<Pair>) -> Wide {
        match self {
            Self::Moderate => Wide { value: x.into(), exponent: None },
            Self::Any => Wide::split(x.into()),
        }
    }
}

/// `value`·2^`exponent`. With an exponent, the value is 0 or within a few binades of 1.
#[derive(Clone, Copy)]
pub(super) struct Wide {
    pub value: Pair,
    pub exponent: Option<Int>,
}

impl Wide {
    fn split(x: Pair) -> Self {
        let (high, format) = (x.high, x.high.format());
        let (is_tiny, lift) = (high.abs().lt(format.min_normal()), format.fraction_bits());
        let normal = high.exact_mul(is_tiny.select(high.literal(2f64.powi(lift)), 1.0));
        let field = (normal.magnitude_bits() >> format.fraction_bits()).cast(Type::S32);
        let exponent = field - format.max_exponent() - is_tiny.select(field.literal(lift), 0);
        let kept = normal.bits() & (format.sign_mask() | format.fraction_mask());
        let fraction = (kept | high.literal(1.0).bits()).as_float(format);
        let low = if is_single(x) { x.low } else { scale(x.low, -exponent).unary(Op::Fence) };
        let exponent = is_infinite(high).select(field.literal(OF_INFINITY), exponent);
        Self {
            value: Pair::new(high.eq(0.0).select(high, fraction), low),
            exponent: Some(high.eq(0.0).select(field.literal(OF_ZERO), exponent)),
        }
    }

    /// The product with 2^n.
    pub fn times_two_to(self, n: Int) -> Self {
        match self.exponent {
            Some(exponent) => Self { exponent: Some(exponent + n), ..self },
            None => self.scaled(power_of_two(self.value.high.format(), n)),
        }
    }

    /// The product with a small power of two.
    pub fn scaled(self, power: Float) -> Self {
        self.each_word(|word| word.exact_mul(power))
    }

    pub fn abs(self) -> Self {
        self.each_word(|word| flipped(word, self.value.high.bits()))
    }

    pub fn square(self) -> Self {
        self * self
    }

    pub fn sqrt(self) -> Self {
        let Some(exponent) = self.exponent else { return self.with(self.value.sqrt()) };
        let odd = power_of_two(self.value.high.format(), exponent & 1);
        Self { value: self.scaled(odd).value.sqrt(), exponent: Some(exponent >> 1) }
    }

    pub fn select(condition: Bool, then: Self, otherwise: Self) -> Self {
        let exponent = then.exponent.zip(otherwise.exponent).map(|(a, b)| condition.select(a, b));
        Self { value: Pair::select(condition, then.value, otherwise.value), exponent }
    }

    /// The nearest float, or next to that among the subnormals. A zero keeps its sign.
    pub fn round(self) -> Float {
        let Pair { high, low } = self.value;
        let rounded = if is_single(self.value) { high } else { (high + low).with_sign_of(high) };
        self.exponent.map_or(rounded, |exponent| scale(rounded, exponent).unary(Op::Fence))
    }

    /// Floats in the ratio of two numbers. The larger is so large that any ratio which does not
    /// underflow has all its bits.
    pub fn in_ratio(a: Self, b: Self) -> (Float, Float) {
        let Some((m, n)) = a.exponent.zip(b.exponent) else { return (a.round(), b.round()) };
        let shift = m.literal(70) - m.max(n);
        (a.times_two_to(shift).round(), b.times_two_to(shift).round())
    }

    fn with(self, value: Pair) -> Self {
        Self { value, ..self }
    }

    fn each_word(self, change: impl Fn(Float) -> Float) -> Self {
        let Pair { high, low } = self.value;
        self.with(Pair::new(change(high), if is_single(self.value) { low } else { change(low) }))
    }

    /// The value beside an exponent that is no lower; a zero, if it is far beyond the low word.
    fn aligned(self, to: Option<Int>) -> Pair {
        let Some((own, to)) = self.exponent.zip(to) else { return self.value };
        let format = self.value.high.format();
        let counts = (to - own).lt(2 * format.fraction_bits() + 14);
        let power = counts.select(power_of_two(format, own - to), 0.0);
        self.each_word(|word| (word * power).unary(Op::Fence)).value
    }
}

/// Whether the low word is known to be 0, which saves operations.
fn is_single(x: Pair) -> bool {
    x.low.any().as_constant() == Some(0)
}

impl Neg for Wide {
    type Output = Self;

    fn neg(self) -> Self {
        self.each_word(Float::neg)
    }
}

/// For terms of one sign.
impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.zip(other.exponent).map(|(a, b)| a.max(b));
        let (a, b) = (self.aligned(exponent), other.aligned(exponent));
        let value = match (is_single(a), is_single(b)) {
            (true, true) => Pair::sum(a.high, b.high),
            (true, false) => b + a.high,
            (false, true) => a + b.high,
            (false, false) => a + b,
        };
        Self { value, exponent }
    }
}

/// For terms of any sign. A difference of two exact products is within 0.7 u, whatever cancels.
impl Sub for Wide {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let Self { value: sum, exponent } = self.add(-other);
        let Pair { high, low } = sum.normalized();
        let value = Pair::new(sum.low.eq(0.0).select(sum.high, high), low);
        exponent.map_or(self.with(value), |exponent| Self::split(value).times_two_to(exponent))
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.value, other.value);
        let value = match (is_single(a), is_single(b)) {
            (true, true) => Pair::product(a.high, b.high),
            (true, false) => b * a.high,
            (false, true) => a * b.high,
            (false, false) => a * b,
        };
        Self { value, exponent: self.exponent.zip(other.exponent).map(|(a, b)| a + b) }
    }
}

/// A moderate divisor must not be 0.
impl Div for Wide {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        let (a, Pair { high: b, low: rest }) = (self.value, divisor.value);
        let b = if divisor.exponent.is_some() { b.eq(0.0).select(b.literal(1.0), b) } else { b };
        let inverse = seeded_reciprocal(b);
        let high = (a.high * inverse).unary(Op::Fence);
        let residual = (-high).mul_add(rest, (-high).mul_add(b, a.high));
        let residual = if is_single(a) { residual } else { residual + a.low };
        let exponent = self.exponent.zip(divisor.exponent).map(|(a, b)| a - b);
        Self { value: Pair::new(high, (residual * inverse).unary(Op::Fence)), exponent }
    }
}
