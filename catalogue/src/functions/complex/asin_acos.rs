//! The inverse sine and cosine, with their cuts along the real axis beyond ±1, and their hyperbolic kin.
//!
//! In the first quadrant let z = sin(u + iv), so x = sin u·cosh v and y = cos u·sinh v. Then
//! sinh² v - cos² u = x² + y² - 1, and so sinh v + i·cos u = √(x² + y² - 1 + 2iy).

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, branch, unless_rare};

use super::super::trig::atan2;
use super::log::log_of_one_more;
use super::sqrt::parts_of_root;
use super::wide::{Range, Wide, are_moderate};
use super::{Complex, is_infinite, known_sign, rotated};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;

fn casin(x: Float, y: Float) -> Complex {
    let (run, rise, v) = inverse_sine(x, y);
    (atan2(rise, run), v)
}

/// π/2 - asin z.
fn cacos(x: Float, y: Float) -> Complex {
    let (rise, run, v) = inverse_sine(x, y);
    (atan2(rise, run), -v)
}

/// ±i·acos z, with a real part of 0 or more.
fn cacosh(x: Float, y: Float) -> Complex {
    let (rise, run, v) = inverse_sine(x, y);
    (v.abs(), atan2(rise, run).with_sign_of(v.is_nan().select(known_sign(y), v)))
}

/// cos u and sin u, times a common positive factor, and v.
fn inverse_sine(x: Float, y: Float) -> (Float, Float, Float) {
    let parts = |range: Range| {
        let [x, b, one] = [x, y.abs(), x.literal(1.0)].map(|value| range.of(value));
        let excess = b.square() - (one - x.square());
        let (larger, smaller) = parts_of_root(excess.abs(), b.scaled(y.literal(2.0)));
        let is_inside = excess.value.high.lt(0.0);
        let sinh = Wide::select(is_inside, smaller, larger);
        let cos = Wide::select(is_inside, larger, smaller);
        let cosh = (one + sinh.square()).sqrt();
        // e^v = sinh v + cosh v.
        let v = log_of_one_more(sinh + (cosh - one));
        let (cos, sin) = Wide::in_ratio(cos * cosh, x);
        (cos, sin, v.with_sign_of(y))
    };
    // On the imaginary axis u is 0, whatever y is.
    let of_nan = || (x.literal(1.0), x.eq(0.0).select(x, f64::NAN), x.literal(f64::NAN));
    let rare = || {
        let (cos, sin, v) = branch(x.is_nan() | y.is_nan(), of_nan, || parts(Range::Any));
        let infinity = x.literal(f64::INFINITY).with_sign_of(known_sign(y));
        (cos, sin, (is_infinite(x) | is_infinite(y)).select(infinity, v))
    };
    // At the branch points the root is 0.
    let is_moderate = are_moderate(&[x, y]) & (x.abs().ne(1.0) | y.ne(0.0));
    unless_rare(is_moderate, || parts(Range::Moderate), rare)
}

pub(super) fn define(library: &mut Library) {
    const SCRIPTS: &[&str] = &["rough.sollya", "log.sollya", "trig.sollya"];
    library
        .math("casin", "asin(x + iy)", casin)
        .accuracy(Ulp(2))
        .ordinary(-3.0..3.0)
        .worst(F32, 1.474, &[0x21ec0689, 0xbc7e9a3c])
        .worst(F64, 1.488, &[0xc030001001b1cf66, 0xc0e000100063f251])
        .fitted_by(SCRIPTS);
    library
        .math("cacos", "acos(x + iy)", cacos)
        .accuracy(Ulp(2))
        .ordinary(-3.0..3.0)
        .worst(F32, 1.474, &[0x21ec0689, 0xbc7e9a3c])
        .worst(F64, 1.450, &[0x413000027b97bc80, 0x411000000f232843])
        .fitted_by(SCRIPTS);
    library
        .math("casinh", "asinh(x + iy)", rotated(casin))
        .accuracy(Ulp(2))
        .ordinary(-3.0..3.0)
        .worst(F32, 1.487, &[0x3e94f22d, 0x3e043c62])
        .worst(F64, 1.492, &[0x419000760dfb364a, 0x40e00003f08bfd29])
        .fitted_by(SCRIPTS);
    library
        .math("cacosh", "acosh(x + iy)", cacosh)
        .accuracy(Ulp(2))
        .ordinary(-3.0..3.0)
        .worst(F32, 1.474, &[0x21ec0689, 0xbc7e9a3c])
        .worst(F64, 1.450, &[0x413000027b97bc80, 0x411000000f232843])
        .fitted_by(SCRIPTS);
}
