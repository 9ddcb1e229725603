//! The correctly rounded f32 functions, which compute in f64.
//!
//! Each makes an [`estimate`]. Where that is too near a midpoint to [`decide`] the result, it
//! computes again in pairs of f64, by the kernels in [`accurate`].

mod accurate;
mod bessel;
mod bracket;
mod decide;
mod erf;
mod erfinv;
mod estimate;
mod exponential;
mod gamma;
mod inverse_trig;
mod logarithm;
mod modified;
mod roots;
mod series;
mod trig;

use imf_ir::build::Float;

use crate::catalogue::{Accuracy, Body, Library};

/// A function's stem and body.
type Unary = (&'static str, fn(Float) -> Float);

const UNARY: &[Unary] = &[
    ("exp", exponential::exp),
    ("exp2", exponential::exp2),
    ("exp10", exponential::exp10),
    ("expm1", exponential::expm1),
    ("fsigm", exponential::logistic),
    ("sinh", exponential::sinh),
    ("cosh", exponential::cosh),
    ("tanh", exponential::tanh),
    ("log", logarithm::log),
    ("log2", logarithm::log2),
    ("log10", logarithm::log10),
    ("log1p", logarithm::log1p),
    ("asinh", logarithm::asinh),
    ("acosh", logarithm::acosh),
    ("atanh", logarithm::atanh),
    ("sin", trig::sin),
    ("cos", trig::cos),
    ("tan", trig::tan),
    ("sinpi", trig::sin_pi),
    ("cospi", trig::cos_pi),
    ("asin", inverse_trig::asin),
    ("acos", inverse_trig::acos),
    ("atan", inverse_trig::atan),
    ("cbrt", roots::cbrt),
    ("rcbrt", roots::rcbrt),
    ("erf", erf::erf),
    ("erfc", erf::erfc),
    ("erfcx", erf::erfcx),
    ("cdfnorm", erf::cdfnorm),
    ("erfinv", erfinv::erfinv),
    ("erfcinv", erfinv::erfcinv),
    ("cdfnorminv", erfinv::cdfnorminv),
    ("tgamma", gamma::tgamma),
    ("lgamma", gamma::lgamma),
    ("i0", modified::i0),
    ("i1", modified::i1),
    ("j0", bessel::j0),
    ("j1", bessel::j1),
    ("y0", bessel::y0),
    ("y1", bessel::y1),
];

/// It comes after the plain functions, whose summaries and ranges it takes.
pub(super) fn define(library: &mut Library) {
    for &(stem, body) in UNARY {
        define_one(library, stem, body);
    }
    define_one(library, "sincos", |x: Float| (trig::sin(x), trig::cos(x)));
    define_one(library, "sincospi", |x: Float| (trig::sin_pi(x), trig::cos_pi(x)));
}

fn define_one<A>(library: &mut Library, stem: &str, body: impl Body<A>) {
    let plain = library.defined(&format!("{stem}f")).expect("a plain function").clone();
    library
        .define(format!("cr_{stem}f"), plain.summary, body)
        .accuracy(Accuracy::CorrectlyRounded)
        .ordinary(plain.ordinary[0].clone());
}
