//! The inverse sine and cosine.
//!
//! Up to 1/2, asin a = a + a·z·P(z) with z = a². Beyond, acos a = 2·asin √z with z = (1 - a)/2.

use std::f64::consts::FRAC_PI_2;

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Bool, Float};

use super::angle::accurate_angle;
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::fitted::cr::{ASIN, PI};
use crate::fitted::trig::{ASIN_F32, ASIN_F64, QUARTER_PI_F32, QUARTER_PI_F64};
use crate::kernels::cr::accurate::constant;
use crate::kernels::cr::decide::within;
use crate::kernels::cr::estimate;
use crate::kernels::reduce::half_pi;
use crate::kernels::rough::{self, upper_word, with_upper_word};
use crate::kernels::{ByFormat, Pair};

/// Whether |x| is beyond 1/2, z, and z·P(z).
fn reduced(x: Float) -> (Bool, Float, Float) {
    // The margin keeps even a rough √z below 1/2.
    let is_far = !rough::is_within(x, 0.5 + 2f64.powi(-13));
    let z = is_far.select(x.abs().mul_add(-0.5, 0.5), x * x);
    (is_far, z, z * z.polynomial(x.pick_list(&ASIN_F32, &ASIN_F64)))
}

/// Far from 0 it is π/2 - 2√z·(1 + tail).
fn asin(x: Float) -> Float {
    let (a, (is_far, z, tail)) = (x.abs(), reduced(x));
    let right_angle = half_pi(x.format());
    // A rough root, rounded so that its difference from π/4 is exact.
    let head = rough::plus_square_root(right_angle.high.exact_mul(-0.5), z);
    let root = head + right_angle.high.exact_mul(0.5);
    // (root² - z)/√z is twice what the root has too much. The low word of π/2 joins it.
    let small = root.mul_add(root, -z).mul_add(rough::square_roots(z).1, right_angle.low);
    // The low word of π/2 hardly matters in the product with the tail.
    let far = head.mul_add(-2.0, root.mul_add(-2.0, small).mul_add(tail, small));
    in_domain(a, is_far.select(far, a.mul_add(tail, a)).with_sign_of(x))
}

/// It is π - acos |x|, π/2 - asin x or acos |x|. A difference is at least a binade above the angle
/// that it subtracts, which may therefore be rounded.
fn acos(x: Float) -> Float {
    let (is_far, z, tail) = reduced(x);
    // π/4 is the product of these, and `less` is eighths·π/4 - angle with one rounding.
    let [first, second] = x.pick(QUARTER_PI_F32, QUARTER_PI_F64);
    let less = |eighths: f64, angle: Float| x.literal(eighths * first).mul_add(second, -angle);
    // 2√z = 2·root + small, by a Newton step.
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

fn cr_asin(x: Float) -> Float {
    let outside = || x.abs().eq(1.0).select(Float::nearest(F32, FRAC_PI_2), f64::NAN);
    let accurate = || arcsine(x.abs().widen(F64));
    within(x.abs().lt(1.0), arcsine_of_magnitude(x), accurate, outside).with_sign_of(x)
}

/// π/2 - asin x. Next to 1 the rounding of the arcsine costs 2^-41.5 of that.
fn cr_acos(x: Float) -> Float {
    let magnitude = arcsine_of_magnitude(x);
    let estimate = -with_upper_word(magnitude, upper_word(magnitude) ^ x.sign_bits()) + FRAC_PI_2;
    let accurate = || {
        let wide = x.widen(F64);
        constant(PI).scaled(0.5) - arcsine(wide.abs()).scaled(wide.literal(1.0).with_sign_of(wide))
    };
    let end = || x.lt(0.0).select(Float::nearest(F32, PI[0]), 0.0);
    within(x.abs().lt(1.0), estimate, accurate, || x.abs().eq(1.0).select(end(), f64::NAN))
}

/// An estimate of asin a, for a = |x| below 1. Beyond 1/2 it is π/2 - 2·asin √((1 - a)/2).
fn arcsine_of_magnitude(x: Float) -> Float {
    let is_far = x.abs().gt(0.5);
    let t = is_far.select(x.abs().mul_add(-0.5, 0.5), x.abs()).widen(F64);
    let s = is_far.select(estimate::square_roots(t).0, t);
    let start = is_far.select(t.literal(FRAC_PI_2), 0.0);
    (s * is_far.select(t.literal(-2.0), 1.0)).mul_add((s * s).polynomial(&ASIN), start)
}

/// asin a, for a in [0, 1): the angle of the point (√(1 - a²), a).
fn arcsine(a: Float) -> Pair {
    accurate_angle(a.into(), Pair::sum(-a.exact_mul(a), 1.0).sqrt())
}

pub(super) fn define(library: &mut Library) {
    library
        .math("asin", "asin(x)", asin)
        .accuracy(Ulp(1))
        .ordinary(-1.0..1.0)
        .mix("small sines, a tenth zeros", [magnitudes(1e-9..1.0).with(0.1, 0.0).signed()])
        .worst(F32, 0.703, &[0x3f088118])
        .worst(F64, 0.760, &[0xbfe0e38010e1d0e7])
        .fitted_by(&["trig.sollya", "rough.sollya", "cr.sollya"])
        .correctly_rounded(cr_asin);
    library
        .math("acos", "acos(x)", acos)
        .accuracy(Ulp(1))
        .ordinary(-1.0..1.0)
        .mix("clamped cosines", [uniform(0.9..1.0).with(0.2, 1.0).signed()])
        .worst(F32, 0.668, &[0x3f0b2578])
        .worst(F64, 0.724, &[0x3fe20f93a80fd8a8])
        .fitted_by(&["trig.sollya", "rough.sollya", "cr.sollya"])
        .correctly_rounded(cr_acos);
}
