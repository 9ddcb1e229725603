//! An exponential at the ends of the range.

use imf_ir::Format::F32;
use imf_ir::build::{Bool, Float, branch};

use crate::kernels::exp::{Exponential, Whole, power_of_two, scale_normal};
use crate::kernels::rough::is_within;

/// Whether 2^(x/`log_of_two`) is normal, with a little to spare.
pub(crate) fn is_moderate(x: Float, log_of_two: f64) -> Bool {
    let binades = f64::from(-x.format().min_exponent()) - 0.5;
    is_within(x, binades * log_of_two)
}

/// The value of `power`, which is about 2^(x/`log_of_two`) unless that is far out of range.
pub(crate) fn extreme(power: Exponential<Float>, x: Float, log_of_two: f64) -> Float {
    let (format, half) = (x.format(), power.exponent >> 1);
    let value = || scale_normal(power.fraction, half) * power_of_two(format, power.exponent - half);
    let limit = || x.lt(0.0).select(x.literal(0.0), x + f64::INFINITY);
    // This is well past the subnormals, and leaves both halves of the exponent in range.
    branch(is_within(x, 1.25 * f64::from(format.max_exponent()) * log_of_two), value, limit)
}

/// What [`times_two_powers`] wants its fraction multiplied by, which a polynomial does at no cost.
pub(crate) const SHARE: f64 = -0.25;

/// m·2^k in `F32` with no branch, from m·[`SHARE`], a |k| below 200, and a `half` near k/2.
pub(crate) fn times_two_powers(shared: Float, k: Whole, half: Whole) -> Float {
    let first = half.scale(shared.literal(1.0));
    // Two floats whose signs and exponent fields add up to k, modulo 512, have the product -4·2^k.
    let second = ((k.low_bits().unsigned() << F32.fraction_bits()) - first.bits()).as_float(F32);
    shared * first * second
}
