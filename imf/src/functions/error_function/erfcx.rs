//! The scaled complementary error function, e^(x²)·erfc x.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, branch, unless_rare};

use super::accurate_erf::{accurate_scaled_complement, scaled_complement};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::fitted::erf::{ERFCX_F32, ERFCX_F64, INVERSE_ROOT_PI};
use crate::fitted::exp::LOG2_E;
use crate::kernels::cr::decide::{decide, rounded};
use crate::kernels::cr::{accurate, estimate};
use crate::kernels::exp::{Exponential, fine_exp, scale};
use crate::kernels::pieces::{Fit, Piece, limited};
use crate::kernels::rough::upper_word;
use crate::kernels::{ByFormat, Pair};

const ERFCX: Fit = Fit("erfcx", ERFCX_F32, ERFCX_F64);

/// Below 0 it is 2e^(x²) - erfcx(-x).
fn erfcx(x: Float) -> Float {
    // Within the last piece, which ends at 29.875.
    const TABLE_END: f64 = 29.75;
    let a = limited(x, TABLE_END);
    let of_magnitude = Piece::widening(a, [1.0, 0.0]).value(&ERFCX);
    let reflected = || {
        // By 10 or 27 the result has overflowed.
        let a = a.min(x.pick(10.0, 27.0));
        // With 2e^(x²) = m·2^k, it is (m - 2^-k·erfcx a)·2^k.
        let Exponential { fraction, exponent } = fine_exp(Pair::product(a, a));
        let exponent = exponent + 1;
        // From k = 60 on, the second term is far below the last bit.
        let unit = scale(x.literal(1.0), -exponent.min(60));
        scale((fraction - of_magnitude.scaled(unit)).round(), exponent)
    };
    // As an unsigned number, the upper word of a negative x is larger too.
    let is_tabulated = upper_word(x).lt(upper_word(x.literal(TABLE_END)));
    let rare = || branch(x.le(0.0), reflected, || asymptotic(x));
    unless_rare(is_tabulated, || of_magnitude.round(), rare)
}

/// (1 - 1/2x² + 1·3/(2x²)² - …)/(x·√π).
fn asymptotic(x: Float) -> Float {
    // Where the table ends, the first term left out is 2^-36 or 2^-65.
    let terms = (0..x.pick(3, 7)).scan(1.0, |term, n| {
        *term *= -0.5 - f64::from(n);
        Some(*term)
    });
    let (w, limit) = (x.literal(1.0) / (x * x), Pair::constant(x.format(), INVERSE_ROOT_PI));
    (limit.high + (w * limit.high).mul_add(w.polynomial(&Vec::from_iter(terms)), limit.low)) / x
}

/// Below 0 it is 2e^(x²) - erfcx(-x).
fn cr_erfcx(x: Float) -> Float {
    let a = x.abs().widen(F64);
    let (square, of_magnitude) = (a.exact_mul(a), scaled_complement(a, 1.0));
    let reflected =
        || (estimate::exp2_less_one(square, LOG2_E[0]) + 1.0).mul_add(2.0, -of_magnitude);
    let estimate = branch(x.lt(0.0), reflected, || of_magnitude);
    let accurate = || {
        let of_magnitude = accurate_scaled_complement(a.into());
        let reflected = || accurate::exp(square).scaled(2.0) - of_magnitude;
        rounded(branch(x.lt(0.0), reflected, || of_magnitude))
    };
    let limit = || x.gt(0.0).select(x.literal(0.0), x.abs() + f64::INFINITY);
    // The result overflows below -9.39. It is about 1/(x·√π) far out, and so normal up to 2^125.
    let is_below = |end: f64| x.gt(-9.5) & x.lt(end);
    decide(estimate, is_below(2f64.powi(125)), || branch(is_below(f64::INFINITY), accurate, limit))
}

pub(super) fn define(library: &mut Library) {
    library
        .math("erfcx", "e^(x²)·erfc(x)", erfcx)
        .accuracy(Ulp(2))
        .ordinary(0.0..20.0)
        .worst(F32, 1.382, &[0x42909c3a])
        .worst(F64, 1.375, &[0x40b22a525b94fb51])
        .fitted_by(&["erf.sollya", "exp.sollya", "cr_erf.sollya", "cr.sollya"])
        .correctly_rounded(cr_erfcx);
}
