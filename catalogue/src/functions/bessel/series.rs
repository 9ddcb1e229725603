//! The power series of the Bessel functions J and I, for their accurate paths.

use imf_ir::Format::F64;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, repeat};
use imf_ir::{NanTo, Type};

use crate::kernels::Pair;
use crate::kernels::cr::accurate::number;

/// Σ (a/2)ⁿ·(sign·a²/4)^k/(k!·(k + n)!) for an f32 a ≥ 0 in f64. It is Iₙ(a) within 2^-75, relative,
/// up to 92, or by the sign Jₙ(a) within 2^-90 up to 8.
///
/// Horner's rule runs on a fraction, so that there is one division. The first term is added last:
/// it can be a midpoint, and then the others decide the rounding however small they are.
pub(super) fn power_series(order: usize, a: Float, sign: f64) -> Pair {
    // Both sides of each ratio of terms have this factor, which keeps the fraction in range.
    const SCALE: f64 = 1.0 / 1024.0;
    let (n, growth) = (order as f64, a.exact_mul(a).exact_mul(sign * SCALE / 4.0));
    let steps = a.to_int(Type::U32, Nearest, NanTo::Zero) + 23;
    let (numerator, denominator) = repeat(steps, (number(1.0), number(1.0)), |step, (p, q)| {
        let k = (steps + 1 - step).to_float(F64, Nearest);
        let q = q * k.exact_mul(k.mul_add(SCALE, n * SCALE));
        (p * growth + q, q)
    });
    let sum = numerator / denominator * growth.exact_mul(1.0 / (SCALE * (1.0 + n))) + number(1.0);
    if order == 0 { sum } else { sum * a.exact_mul(0.5) }
}
