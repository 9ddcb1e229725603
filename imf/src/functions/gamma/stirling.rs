//! Γ outside the tables, from L = log Γ(1 + |x|): above 0, Γ(x) = e^L/x, and below, by reflection,
//! Γ(x) = e^-L/(sin(πx)/π).

use imf_ir::Op;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle, branch};

use crate::fitted::gamma::{INVERSE_PI, STIRLING_CONSTANT, STIRLING_F32, STIRLING_F64};
use crate::kernels::log::fine_log;
use crate::kernels::sincos::sin_pi;
use crate::kernels::{ByFormat, Pair};

/// Nearer to 0 than this, Γ(x) = 1/x - 0.577… is 1/x within 2^-62.
pub(super) const TINY: f64 = 1.0 / (1u64 << 62) as f64;

/// x above 0, and sin(πx)/π below, which near 0 is x too.
pub(super) fn divisor(x: Float) -> Pair {
    let reflected = || sin_pi(x).normalized() * Pair::constant(x.format(), INVERSE_PI);
    branch(x.gt(-TINY), || x.into(), reflected)
}

pub(super) fn negated_below_zero(value: Pair, x: Float) -> Pair {
    value.scaled(x.literal(1.0).with_sign_of(x))
}

/// log Γ(z) for z ≥ 1, as (z - 1/2)(log z - 1) + log √2π - 1/2 + P(1/z)/z. The high word overflows
/// only with the result.
pub(super) fn log_gamma(Pair { high: z, low }: Pair) -> Pair {
    let (log, r) = (fine_log(z), z.unary(Op::Reciprocal(Nearest)));
    let growth = Pair::ordered_sum(z, z.literal(-0.5)) * (log - z.literal(1.0)).normalized();
    let constant = Pair::constant(z.format(), STIRLING_CONSTANT);
    // P is in powers of 1/z - 1/2, about the middle of its range.
    let series = (r - 0.5).polynomial(z.pick_list(&STIRLING_F32, &STIRLING_F64));
    let rest = Pair::ordered_mul_add(r, series, constant.high).plus_low(constant.low);
    // The low word of z enters by the derivative, about log z - 1/2z - 1/12z².
    let slope = (-r).mul_add(r.mul_add(series, 0.5), log.high);
    let sum = growth + rest;
    Pair::new(sum.high, low.mul_add(slope, sum.low))
}
