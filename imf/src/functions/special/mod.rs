//! The error functions, their inverses and the gamma functions.

mod erf;
mod erfc;
mod erfinv;
mod gamma;

use std::ops::Range;

use imf_ir::Format::{F32, F64};
use imf_ir::build::Float;

use super::suffix;
use crate::catalogue::Accuracy::{self, Ulp};
use crate::catalogue::{Envelope, Library};

/// A function's stem, summary, body, class and ordinary range.
type Entry = (&'static str, &'static str, fn(Float) -> Float, Accuracy, Range<f64>);

const BELOW_MINUS_TWO: Accuracy = Accuracy::Envelope(Envelope {
    text: "below -2, amplitude 1",
    below: -2.0,
    above: f64::INFINITY,
    decays: false,
});

const FUNCTIONS: [Entry; 9] = [
    ("erf", "erf(x)", erf::erf, Ulp(1), -4.0..4.0),
    ("erfc", "1 - erf(x)", erfc::erfc, Ulp(2), -4.0..8.0),
    ("erfcx", "e^(x²)·erfc(x)", erfc::erfcx, Ulp(2), 0.0..20.0),
    ("cdfnorm", "the standard normal distribution function", erfc::cdfnorm, Ulp(2), -6.0..6.0),
    ("erfinv", "the inverse of erf", erfinv::erfinv, Ulp(2), -1.0..1.0),
    ("erfcinv", "the inverse of erfc", erfinv::erfcinv, Ulp(2), 0.0..2.0),
    ("cdfnorminv", "the standard normal quantile", erfinv::cdfnorminv, Ulp(2), 0.0..1.0),
    ("tgamma", "Γ(x)", gamma::tgamma, Ulp(2), 0.1..30.0),
    ("lgamma", "log(abs(Γ(x)))", gamma::lgamma, BELOW_MINUS_TWO, 0.1..100.0),
];

pub(super) fn define(library: &mut Library) {
    for suffix in [F32, F64].map(suffix) {
        for (stem, summary, body, accuracy, range) in FUNCTIONS {
            let name = format!("{stem}{suffix}");
            library.define(name, summary, body).accuracy(accuracy).ordinary(range);
        }
    }
}
