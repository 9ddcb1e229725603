//! The inverse sine and cosine.
//!
//! Up to 1/2, asin a = a + a·z·P(z) with z = a². Beyond, acos a = 2·asin √z with z = (1 - a)/2.

use imf_ir::build::{Bool, Float};

use crate::fitted::trig::{ASIN_F32, ASIN_F64, QUARTER_PI_F32, QUARTER_PI_F64};
use crate::math::reduce::half_pi;
use crate::math::{ByFormat, rough};

/// Whether |x| is beyond 1/2, z, and z·P(z).
fn reduced(x: Float) -> (Bool, Float, Float) {
    // The margin keeps even a rough √z below 1/2.
    let is_far = !rough::is_within(x, 0.5 + 2f64.powi(-13));
    let z = is_far.select(x.abs().mul_add(-0.5, 0.5), x * x);
    (is_far, z, z * z.polynomial(x.pick_list(&ASIN_F32, &ASIN_F64)))
}

/// Far from 0 it is π/2 - 2√z·(1 + tail).
pub(super) fn asin(x: Float) -> Float {
    let (a, (is_far, z, tail)) = (x.abs(), reduced(x));
    let right_angle = half_pi(x.format());
    // A rough root, rounded so that its difference from π/4 is exact.
    let head = rough::plus_square_root(right_angle.high.exact_mul(-0.5), z);
    let root = head + right_angle.high.exact_mul(0.5);
    let small = root.mul_add(root, -z).mul_add(rough::square_roots(z).1, right_angle.low);
    // The low word of π/2 hardly matters in the product with the tail.
    let far = head.mul_add(-2.0, root.mul_add(-2.0, small).mul_add(tail, small));
    in_domain(a, is_far.select(far, a.mul_add(tail, a)).with_sign_of(x))
}

/// It is π - acos |x|, π/2 - asin x or acos |x|. A difference is at least a binade above the angle
/// that it subtracts, which may therefore be rounded.
pub(super) fn acos(x: Float) -> Float {
    let (is_far, z, tail) = reduced(x);
    let [first, second] = x.pick(QUARTER_PI_F32, QUARTER_PI_F64);
    let less = |eighths: f64, angle: Float| x.literal(eighths * first).mul_add(second, -angle);
    let (root, inverse) = rough::square_roots(z);
    let small = (-root).mul_add(root, z) * inverse;
    let far = root.mul_add(2.0, root.mul_add(2.0, small).mul_add(tail, small));
    let far = x.is_sign_negative().select(less(4.0, far), far);
    let near = less(2.0, x.mul_add(tail, x));
    in_domain(x.abs(), is_far.select(far, near))
}

fn in_domain(a: Float, result: Float) -> Float {
    a.le(1.0).select(result, f64::NAN)
}
