//! b^x = 2^k·b^r, without a branch: `F32` holds every power of two that counts.

use imf_ir::Format::{self, F16, F32};
use imf_ir::build::Float;

use super::{clamped, fit_for};
use crate::fitted::narrow::{
    EXP_BF16, EXP_F16, EXP_F16_APART, EXP2_BF16, EXP2_F16, EXP2_F16_APART, EXP10_BF16, EXP10_F16,
    EXP10_F16_APART,
};
use crate::math::exp::{Whole, power_of_two};

pub(super) fn exp(x: Float, format: Format) -> Float {
    in_base(x, format, std::f64::consts::LOG2_E, [&EXP_F16, &EXP_BF16], EXP_F16_APART)
}

pub(super) fn exp2(x: Float, format: Format) -> Float {
    in_base(x, format, 1.0, [&EXP2_F16, &EXP2_BF16], EXP2_F16_APART)
}

pub(super) fn exp10(x: Float, format: Format) -> Float {
    in_base(x, format, std::f64::consts::LOG2_10, [&EXP10_F16, &EXP10_BF16], EXP10_F16_APART)
}

/// For b = 2^`doublings`. `apart` is the one `F16` input that the fit leaves out, with its result.
fn in_base(x: Float, format: Format, doublings: f64, fits: [&[f64]; 2], apart: [f64; 2]) -> Float {
    // A quarter of the least subnormal rounds to 0, and its reciprocal overflows.
    let reach = f64::from(format.fraction_bits() - format.min_exponent() + 2);
    let (limited, fit) = (clamped(x, reach / doublings), fit_for(format, fits));
    if format == F16 {
        return x.eq(apart[0]).select(x.literal(apart[1]), power(limited, doublings, fit));
    }
    // 2^k would leave the normal range of `F32`, but its root does not.
    let root = power(limited, doublings / 2.0, fit);
    root * root
}

fn power(x: Float, doublings: f64, fit: &[f64]) -> Float {
    let k = Whole::nearest(x, doublings);
    let r = k.float.mul_add(Float::nearest(F32, -1.0 / doublings), x);
    r.mul_add(r.polynomial(fit), 1.0).exact_mul(power_of_two(F32, k.int()))
}
