//! The hardware's estimates, whose bits are not published: the true value, moved within its error.

use super::exact::{nearest, value};
use crate::isa::{Estimate, Type};

const FRACTION: u64 = (1 << 52) - 1;

/// A number in [-1, 1) that depends on every bit of `key`.
pub(super) fn noise(key: u64) -> f64 {
    let stir = |x: u64| (x ^ x >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    stir(stir(stir(key))) as i64 as f64 / -(i64::MIN as f64)
}

/// The error in ULP. Intel's OpenCL gives the instruction alone for `sqrt` and `rsqrt`, so their
/// bounds are OpenCL's. Its integer division needs the reciprocal within one.
fn bound(function: Estimate) -> f64 {
    match function {
        Estimate::Reciprocal => 1.0,
        Estimate::ReciprocalRoot => 2.0,
        Estimate::Root | Estimate::Exp2 | Estimate::Log2 => 3.0,
        Estimate::Sine | Estimate::Cosine => 4.0,
    }
}

/// A power of two is not moved, nor what rounds to zero or infinity.
pub(super) fn of(function: Estimate, ty: Type, bits: u64) -> u64 {
    let x = value(bits, ty);
    let y = match function {
        Estimate::Reciprocal => x.recip(),
        Estimate::Root => x.sqrt(),
        Estimate::ReciprocalRoot => x.sqrt().recip(),
        Estimate::Exp2 => x.exp2(),
        Estimate::Log2 => x.log2(),
        Estimate::Sine => x.sin(),
        Estimate::Cosine => x.cos(),
    };
    let rounded = nearest(y, ty);
    if !value(rounded, ty).is_finite() || value(rounded, ty) == 0.0 || y.to_bits() & FRACTION == 0 {
        return rounded;
    }
    let binade = f64::from_bits(y.abs().to_bits() & !FRACTION);
    let ulp = (binade / (1u64 << ty.fraction_bits()) as f64).max(value(1, ty));
    // Rounding adds the last half.
    let error = noise(bits ^ (function as u64) << 32) * (bound(function) - 0.5) * ulp;
    nearest((y.abs() + error).max(0.0).copysign(y), ty)
}
