//! The exponential, e^x·(cos y + i·sin y).

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, unless_rare};

use super::wide::{Range, Wide};
use super::{Complex, is_infinite, known_sign};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{always, uniform};
use crate::kernels::exp::{Exponential, fine_exp};
use crate::kernels::reduce::Reduced;
use crate::kernels::rough::is_within;
use crate::kernels::{ByFormat, Pair};

fn cexp(x: Float, y: Float) -> Complex {
    let angle = Reduced::of(y);
    let (cos, sin) = (angle.cos(), angle.sin());
    let rare = || {
        let (real, imaginary) = polar(Range::Any, limited(x).into(), cos, sin);
        let (limit, of_limit) = without_angle(x, y);
        let is_defined = !x.is_nan() & y.is_finite();
        (is_defined.select(real, limit), is_defined.select(imaginary, of_limit))
    };
    let is_moderate = is_within(x, moderate_limit(x)) & y.is_finite();
    unless_rare(is_moderate, || polar(Range::Moderate, x.into(), cos, sin), rare)
}

/// Below this, e^±x and its low word are normal.
pub(super) fn moderate_limit(x: Float) -> f64 {
    x.pick(64.0, 640.0)
}

/// Beyond this limit, the product of e^x and any float has overflowed or vanished.
pub(super) fn limited(x: Float) -> Float {
    let limit = x.pick(256.0, 2048.0);
    x.min(limit).max(-limit)
}

/// e^x·(cos + i·sin).
pub(super) fn polar(range: Range, x: Pair, cos: Pair, sin: Pair) -> Complex {
    let Exponential { fraction, exponent } = fine_exp(x);
    let modulus = range.of(fraction.normalized()).times_two_to(exponent);
    (product(modulus, range.of(cos)), product(modulus, range.of(sin)))
}

/// The product of a normalized magnitude and a sine or cosine, rounded once.
pub(super) fn product(magnitude: Wide, factor: Wide) -> Float {
    let value = magnitude.value.rounded_product(factor.value).with_sign_of(factor.value.high);
    let exponent = magnitude.exponent.zip(factor.exponent).map(|(m, n)| m + n);
    Wide { value: value.into(), exponent }.round()
}

/// e^z where x is a NaN or y is not finite.
pub(super) fn without_angle(x: Float, y: Float) -> Complex {
    let modulus = is_infinite(x).select(x.max(0.0), f64::NAN);
    let zero = x.literal(0.0).with_sign_of(known_sign(y));
    (modulus, (modulus.eq(0.0) | y.eq(0.0)).select(zero, f64::NAN))
}

pub(super) fn define(library: &mut Library) {
    library
        .math("cexp", "exp(x + iy)", cexp)
        .accuracy(Ulp(2))
        .ordinary(-10.0..10.0)
        .mix("phase", [always(0.0), uniform(-1000.0..1000.0)])
        .worst(F32, 1.000, &[0x3f7ffdc4, 0x805483db])
        .worst(F64, 0.966, &[0xc00ff977a1753ff4, 0x806f16ff85c7fe07])
        .fitted_by(&["exp.sollya", "trig.sollya", "reduce.sollya"]);
}
