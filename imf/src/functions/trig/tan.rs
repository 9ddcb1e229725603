//! The tangent.

use imf_ir::build::Float;

use super::sincos::rounded_square;
use crate::fitted::trig::{COT_F32, COT_F64};
use crate::math::reduce::Reduced;
use crate::math::{ByFormat, Pair, rough};

/// tan r = r/(r·cot r), and in the odd quadrants the reciprocal, negated. The series of r·cot r
/// converges up to π, where the tangent's own stops at π/2.
pub(super) fn tan(x: Float) -> Float {
    let angle = Reduced::of(x);
    let (r, is_odd, square) = (angle.rest, angle.is_odd(), rounded_square(angle.rest));
    let tail = square.polynomial(x.pick_list(&COT_F32, &COT_F64));
    let r_cot_r = Pair::ordered_mul_add(square, tail, 1.0);

    // Next to a far multiple of π/2 the low word of r is too large to leave to the correction.
    let inverse = rough::seeded_reciprocal(is_odd.select(-r.high - r.low, r_cot_r.high));
    let quotient = is_odd.select(r_cot_r.high, x.pick(r.high, r.round())) * inverse;
    // The two words of quotient·divisor - dividend, whose sign keeps that of a zero.
    let excess = |dividend: Pair, divisor: Pair| {
        let [high, low] = [(dividend.high, divisor.high), (dividend.low, divisor.low)];
        [high, low].map(|(dividend, divisor)| quotient.mul_add(divisor, -dividend))
    };
    let (odd, even) = (excess(r_cot_r, -r), excess(r, r_cot_r));
    let [high, low] = [0, 1].map(|word| is_odd.select(odd[word], even[word]));
    (-(high + low)).mul_add(inverse, quotient)
}
