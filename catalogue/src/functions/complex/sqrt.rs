//! The square root, with its cut along the negative real axis.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, branch, unless_rare};

use super::wide::{Range, Wide, are_moderate};
use super::{Complex, is_infinite, known_sign};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{always, uniform};

fn csqrt(x: Float, y: Float) -> Complex {
    let root = |range: Range| {
        let (larger, smaller) = parts_of_root(range.of(x.abs()), range.of(y.abs()));
        let (larger, smaller, is_left) = (larger.round(), smaller.round(), x.lt(0.0));
        (is_left.select(smaller, larger), is_left.select(larger, smaller).with_sign_of(y))
    };
    // An infinite part shows through a NaN.
    let of_nan = || {
        let part = |side: f64| {
            let is_infinity = is_infinite(y) | x.eq(side * f64::INFINITY);
            is_infinity.select(x.literal(f64::INFINITY), f64::NAN)
        };
        (part(1.0), part(-1.0).with_sign_of(known_sign(y)))
    };
    let rare = || branch(x.is_nan() | y.is_nan(), of_nan, || root(Range::Any));
    unless_rare(are_moderate(&[x, y]) & (x.ne(0.0) | y.ne(0.0)), || root(Range::Moderate), rare)
}

/// √(x + iy) in the first quadrant: t = √((|z| + x)/2), and y/2t, which is no larger.
pub(super) fn parts_of_root(x: Wide, y: Wide) -> (Wide, Wide) {
    let half = x.value.high.literal(0.5);
    let modulus = (x.square() + y.square()).sqrt();
    let larger = (modulus + x).scaled(half).sqrt();
    (larger, y.scaled(half) / larger)
}

pub(super) fn define(library: &mut Library) {
    library
        .math("csqrt", "sqrt(x + iy)", csqrt)
        .accuracy(Ulp(2))
        .mix("real axis", [uniform(-100.0..100.0), always(0.0)])
        .worst(F32, 0.749, &[0x3d2b1cd2, 0x801be012])
        .worst(F64, 0.749, &[0xbf7f52b3d207b601, 0x8001e1449be83c34])
        .fitted_by(&["rough.sollya"]);
}
