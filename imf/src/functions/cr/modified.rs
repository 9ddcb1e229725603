//! The modified Bessel functions I₀ and I₁.

use imf_ir::build::{Float, branch};

use super::decide::{decide, is_clear_of_subnormals, magnitude_up_to, rounded};
use super::estimate;
use super::series::power_series;
use crate::fitted::cr_bessel::{GROWTH0, GROWTH1, I0, I1};
use crate::fitted::exp::LOG2_E;

pub(super) fn i0(x: Float) -> Float {
    magnitude(0, x, &I0, &GROWTH0)
}

pub(super) fn i1(x: Float) -> Float {
    magnitude(1, x, &I1, &GROWTH1).with_sign_of(x)
}

/// Both functions overflow before 92.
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
