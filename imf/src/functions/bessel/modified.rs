//! I₀ and I₁: from tables, and beyond those e^x/√x times a polynomial in 1/x.

use imf_ir::build::{Float, unless_rare};

use super::reciprocal_root;
use crate::fitted::bessel::{
    GROWTH_LIMIT, GROWTH0_F32, GROWTH0_F64, GROWTH1_F32, GROWTH1_F64, I0_F32, I0_F64, I1_F32,
    I1_F64,
};
use crate::functions::pieces::{Fit, Piece};
use crate::math::exp::{fine_exp, scale};
use crate::math::{ByFormat, Pair};

const I0: Fit = Fit("i0", I0_F32, I0_F64);
const I1_OVER_X: Fit = Fit("i1", I1_F32, I1_F64);

/// The pieces in each unit of x, and where the last one ends.
const DENSITY: f64 = 2.0;
const TABLE_END: f64 = 15.75;

pub(super) fn i0(x: Float) -> Float {
    let a = x.abs();
    let near = || Piece::even(a, DENSITY).value(&I0).round();
    unless_rare(a.lt(TABLE_END), near, || far(a, a.pick_list(&GROWTH0_F32, &GROWTH0_F64)))
}

pub(super) fn i1(x: Float) -> Float {
    let a = x.abs();
    let near = || {
        let Pair { high, low } = Piece::even(a, DENSITY).value(&I1_OVER_X);
        a.mul_add(high, a * low)
    };
    let far = || far(a, a.pick_list(&GROWTH1_F32, &GROWTH1_F64));
    unless_rare(a.lt(TABLE_END), near, far).with_sign_of(x)
}

fn far(x: Float, growth: &[f64]) -> Float {
    let overflowing = x.literal(x.pick(100.0, 720.0));
    let x = x.gt(overflowing).select(overflowing, x);
    let root = reciprocal_root(x);
    let inverse = root.high.mul_add(root.high, root.high.exact_mul(2.0) * root.low);
    let limit = Pair::constant(x.format(), GROWTH_LIMIT);
    let excess = (inverse - 0.03125).polynomial(growth);
    let factor = Pair::ordered_mul_add(inverse, excess, limit.high).plus_low(limit.low);
    let power = fine_exp(x);
    scale((factor * root).rounded_product(power.fraction), power.exponent)
}
