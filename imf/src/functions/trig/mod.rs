//! Trigonometric functions and their inverses.

mod asin;
mod atan;
pub(super) mod sincos;
mod tan;

use imf_ir::Format::{F32, F64};

use super::suffix;
use crate::catalogue::{Accuracy, Body, Definition, Library};

pub(super) fn define(library: &mut Library) {
    for format in [F32, F64] {
        let mut family = Family { library, suffix: suffix(format) };
        family.define("sin", "sin(x)", sincos::sin);
        family.define("cos", "cos(x)", sincos::cos);
        family.define("sincos", "sin(x) and cos(x)", sincos::sin_cos);
        family.define("sinpi", "sin(pi*x)", sincos::sin_pi);
        family.define("cospi", "cos(pi*x)", sincos::cos_pi);
        family.define("sincospi", "sin(pi*x) and cos(pi*x)", sincos::sin_cos_pi);
        family.define("tan", "tan(x)", tan::tan);
        family.define("asin", "asin(x)", asin::asin).ordinary(-1.0..1.0);
        family.define("acos", "acos(x)", asin::acos).ordinary(-1.0..1.0);
        family.define("atan", "atan(x)", atan::atan).ordinary(-10.0..10.0);
        family.define("atan2", "atan(x/y), in the quadrant of the point (y, x)", atan::atan2);
    }
}

/// The functions of one format, which are all under 1 ULP.
struct Family<'a> {
    library: &'a mut Library,
    suffix: &'static str,
}

impl Family<'_> {
    fn define<A>(&mut self, stem: &str, summary: &str, body: impl Body<A>) -> &mut Definition {
        let name = format!("{stem}{}", self.suffix);
        self.library.define(name, summary, body).accuracy(Accuracy::Ulp(1))
    }
}
