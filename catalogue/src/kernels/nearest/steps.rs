//! An angle as k·π/128 + r, for the estimates of its sine, cosine and tangent.

use imf_ir::Op;
use imf_ir::build::{Float, Handle, Int, branch};

use super::range::two_to;
use crate::fitted::nearest::PI;
use crate::kernels::Pair;
use crate::kernels::exp::Whole;
use crate::kernels::reduce::payne_hanek;
use crate::kernels::rough::is_within;

/// The steps in half a turn.
pub(super) const STEPS: u32 = 128;

/// [`Reduced::near`] holds below this.
pub(crate) const LIMIT: f64 = (1u64 << 40) as f64;

/// The share of `Reduced::reach` in the size of an estimate.
const SLACK: i32 = -66;

/// The angle `steps`·π/128 + `rest`.
#[derive(Clone, Copy)]
pub(crate) struct Reduced {
    /// A `U32`, of which the low 8 bits count.
    pub(super) steps: Int,
    pub(super) rest: Pair,
    /// The error of the reduction is in proportion to this, if it is not relative to the rest.
    reach: Option<Float>,
}

impl Reduced {
    /// The angle x ≥ 0. Three words of π keep the rest close where it nearly cancels, as that of π does.
    pub fn near(x: Float) -> Self {
        let [first, second, third, _] = PI.map(|word| word / f64::from(STEPS));
        let k = Whole::nearest(x, first.recip());
        // This is x, or a multiple of 2^-59 below 2^-6, and so exact. So is its difference from `high`.
        let rough = k.float.mul_add(-first, x);
        let high = rough - (k.float * second).unary(Op::Fence);
        let low = k.float.mul_add(-third, k.float.mul_add(-second, rough - high));
        Self { steps: k.low_bits().unsigned(), rest: Pair::new(high, low), reach: Some(x) }
    }

    /// Any finite angle x ≥ 0. A far one is within 2^-125 and 2^-102 of the rest.
    pub fn of_any(x: Float) -> Self {
        let near = || {
            let Self { steps, rest, .. } = Self::near(x);
            ((steps, rest), x)
        };
        let far = || (payne_hanek(x, (STEPS / 2).ilog2(), false), x.literal(two_to(-5)));
        let ((steps, rest), reach) = branch(is_within(x, LIMIT), near, far);
        Self { steps, rest, reach: Some(reach) }
    }

    /// The angle π·x, for x up to 2^43.
    pub fn of_half_turns(x: Float) -> Self {
        let (steps, h) = in_steps(x);
        Self { steps, rest: Pair::constant(x.format(), [PI[0], PI[1]]) * h, reach: None }
    }

    /// The size of an estimate, with what covers the error of the reduction.
    pub(super) fn with_slack(self, size: Float) -> Float {
        self.reach.map_or(size, |reach| reach.mul_add(two_to(SLACK), size))
    }
}

/// Half turns as whole steps and the rest, exactly.
pub(super) fn in_steps(x: Float) -> (Int, Float) {
    let k = Whole::nearest(x, f64::from(STEPS));
    (k.low_bits().unsigned(), k.float.mul_add(-1.0 / f64::from(STEPS), x))
}
