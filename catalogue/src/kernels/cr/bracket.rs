//! The rounding test for an estimate with an absolute error, as next to a function's zeros.

use imf_ir::Format::F32;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, branch, unless_rare};

use super::decide::rounded;
use crate::kernels::Pair;

/// The nearest f32 to a value that is within `slack`, plus 2^-38 of itself, of `estimate`. If both
/// ends of that bracket round alike, so does the value, subnormal or not. An infinite slack leaves
/// every input to `accurate`, which holds in `domain`.
pub(crate) fn bracketed(
    domain: Bool,
    (estimate, slack): (Float, Float),
    accurate: impl FnOnce() -> Pair,
    outside: impl FnOnce() -> Float,
) -> Float {
    let doubt = estimate.abs().mul_add(2f64.powi(-38), slack);
    let [lower, upper] = [estimate - doubt, estimate + doubt].map(|end| end.convert(F32, Nearest));
    let otherwise = || branch(domain, || rounded(accurate()), outside);
    unless_rare(domain & lower.eq(upper), || upper, otherwise)
}
