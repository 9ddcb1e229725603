//! From an estimate in f64, or a pair of f64, to the nearest f32.

use imf_ir::Format::{F32, F64};
use imf_ir::Rounding::Nearest;
use imf_ir::Type;
use imf_ir::build::{Bool, Float, Int, branch, unless_rare};

use crate::kernels::Pair;

/// How many steps of f64 an estimate may be off, for any seed: at least 2^-38 of it.
const DOUBT: u32 = 1 << 15;

/// The nearest f32 to the value that `estimate` stands for, if that `holds` and no midpoint is
/// within its doubt. Else it is `otherwise()`.
///
/// The test knows the midpoints of normal numbers, and the threshold of overflow. An estimate in
/// the subnormals of f32 holds only if the value is known to be far from their midpoints.
pub(crate) fn decide(estimate: Float, holds: Bool, otherwise: impl FnOnce() -> Float) -> Float {
    // The 29 bits that rounding drops, at the top of a word. A midpoint has only the first set.
    let dropped = estimate.bits().cast(Type::U32) << 3;
    let is_clear = (dropped + ((1 << 31) + 8 * DOUBT)).gt(16 * DOUBT);
    let nearest = estimate.convert(F32, Nearest);
    unless_rare(holds & is_clear, || nearest, otherwise)
}

/// [`decide`], where the estimate and the accurate value hold for every input.
pub(crate) fn everywhere(estimate: Float, accurate: impl FnOnce() -> Pair) -> Float {
    decide(estimate, Bool::new(true), || rounded(accurate()))
}

/// [`decide`], where both hold in a domain, and the f32 result `outside` it is plain.
pub(crate) fn within(
    domain: Bool,
    estimate: Float,
    accurate: impl FnOnce() -> Pair,
    outside: impl FnOnce() -> Float,
) -> Float {
    decide(estimate, domain, || branch(domain, || rounded(accurate()), outside))
}

/// The f32 nearest to a pair, subnormal or not. Rounding to odd first makes two roundings one.
pub(crate) fn rounded(value: Pair) -> Float {
    to_odd(value.normalized()).convert(F32, Nearest)
}

/// A normalized pair as one float, which is odd unless it is exact.
pub(crate) fn to_odd(Pair { high, low }: Pair) -> Float {
    let is_beyond = (high.bits() ^ low.bits()).signed().lt(0);
    let odd = (high.bits() - is_beyond.to_int(Type::U64)) | 1;
    low.abs().gt(0.0).select(odd.as_float(F64), high)
}

/// The lesser of |x| and the limit, in f64. A NaN stays one.
pub(crate) fn magnitude_up_to(x: Float, limit: f64) -> Float {
    x.abs().gt(limit).select(x.literal(limit), x.abs()).widen(F64)
}

/// Whether an f32 is zero or at least 2^-125 in magnitude, so that half of it is not subnormal.
pub(crate) fn is_clear_of_subnormals(x: Float) -> Bool {
    let twice: Int = x.bits() << 1;
    (twice - 1).ge(2 * F32.power_of_two(-125) - 1)
}
