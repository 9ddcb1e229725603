//! Quotients and roots that call nothing, since a call costs a kernel its hoisted constants.

use imf_ir::Op;
use imf_ir::build::{Float, Handle, Int};

use super::range;
use super::wide::counts;
use crate::kernels::cr::estimate;
use crate::kernels::{Pair, rough};

/// 1/x within 1.01u, the same on every device.
pub(crate) fn inverse(x: Float) -> Float {
    let rough = rough::reciprocal(x);
    rough.mul_add((-x).mul_add(rough, 1.0), rough)
}

/// 1/x within 2^-101, for a low word within 2u. `nearest.sollya` has the general bounds.
pub(crate) fn reciprocal(x: Pair) -> Pair {
    let high = estimate::reciprocal(x.high);
    let residual = (-x.low).mul_add(high, (-x.high).mul_add(high, 1.0));
    Pair::new(high, (residual * high).unary(Op::Fence))
}

/// a/b within 2^-100, likewise.
pub(crate) fn quotient(a: Pair, b: Pair) -> Pair {
    let inverse = estimate::reciprocal(b.high);
    let high = (a.high * inverse).unary(Op::Fence);
    let residual = (-high).mul_add(b.high, a.high);
    let residual = if counts(a.low) { residual + a.low } else { residual };
    Pair::new(high, ((-high).mul_add(b.low, residual) * inverse).unary(Op::Fence))
}

/// √x within 2^-101, likewise. Its low word is within 2^-51 of it.
pub(crate) fn root(x: Pair) -> Pair {
    let (high, inverse) = estimate::square_roots(x.high);
    let residual = (-high).mul_add(high, x.high) + x.low;
    Pair::new(high, (residual * inverse.exact_mul(0.5)).unary(Op::Fence))
}

/// The pair, negated if the sign bit of the `U32` is set.
pub(crate) fn flipped(x: Pair, word: Int) -> Pair {
    Pair::new(range::flipped(x.high, word), range::flipped(x.low, word))
}
