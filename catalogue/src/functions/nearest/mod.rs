//! The correctly rounded functions in f64, and those of two f32. Each gives its [`Paths`], and
//! takes its summary and its test ranges from the plain function.

mod atan2;
mod erf;
mod exp;
mod hyperbolic;
mod inverse_trig;
mod log;
mod pow;
mod roots;
#[cfg(test)]
mod tests;
mod trig;

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::ops::Range;

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Bool, Float};

use crate::definition::mix::{integers, magnitudes, uniform};
use crate::definition::{Declaration, Library};
use crate::kernels::nearest::Paths;
use crate::kernels::nearest::range::magnitude;

/// Below 2^-27 an odd function of slope 1 rounds to x.
const TINY: f64 = 1.0 / (1 << 27) as f64;

/// Below this, e^x has an exponent of 1023 at most.
const FINITE_EXP: f64 = 709.75;

type Unary = fn(Float) -> Paths;

/// Its arguments are in f64 for either format.
type Binary = fn(Float, Float) -> Paths;

const UNARY: [(&str, Unary); 27] = [
    ("exp", exp::exp),
    ("exp2", exp::exp2),
    ("exp10", exp::exp10),
    ("expm1", exp::expm1),
    ("log", log::log),
    ("log2", log::log2),
    ("log10", log::log10),
    ("log1p", log::log1p),
    ("sinh", hyperbolic::sinh),
    ("cosh", hyperbolic::cosh),
    ("tanh", hyperbolic::tanh),
    ("asinh", hyperbolic::asinh),
    ("acosh", hyperbolic::acosh),
    ("atanh", hyperbolic::atanh),
    ("sin", trig::sin),
    ("cos", trig::cos),
    ("tan", trig::tan),
    ("sincos", trig::sincos),
    ("sinpi", trig::sinpi),
    ("cospi", trig::cospi),
    ("asin", inverse_trig::asin),
    ("acos", inverse_trig::acos),
    ("atan", inverse_trig::atan),
    ("cbrt", roots::cbrt),
    ("rsqrt", roots::rsqrt),
    ("erf", erf::erf),
    ("erfc", erf::erfc),
];

/// In f32, then in f64.
const BINARY: [(&str, Binary, Binary); 3] = [
    ("pow", pow::powf, pow::pow),
    ("hypot", roots::hypotf, roots::hypot),
    ("atan2", atan2::atan2f, atan2::atan2),
];

const SCRIPTS: &[&str] = &["nearest.sollya", "nearest_erf.sollya"];

pub(super) fn define(library: &mut Library) {
    for (stem, paths) in UNARY {
        with_hard_mixes(stem, library.nearest(F64, stem, move |x| paths(x[0])).fitted_by(SCRIPTS));
    }
    for (stem, single, double) in BINARY {
        let in_f32 = move |x: &[Float]| single(x[0].widen(F64), x[1].widen(F64));
        with_hard_mixes(stem, library.nearest(F32, stem, in_f32).fitted_by(SCRIPTS));
        with_hard_mixes(
            stem,
            library.nearest(F64, stem, move |x| double(x[0], x[1])).fitted_by(SCRIPTS),
        );
    }
}

/// Adds inputs that programs pass, and that are hard only to round correctly.
fn with_hard_mixes(stem: &str, function: Declaration) {
    let turn = || uniform(0.0..TAU);
    match stem {
        "log" => function.mix("probabilities that underflow", [magnitudes(1e-320..1.0)]),
        "cosh" => function.mix("tails that overflow", [uniform(-800.0..800.0)]),
        "sin" | "sincos" => function
            .mix("a tenth are π", [turn().with(0.1, PI)])
            .mix("huge", [magnitudes(1e12..1e300)]),
        "cos" | "tan" => function.mix("a tenth are π/2", [turn().with(0.1, FRAC_PI_2)]),
        "pow" => function.mix("whole numbers", [integers(1.0..20000.0), integers(2.0..6.0)]),
        "hypot" | "atan2" => {
            function.mix_in(F64, "every magnitude", [magnitudes(1e-300..1e300).signed()])
        }
        _ => function,
    };
}

/// A quiet NaN.
fn nan() -> Float {
    Float::new(F64, f64::NAN)
}

/// `value`, or a NaN if x is one.
fn unless_nan(x: Float, value: Float) -> Float {
    x.is_nan().select(nan(), value)
}

/// Whether |x| is outside the range, and then itself, `beyond` or a NaN.
fn ends(x: Float, range: Range<f64>, beyond: Float) -> (Bool, Float) {
    let a = magnitude(x);
    (!(a.ge(range.start) & a.lt(range.end)), a.lt(range.start).select(a, unless_nan(a, beyond)))
}
