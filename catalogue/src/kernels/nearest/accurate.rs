//! What an accurate path gives, and how it is rounded.

use imf_ir::Format::F32;
use imf_ir::build::{Bool, Float, Handle, Int};
use imf_ir::{Format, Op};

use super::Wide;
use super::range::{on_grid, power_of_two, two_to, whole};
use super::scale::Scale;
use crate::kernels::Pair;
use crate::kernels::cr::decide;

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
    /// within 2^-133 of it. Those multiples are all the floats and midpoints.
    pub fn snapped(self, may_be_exact: Bool) -> Self {
        let [high, middle, low] = self.value.0;
        let step = on_grid(middle, -56);
        let is_exact = may_be_exact & ((middle - step) + low).abs().lt(two_to(-133));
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
        let scale = Scale::new(self.value.sum(), n);
        scale.applied(nearest(self.value.plus(scale.bias.into())))
    }
}

/// The float nearest to a sum of three, by rounding the lower two to odd (Boldo and Melquiond).
fn nearest(Wide([high, middle, low]): Wide) -> Float {
    let lower = Pair::sum(middle, low);
    let upper = Pair::sum(high, lower.high);
    let rest = Pair::sum(upper.low, lower.low);
    upper.high + decide::to_odd(rest)
}
