//! What the correctly rounded error functions share. Far from 0 they rest on erfcx a = r·P(r),
//! where r = 1/(a + 4) takes the whole half line to (0, 1/4].

use imf_ir::build::{Float, branch};

use crate::fitted::cr_erf::{ERFCX, LONG_ERF, LONG_ERFCX};
use crate::kernels::Pair;
use crate::kernels::cr::accurate::{self, number, polynomial};
use crate::kernels::cr::estimate;

/// erf a - `level` for a ≥ 0. From 1/2 on it is taken from erfc a and `tail`, which is 1 - `level`.
pub(super) fn erf_less(a: Float, level: Float, tail: Float) -> Pair {
    let square = Pair::product(a, a);
    // erf a = a·P(a²).
    let near = || polynomial(square, "erf", &LONG_ERF) * a - level;
    branch(a.lt(0.5), near, || -accurate_complement(a.into(), square) + tail)
}

/// erfcx(a·factor) within 2^-40, for a ≥ 0.
pub(super) fn scaled_complement(a: Float, factor: f64) -> Float {
    let r = estimate::reciprocal(a.mul_add(factor, 4.0));
    r * r.polynomial(&ERFCX)
}

pub(super) fn accurate_scaled_complement(a: Pair) -> Pair {
    let r = (a + number(4.0)).reciprocal();
    r * polynomial(r, "erfcx", &LONG_ERFCX)
}

/// erfc a, from a ≥ 0 and a².
pub(super) fn accurate_complement(a: Pair, square: Pair) -> Pair {
    accurate_scaled_complement(a) * accurate::exp(-square)
}
