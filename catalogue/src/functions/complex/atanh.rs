//! The inverse hyperbolic tangent, with its cuts along the real axis beyond ±1, and the inverse tangent.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, branch, unless_rare};

use super::super::trig::atan2;
use super::log::log_of_one_more;
use super::wide::{Range, Wide, are_moderate};
use super::{Complex, is_infinite, known_sign, rotated};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::kernels::reduce::half_pi;

/// log((1 + z)/(1 - z))/2. For x ≥ 0, the quotient has the squared modulus 1 + 4x/((1 - x)² + y²)
/// and the direction of 1 - x² - y² + 2iy.
fn catanh(x: Float, y: Float) -> Complex {
    let parts = |range: Range| {
        let [a, b, one] = [x.abs(), y, x.literal(1.0)].map(|value| range.of(value));
        let growth = a.scaled(x.literal(4.0)) / ((one - a).square() + b.square());
        let (rise, run) = Wide::in_ratio(b.scaled(x.literal(2.0)), one - a.square() - b.square());
        ((log_of_one_more(growth) * 0.25).with_sign_of(x), atan2(rise, run) * 0.5)
    };
    let is_pole = x.abs().eq(1.0) & y.eq(0.0);
    let extreme = || {
        let (real, imaginary) = parts(Range::Any);
        (is_pole.select(x.exact_mul(f64::INFINITY), real), imaginary)
    };
    // On the imaginary axis and at infinity the real part is 0.
    let of_nan = || {
        let zero = x.literal(0.0).with_sign_of(known_sign(x));
        let real = (x.eq(0.0) | is_infinite(x) | is_infinite(y)).select(zero, f64::NAN);
        (real, is_infinite(y).select(half_pi(y.format()).high.with_sign_of(y), f64::NAN))
    };
    let rare = || branch(x.is_nan() | y.is_nan(), of_nan, extreme);
    unless_rare(are_moderate(&[x, y]) & !is_pole, || parts(Range::Moderate), rare)
}

pub(super) fn define(library: &mut Library) {
    const SCRIPTS: &[&str] = &["log.sollya", "trig.sollya"];
    library
        .math("catanh", "atanh(x + iy)", catanh)
        .accuracy(Ulp(2))
        .ordinary(-3.0..3.0)
        .worst(F32, 1.476, &[0x4283f38b, 0x31cccc56])
        .worst(F64, 1.462, &[0xc0a00000058484a9, 0x3fec3283cbcf46d0])
        .fitted_by(SCRIPTS);
    library
        .math("catan", "atan(x + iy)", rotated(catanh))
        .accuracy(Ulp(2))
        .ordinary(-3.0..3.0)
        .worst(F32, 1.485, &[0xb8651337, 0x4280e3ec])
        .worst(F64, 1.458, &[0x405ffffebfbffdf5, 0x405ffffff2c44eef])
        .fitted_by(SCRIPTS);
}
