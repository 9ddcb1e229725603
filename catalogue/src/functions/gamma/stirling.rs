//! Γ outside the tables: next to its pole at 0, by Stirling's series, and by reflection.

use imf_ir::build::Float;

use crate::fitted::gamma::{INVERSE_PI, REGULAR_F32, REGULAR_F64, STIRLING, STIRLING_CONSTANT};
use crate::kernels::sincos::sin_pi;
use crate::kernels::{ByFormat, Pair, rough};

/// Where the tables end toward 0.
pub(super) const SMALL: f64 = 0.0625;

/// log |Γ(x)| = log Γ(1 + x) - log |x|, from that logarithm, up to [`SMALL`] on either side.
pub(super) fn near_pole(x: Float, log: Pair) -> Pair {
    Pair::new(-log.high, x.mul_add(x.polynomial(x.pick_list(&REGULAR_F32, &REGULAR_F64)), -log.low))
}

/// log Γ(a) = (a - 1/2)(log a - 1) + log √2π - 1/2 + 1/12a - …, from log a, for an a above 256. It
/// overflows only with the result.
pub(super) fn log_gamma(a: Float, log: Pair) -> Float {
    let (r, constant) = (rough::seeded_reciprocal(a), STIRLING_CONSTANT[0] + 0.5);
    let [first, constant] = [STIRLING[0], constant].map(|it| Float::nearest(a.format(), it));
    let series = a.pick(first, (r * r).mul_add(Float::nearest(a.format(), STIRLING[1]), first));
    let rest = log.round().mul_add(-0.5, r.mul_add(series, constant));
    a.mul_add(log.high - 1.0, a.mul_add(log.low, rest))
}

/// The same within 2^-55, for an `F64` from 32 to 200.
pub(super) fn fine_log_gamma(a: Float, log: Pair) -> Pair {
    let r = inverse(a);
    let growth = Pair::new(log.high - 1.0, log.low) * (a - 0.5);
    let Pair { high, low } = growth.plus_smaller(Pair::constant(a.format(), STIRLING_CONSTANT));
    Pair::new(high, r.mul_add((r * r).polynomial(&STIRLING), low))
}

/// |x|·sin(πx)/π, which is 1/(Γ(x)·Γ(-x)) for a negative x.
pub(super) fn reflection(x: Float) -> Pair {
    sin_pi(x).normalized() * (Pair::constant(x.format(), INVERSE_PI) * x.abs())
}

/// 1/x within 0.51 ULP, well inside the normal range, and with no call of a division.
pub(super) fn inverse(x: Float) -> Float {
    x.pick(rough::seeded_reciprocal(x), Pair::from(x).rounded_reciprocal())
}
