//! Sine and cosine, of radians and of half turns.
//!
//! Where there are two results, the builder shares the steps that they have in common.

use imf_ir::build::{Float, Int};

use crate::fitted::trig::{
    COS_F32, COS_F64, COS_PI_F32, COS_PI_F64, SIN_F32, SIN_F64, SIN_PI_F32, SIN_PI_F64,
};
use crate::math::reduce::{Reduced, half_pi, split_half_turns};
use crate::math::sincos::flipped;
use crate::math::{ByFormat, Pair};

pub(crate) fn sin(x: Float) -> Float {
    sin_cos(x).0
}

pub(crate) fn cos(x: Float) -> Float {
    sin_cos(x).1
}

/// The low word of the angle enters through the square, and as the sine's linear term.
pub(super) fn sin_cos(x: Float) -> (Float, Float) {
    let Reduced { quadrant, rest } = Reduced::of(x);
    let square = rounded_square(rest);
    let sin_tail = square.polynomial(x.pick_list(&SIN_F32, &SIN_F64));
    // A difference keeps the sign of a zero.
    let shortfall = (rest.high * square).mul_add(-sin_tail, -rest.low);
    let cos = square.polynomial(&[&[1.0, -0.5], x.pick_list(&COS_F32, &COS_F64)].concat());
    turned(quadrant, [rest.high - shortfall, shortfall - rest.high], cos)
}

/// r², rounded once.
pub(super) fn rounded_square(r: Pair) -> Float {
    r.high.mul_add(r.high, (r.high * r.low).exact_mul(2.0))
}

pub(super) fn sin_pi(x: Float) -> Float {
    sin_cos_pi(x).0
}

pub(super) fn cos_pi(x: Float) -> Float {
    sin_cos_pi(x).1
}

/// A zero sine has the sign of x, and a zero cosine is positive.
pub(super) fn sin_cos_pi(x: Float) -> (Float, Float) {
    // Both are computed this much larger, so that the low word of π·r does not underflow.
    const LIFT: f64 = 1024.0;
    let lifted = |series: &[f64]| Vec::from_iter(series.iter().map(|c| c * LIFT));
    let (quadrant, r) = split_half_turns(x.abs());
    let (square, pi) = (r * r, half_pi(x.format()).scaled(2.0 * LIFT));
    let sin_tail = square.polynomial(&lifted(x.pick_list(&SIN_PI_F32, &SIN_PI_F64)));
    let sin = r.mul_add(pi.high, r * square.mul_add(sin_tail, pi.low));
    let cos_tail = square.polynomial(&lifted(x.pick_list(&COS_PI_F32, &COS_PI_F64)));
    let (sin, cos) = turned(quadrant, [sin, -sin], square.mul_add(cos_tail, LIFT));
    (flipped(sin.mul_add(1.0 / LIFT, 0.0), x.bits()), cos.mul_add(1.0 / LIFT, 0.0))
}

/// The sine and cosine of the angle that is `quadrant`·π/2 further.
fn turned(quadrant: Int, [sin, minus_sin]: [Float; 2], cos: Float) -> (Float, Float) {
    let format = sin.format();
    let (is_odd, sign) =
        ((quadrant & 1).ne(0), quadrant.cast(format.unsigned()) << (format.bits() - 2));
    (flipped(is_odd.select(cos, sin), sign), flipped(is_odd.select(minus_sin, cos), sign))
}
