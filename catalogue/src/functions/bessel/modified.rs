//! I₀ and I₁: from tables, and beyond those e^x/√x times a polynomial in 1/x.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, branch, unless_rare};

use super::root::ReciprocalRoot;
use super::series::power_series;
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::fitted::cr_bessel::{self, GROWTH0, GROWTH1};
use crate::fitted::exp::LOG2_E;
use crate::fitted::modified::{
    GROWTH_LIMIT, GROWTH0_F32, GROWTH0_F64, GROWTH1_F32, GROWTH1_F64, I0_F32, I0_F64, I1_F32,
    I1_F64,
};
use crate::kernels::cr::decide::{decide, is_clear_of_subnormals, magnitude_up_to, rounded};
use crate::kernels::cr::estimate;
use crate::kernels::exp::{Exponential, fine_exp, power_of_two};
use crate::kernels::pieces::{Fit, Piece, at_most};
use crate::kernels::{ByFormat, Pair};

const I0: Fit = Fit("i0", I0_F32, I0_F64);

const I1_OVER_X: Fit = Fit("i1", I1_F32, I1_F64);

/// The pieces in each unit of x.
const DENSITY: f64 = 2.0;

/// Where the last of 32 pieces ends.
const TABLE_END: f64 = 15.75;

fn i0(x: Float) -> Float {
    let a = x.abs();
    let near = || Piece::even(a, DENSITY).value(&I0).round();
    unless_rare(a.lt(TABLE_END), near, || far(a, a.pick_list(&GROWTH0_F32, &GROWTH0_F64)))
}

/// It is odd, and the table holds it over x.
fn i1(x: Float) -> Float {
    let a = x.abs();
    let near = || {
        let Pair { high, low } = Piece::even(a, DENSITY).value(&I1_OVER_X);
        a.mul_add(high, a * low)
    };
    let far = || far(a, a.pick_list(&GROWTH1_F32, &GROWTH1_F64));
    unless_rare(a.lt(TABLE_END), near, far).with_sign_of(x)
}

/// e^x/√(2πx)·(1 + P(1/x - 1/32)), where 1/32 is about the middle of the range of 1/x.
fn far(x: Float, growth: &[f64]) -> Float {
    // Both functions overflow before 92 or 714.
    let x = at_most(x, x.pick(100.0, 720.0));
    let root = ReciprocalRoot::of(x);
    let factor = root.times(GROWTH_LIMIT[0], (root.inverse - 0.03125).polynomial(growth));
    let Exponential { fraction, exponent } = fine_exp(x);
    // The power of two overflows before the result does, so a part of it comes last.
    factor.rounded_product(fraction) * power_of_two(x.format(), exponent - 32) * 2f64.powi(32)
}

fn cr_i0(x: Float) -> Float {
    magnitude(0, x, &cr_bessel::I0, &GROWTH0)
}

fn cr_i1(x: Float) -> Float {
    magnitude(1, x, &cr_bessel::I1, &GROWTH1).with_sign_of(x)
}

/// The estimate is xⁿ·P(x²) up to 12, and e^x/√x·Q(1/x) beyond. Both functions overflow before 92.
fn magnitude(order: usize, x: Float, near: &[f64], growth: &[f64]) -> Float {
    let a = magnitude_up_to(x, 92.0);
    let near = || {
        let even = (a * a).polynomial(near);
        if order == 0 { even } else { even * a }
    };
    let far = || {
        let inverse = estimate::square_roots(a).1;
        estimate::exp2(a, LOG2_E[0]) * inverse * (inverse * inverse).polynomial(growth)
    };
    let accurate = || rounded(power_series(order, a, 1.0));
    decide(branch(x.abs().le(12.0), near, far), is_clear_of_subnormals(x), accurate)
}

pub(super) fn define(library: &mut Library) {
    library
        .math("i0", "modified Bessel function I0(x)", i0)
        .accuracy(Ulp(2))
        .ordinary(-10.0..10.0)
        .mix("Kaiser windows", [uniform(0.0..20.0)])
        .mix("concentrations", [magnitudes(0.01..700.0)])
        .worst(F32, 1.185, &[0x4154020d])
        .worst(F64, 1.238, &[0xc0171d11832bb77d])
        .fitted_by(&["modified.sollya", "exp.sollya", "cr_bessel.sollya", "cr.sollya"])
        .correctly_rounded(cr_i0);
    library
        .math("i1", "modified Bessel function I1(x)", i1)
        .accuracy(Ulp(2))
        .ordinary(-10.0..10.0)
        .mix("Kaiser windows", [uniform(0.0..20.0)])
        .mix("concentrations", [magnitudes(0.01..700.0)])
        .worst(F32, 1.208, &[0x416c426d])
        .worst(F64, 1.266, &[0xc02a88b232fcbabd])
        .fitted_by(&["modified.sollya", "exp.sollya", "cr_bessel.sollya", "cr.sollya"])
        .correctly_rounded(cr_i1);
}
