//! Double-word arithmetic.
//!
//! Nothing here renormalizes unless it says so: `low` may be a few ULP of `high`, or more after
//! cancellation, and errors grow with it. "Exact" assumes neither overflow nor underflow.

use std::ops::{Add, Div, Mul, Neg, Sub};

use imf_ir::Rounding::Nearest;
use imf_ir::build::{Any, Bool, Float, Handle, Operand, Values};
use imf_ir::{Format, Op};

use super::{ByFormat, rough};

/// The unevaluated sum `high + low`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub high: Float,
    pub low: Float,
}

impl Pair {
    pub fn new(high: Float, low: Float) -> Self {
        Self { high, low }
    }

    /// The pair nearest to the sum of two numbers, so that one `F64` pair serves both formats.
    pub fn constant(format: Format, [high, low]: [f64; 2]) -> Self {
        let leading = if format == Format::F32 { f64::from(high as f32) } else { high };
        Self::new(Float::new(format, leading), Float::nearest(format, high - leading + low))
    }

    /// a + b exactly, in 6 operations.
    pub fn sum(a: Float, b: impl Operand<Float>) -> Self {
        let b = b.like(a);
        let high = a + b;
        let b_taken = high - a;
        Self::new(high, (a - (high - b_taken)) + (b - b_taken))
    }

    /// large + small exactly, in 3 operations, if `large` is 0 or has no lower exponent.
    pub fn ordered_sum(large: Float, small: Float) -> Self {
        let high = large + small;
        Self::new(high, (large - high) + small)
    }

    /// a·b exactly, in 2 operations.
    pub fn product(a: Float, b: impl Operand<Float>) -> Self {
        let b = b.like(a);
        let high = (a * b).unary(Op::Fence);
        Self::new(high, a.mul_add(b, -high))
    }

    /// a·b + large, in 3 operations. It is good to u² if |a·b| ≤ |large|/2, or wherever else
    /// `large - high` is exact.
    pub fn ordered_mul_add(a: Float, b: impl Operand<Float>, large: impl Operand<Float>) -> Self {
        let (b, large) = (b.like(a), large.like(a));
        let high = a.mul_add(b, large);
        Self::new(high, a.mul_add(b, large - high))
    }

    /// The nearest float.
    pub fn round(self) -> Float {
        self.high + self.low
    }

    /// The same sum with `high` its nearest float, if |high| ≥ |low|.
    pub fn normalized(self) -> Self {
        Self::ordered_sum(self.high, self.low)
    }

    /// The pair with a correction added to its low word.
    pub fn plus_low(self, correction: Float) -> Self {
        Self::new(self.high, self.low + correction)
    }

    /// self + small, if `self.high` is 0 or has no lower exponent.
    pub fn plus_smaller(self, small: Self) -> Self {
        Self::ordered_sum(self.high, small.high).plus_low(self.low + small.low)
    }

    /// The product with a power of two, of either sign.
    pub fn scaled(self, power: impl Operand<Float>) -> Self {
        let power = power.like(self.high);
        Self::new(self.high.exact_mul(power), self.low.exact_mul(power))
    }

    /// self·other rounded to a float, in 3 operations.
    pub fn rounded_product(self, other: Self) -> Float {
        self.high.mul_add(other.high, self.high.mul_add(other.low, self.low * other.high))
    }

    /// 1/self, with one rounded reciprocal. The error is about (low/high)².
    pub fn reciprocal(self) -> Self {
        let high = self.high.unary(Op::Reciprocal(Nearest));
        Self::new(high, (self.reciprocal_residual(high) * high).unary(Op::Fence))
    }

    /// 1/self as a float, within 0.51 ULP if |low/high| < 2^-17, well inside the normal range.
    pub fn rounded_reciprocal(self) -> Float {
        let inverse = rough::seeded_reciprocal(self.high);
        self.reciprocal_residual(inverse).mul_add(inverse, inverse)
    }

    /// 1 - self·inverse.
    fn reciprocal_residual(self, inverse: Float) -> Float {
        (-self.low).mul_add(inverse, (-self.high).mul_add(inverse, 1.0))
    }

    /// √self within 2^-39 or 2^-84, for a `high` that is 0, or positive and well above underflow.
    pub fn sqrt(self) -> Self {
        let (root, inverse) = rough::square_roots(self.high);
        let slope = inverse.exact_mul(0.5);
        let high = (-root).mul_add(root, self.high).mul_add(slope, root);
        let residual = (-high).mul_add(high, self.high) + self.low;
        Self::new(high, (residual * slope).unary(Op::Fence))
    }

    /// `then` if the condition holds, else `otherwise`.
    pub fn select(condition: Bool, then: Self, otherwise: Self) -> Self {
        let high = condition.select(then.high, otherwise.high);
        Self::new(high, condition.select(then.low, otherwise.low))
    }

    /// c₀ + c₁·x + …, where `leading` holds the first coefficients as high, low, high, low, …
    /// and `tail` the rest. Each leading coefficient must be at least twice the sum of the later
    /// terms, as [`Self::ordered_mul_add`] asks; it costs 5 operations, or 4 if its low word is 0.
    pub fn polynomial(x: Float, leading: &[f64], tail: &[f64]) -> Self {
        let (mut high, mut low) = (x.polynomial(tail), None);
        for coefficient in leading.chunks_exact(2).rev() {
            let step = Self::ordered_mul_add(high, x, coefficient[0]);
            let rest = if coefficient[1] == 0.0 { step.low } else { step.low + coefficient[1] };
            (high, low) = (step.high, Some(low.map_or(rest, |low| x.mul_add(low, rest))));
        }
        Self::new(high, low.expect("a leading coefficient"))
    }
}

impl ByFormat for Pair {
    fn pick<T>(self, single: T, double: T) -> T {
        self.high.pick(single, double)
    }
}

impl From<Float> for Pair {
    fn from(high: Float) -> Self {
        Self::new(high, high.literal(0.0))
    }
}

impl Neg for Pair {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.high, -self.low)
    }
}

impl Add for Pair {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::sum(self.high, other.high).plus_low(self.low + other.low)
    }
}

impl Add<Float> for Pair {
    type Output = Self;

    fn add(self, other: Float) -> Self {
        Self::sum(self.high, other).plus_low(self.low)
    }
}

impl<T: Neg<Output = T>> Sub<T> for Pair
where
    Self: Add<T, Output = Self>,
{
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.add(-other)
    }
}

impl Mul for Pair {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let Self { high, low } = self * other.high;
        Self::new(high, self.high.mul_add(other.low, low))
    }
}

impl Mul<Float> for Pair {
    type Output = Self;

    fn mul(self, other: Float) -> Self {
        let Self { high, low } = Self::product(self.high, other);
        Self::new(high, self.low.mul_add(other, low))
    }
}

/// With one rounded reciprocal, of `divisor.high`, which must have a normal one.
impl Div for Pair {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        let inverse = divisor.high.unary(Op::Reciprocal(Nearest));
        let high = (self.high * inverse).unary(Op::Fence);
        let residual = (-high).mul_add(divisor.high, self.high) + self.low;
        Self::new(high, ((-high).mul_add(divisor.low, residual) * inverse).unary(Op::Fence))
    }
}

impl Values for Pair {
    fn to_vec(&self) -> Vec<Any> {
        (self.high, self.low).to_vec()
    }

    fn refill(&self, source: &mut dyn Iterator<Item = Any>) -> Self {
        let (high, low) = (self.high, self.low).refill(source);
        Self::new(high, low)
    }
}
