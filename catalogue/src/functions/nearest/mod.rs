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
mod trig;

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Bool, Float};

use crate::definition::Library;
use crate::kernels::nearest::Paths;

/// Below 2^-27 an odd function of slope 1 rounds to x.
const TINY: f64 = 1.0 / (1 << 27) as f64;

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
        library.nearest(F64, stem, move |x| paths(x[0])).fitted_by(SCRIPTS);
    }
    for (stem, single, double) in BINARY {
        library
            .nearest(F32, stem, move |x| single(x[0].widen(F64), x[1].widen(F64)))
            .fitted_by(SCRIPTS);
        library.nearest(F64, stem, move |x| double(x[0], x[1])).fitted_by(SCRIPTS);
    }
}

/// A quiet NaN.
fn nan() -> Float {
    Float::new(F64, f64::NAN)
}

/// `value`, or a NaN if x is one.
fn unless_nan(x: Float, value: Float) -> Float {
    x.is_nan().select(nan(), value)
}

/// Whether a is tiny or not below the limit, and then a itself, `beyond` or a NaN.
fn ends(a: Float, limit: f64, beyond: Float) -> (Bool, Float) {
    (!(a.ge(TINY) & a.lt(limit)), a.lt(TINY).select(a, unless_nan(a, beyond)))
}
