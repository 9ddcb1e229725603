//! An exponential at the ends of the range.

use imf_ir::build::{Bool, Float, unless_rare};

use crate::kernels::exp::{Exponential, Whole, scale};
use crate::kernels::rough::is_within;

/// Whether 2^(x/`log_of_two`) is normal, with a little to spare.
pub(crate) fn is_moderate(x: Float, log_of_two: f64) -> Bool {
    let binades = f64::from(-x.format().min_exponent()) - 0.5;
    is_within(x, binades * log_of_two)
}

/// The value of `power`, which is about 2^(x/`log_of_two`) unless that is far out of range.
pub(crate) fn extreme(power: Exponential<Float>, x: Float, log_of_two: f64) -> Float {
    // Twice the range of exponents is as far as `scale` goes, and well past the subnormals.
    let reach = Float::nearest(x.format(), f64::from(2 * x.format().max_exponent()) * log_of_two);
    let limit = x.lt(0.0).select(x.literal(0.0), x * f64::INFINITY);
    x.abs().lt(reach).select(scale(power.fraction, power.exponent), limit)
}

/// The same for fraction·2^k, quickly where it is normal.
pub(crate) fn assembled(fraction: Float, k: Whole, x: Float, log_of_two: f64) -> Float {
    let normal = k.scale(fraction);
    let any = || extreme(Exponential { fraction, exponent: k.int() }, x, log_of_two);
    unless_rare(is_moderate(x, log_of_two), || normal, any)
}
