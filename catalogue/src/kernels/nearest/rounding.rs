//! What the two paths give, and how each is rounded.

use imf_ir::Format::F32;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Handle, Int};
use imf_ir::{Format, Op, Type};

use super::Wide;
use super::range::{power_of_two, shifted, two_to};
use crate::kernels::Pair;
use crate::kernels::cr::decide;

/// value·2^exponent, where the value is off by at most |size|·doubt. That includes u of its low
/// word, which the test rounds. A result with an exponent is normal.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub value: Pair,
    pub size: Float,
    pub doubt: f64,
    pub exponent: Option<Int>,
}

impl Estimate {
    pub fn new(value: Pair, size: Float, doubt: f64) -> Self {
        Self { value, size, doubt, exponent: None }
    }

    pub fn relative(value: Pair, doubt: f64) -> Self {
        Self::new(value, value.high, doubt)
    }

    /// One float within 2^-38, for a result in f32.
    pub fn for_f32(value: Float) -> Self {
        Self::relative(value.into(), two_to(-38))
    }

    pub fn times_two_to(self, exponent: Int) -> Self {
        Self { exponent: Some(exponent), ..self }
    }

    /// Whether both ends of the interval round alike, and to what. An exact zero is +0.
    pub(super) fn rounded(self, format: Format) -> (Bool, Float) {
        let end = |doubt| self.value.high + self.size.mul_add(doubt, self.value.low);
        let [lower, upper] = [-self.doubt, self.doubt].map(end);
        if format == F32 {
            let [lower, upper] = [lower, upper].map(|end| end.convert(F32, Nearest));
            return (lower.eq(upper), upper);
        }
        (lower.eq(upper), self.exponent.map_or(upper, |n| shifted(upper, n)))
    }

    /// The error as a share of its bound.
    pub(super) fn share_of_doubt(self, right: Accurate) -> Float {
        let [own, other] = [self.exponent, right.exponent].map(|n| n.unwrap_or(whole(0)));
        let error =
            right.value.scaled(power_of_two(other - own)) - self.value.high - self.value.low;
        // A smaller value's low words underflow. It is the argument, or zero.
        let is_measured = !self.value.high.abs().lt(two_to(-800));
        is_measured.select((error.sum() / self.size).abs() * self.doubt.recip(), 0.0)
    }
}

fn whole(n: i32) -> Int {
    Int::new(Type::S32, n)
}

/// value·2^exponent. Only a positive value with an exponent may give a subnormal result.
#[derive(Clone, Copy)]
pub(crate) struct Accurate {
    pub value: Wide,
    pub exponent: Option<Int>,
}

impl From<Wide> for Accurate {
    fn from(value: Wide) -> Self {
        Self { value, exponent: None }
    }
}

impl Accurate {
    /// For an exponent within ±2000.
    pub fn new(value: Wide, exponent: Int) -> Self {
        Self { value, exponent: Some(exponent) }
    }

    /// The same, with a value from 1/2 to 4 that `may_be_exact` moved onto a multiple of 2^-56
    /// within 2^-125 of it. Those multiples are all the floats and midpoints.
    pub fn snapped(self, may_be_exact: Bool) -> Self {
        let [high, middle, low] = self.value.0;
        let step = on_grid(middle, -56);
        let is_exact = may_be_exact & ((middle - step) + low).abs().lt(two_to(-125));
        Self { value: Wide::select(is_exact, Wide::of(&[high, step]), self.value), ..self }
    }

    /// A root from 1 on, given a pair within 2^-60. The nearest multiple m of 2^-53 is the only
    /// float or midpoint near it, and `distance(m)` need only have the right sign and 50 bits.
    pub fn beside_grid(near: Pair, exponent: Int, distance: impl FnOnce(Wide) -> Float) -> Self {
        let Pair { high, low } = near.normalized();
        let step = on_grid(low, -53);
        let rest = distance(Wide::of(&[high, step])).unary(Op::Fence);
        Self::new(Wide([high, step, rest]).normalized(), exponent)
    }

    /// The nearest float, rounded once.
    pub(super) fn rounded(self, format: Format) -> Float {
        if format == F32 {
            let scale = power_of_two(self.exponent.unwrap_or(whole(0)).max(-400).min(400));
            let [high, middle, low] = self.value.normalized().0;
            return decide::rounded(Pair::new(high, middle + low).scaled(scale));
        }
        let Some(n) = self.exponent else { return nearest(self.value) + 0.0 };
        // Beside the least normal number, a smaller one has the steps of the subnormals.
        let least = power_of_two((-n - 1022).max(-1023));
        let high = self.value.sum();
        let bias = (high.gt(0.0) & high.lt(least)).select(least, 0.0);
        let rounded = nearest(self.value.plus(bias.into())) + (-bias + 0.0);
        rounded.exact_mul(power_of_two(n >> 1)) * power_of_two(n - (n >> 1))
    }
}

/// The multiple of 2^n nearest to a small x.
fn on_grid(x: Float, n: i32) -> Float {
    let shift = 1.5 * two_to(52 + n);
    (x + shift) - shift
}

/// The float nearest to a sum of three, by rounding the lower two to odd (Boldo and Melquiond).
fn nearest(Wide([high, middle, low]): Wide) -> Float {
    let lower = Pair::sum(middle, low);
    let upper = Pair::sum(high, lower.high);
    let rest = Pair::sum(upper.low, lower.low);
    upper.high + decide::to_odd(rest)
}
