//! The Euclidean norm of an array, and its reciprocal.

use imf_ir::Type;
use imf_ir::build::{Float, Int, Pointer, repeat};

use super::norm::reciprocal_root;

/// Only the sum and its root are rounded, which costs at most 0.36 + 0.5 ULP.
pub(super) fn norm(count: Int, values: Pointer) -> Float {
    let Squares { largest, sum, up, .. } = squares(count, values);
    largest.is_finite().select(sum.sqrt() * up, largest)
}

pub(super) fn reciprocal_norm(count: Int, values: Pointer) -> Float {
    let Squares { largest, sum, down, .. } = squares(count, values);
    reciprocal_root(sum, down, largest.eq(f64::INFINITY))
}

/// The sum of the squares of the values times `down`, whose reciprocal is `up`.
struct Squares {
    largest: Float,
    sum: Float,
    down: Float,
    up: Float,
}

/// The values are scaled by a power of two to below 4, and their squares summed with the rounding
/// errors kept.
fn squares(count: Int, values: Pointer) -> Squares {
    let value = |i: Int| values.offset(i).load().float();
    let Type::Float(format) = values.element() else { unreachable!("an array of floats") };
    // NaNs are passed over here, since an infinity wins over them.
    let largest = repeat(count, Float::new(format, 0.0), |i, largest| {
        let magnitude = value(i).abs();
        magnitude.gt(largest).select(magnitude, largest)
    });
    let extremes =
        [format.min_exponent(), format.max_exponent() - 1].map(|e| format.power_of_two(e));
    let scale = (largest.bits() & format.infinity()).max(extremes[0]).min(extremes[1]);
    let inverse = (scale.literal(2 * format.power_of_two(0)) - scale).as_float(format);

    // Starting at 4², no square doubles the sum, so `sum - next` is exact.
    const START: f64 = 16.0;
    let initial = (largest.literal(START), largest.literal(0.0));
    let (sum, lost) = repeat(count, initial, |i, (sum, lost)| {
        let x = value(i) * inverse;
        let next = x.mul_add(x, sum);
        (next, lost + x.mul_add(x, sum - next))
    });
    Squares { largest, sum: sum - START + lost, down: inverse, up: scale.as_float(format) }
}
