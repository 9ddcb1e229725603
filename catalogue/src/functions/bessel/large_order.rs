//! J and Y of an order n above 128, in bounded work.
//!
//! Debye's expansions fail only within a few ∛x of the turning point n = x. There the recurrence
//! starts from the edge of that zone: for J from above and for Y from below, so that the function
//! grows on the way. That takes at most 29,000 steps.

use imf_ir::Rounding::Zero;
use imf_ir::build::{Float, Int, branch, repeat};
use imf_ir::{NanTo, Type};

use super::debye::{Debye, Kind, exactly};
use crate::kernels::{ByFormat, Pair, rough};

/// For an x that is not negative, and at most 2^53·n².
pub(super) fn of_large_order(kind: Kind, order: Int, x: Float) -> Float {
    // No order is near an x beyond these limits.
    let limited = x.max(1.0).min(2f64.powi(31) + 2f64.powi(20));
    let cube_root = limited * rough::reciprocal_cube_root_squared(limited);
    let [middle, reach] = [limited, cube_root.mul_add(x.pick(6.0, 11.0), 1.0)]
        .map(|it| it.to_int(Type::U32, Zero, NanTo::Zero));
    let is_near = (order - middle + reach).lt(reach * 2);
    let (edge, steps, direction) = match kind {
        Kind::J => (middle + reach, middle + reach - order, -1.0),
        Kind::Y => (middle - reach, order - middle + reach, 1.0),
    };
    let debye = Debye::new(kind, is_near.select(edge, order), x);
    let value = debye.value();
    branch(is_near, || stepped(edge, x, [value, debye.slope()], direction, steps), || value)
}

/// The function at the order that is so many steps from `edge`, where it has this value and slope.
///
/// Neighbours are nearly equal here, so the recurrence runs on their difference, which each step
/// changes by 2(k - x)/x·Cₖ. Both sums keep their rounding errors, as in Kahan's.
fn stepped(edge: Int, x: Float, [value, slope]: [Float; 2], direction: f64, steps: Int) -> Float {
    let (gap, two_over_x) = ((exactly(edge, x) - x).round(), Pair::from(x * 0.5).reciprocal());
    // Cₖ₊₁ and Cₖ₋₁ are k/x·Cₖ, less and plus the slope.
    let difference = (gap / x).mul_add(value, slope * -direction);
    let step = |_, (gap, term, difference): (Float, Pair, Pair)| {
        let gap = gap + direction;
        let term = Pair::ordered_sum(term.high, difference.high + (term.low + difference.low));
        let change = gap.mul_add(two_over_x.high, gap * two_over_x.low);
        (gap, term, Pair::ordered_sum(difference.high, change.mul_add(term.high, difference.low)))
    };
    repeat(steps, (gap, value.into(), difference.into()), step).1.high
}
