//! The zeros of log |Γ| below -2: one on each side of each pole.
//!
//! Around a zero z, 1/|Γ(x)| = 1 + (x - z)·G(x). As 1/Γ has no poles, G is a short polynomial.

use std::f64::consts::LN_2;

use imf_ir::Rounding::{Nearest, Zero};
use imf_ir::build::{Bool, Float};
use imf_ir::{NanTo, Type};

use crate::fitted::gamma::{NEGATIVE_ZEROS_F32, NEGATIVE_ZEROS_F64};
use crate::kernels::Pair;
use crate::kernels::pieces::{Fit, horner};
use crate::kernels::rough::{upper_fraction_bits, upper_word};

const ZEROS: Fit = Fit("log_gamma_zeros", NEGATIVE_ZEROS_F32, NEGATIVE_ZEROS_F64);

/// Whether log Γ(|x|) + log |`divisor`| would lose over two bits. Below -18 no float is near enough
/// to a zero for that to matter.
pub(super) fn is_near_zero(x: Float, of_magnitude: Float, divisor: Float) -> Bool {
    // Read as a number, an encoding gives the logarithm within 0.03.
    let unit = 2f64.powi(upper_fraction_bits(x.format()));
    let word = (upper_word(divisor.abs()) - upper_word(x.literal(0.978515625))).signed();
    let log_step = Float::nearest(x.format(), LN_2 / unit);
    let sum = word.to_float(x.format(), Nearest).mul_add(log_step, of_magnitude);
    sum.abs().lt(of_magnitude.mul_add(0.1875, 0.28125)) & x.lt(-2.0) & x.gt(-18.0)
}

/// 1/|Γ(x)|, whose distance from 1 is accurate too.
pub(super) fn inverse_gamma_near_zero(x: Float) -> Pair {
    // Each half unit has one zero. The first two share the dip between them, which ends near -2.6.
    let half_units = x.mul_add(-2.0, -4.0).to_int(Type::U32, Zero, NanTo::Zero);
    let index = x.lt(-2.59375).select(half_units, 0);
    let ([high, low, constant, slope], rest) = ZEROS.row(x.format(), index);
    let t = x - high;
    let quotient = Pair::ordered_mul_add(t, slope, constant).plus_low(horner(t, &rest));
    (Pair::ordered_sum(t, -low) * quotient.normalized() + x.literal(1.0)).normalized()
}
