//! The short ways of f16, whose products are normal in f32 and far from its limits.

use imf_ir::Format::F32;
use imf_ir::Rounding::Zero;
use imf_ir::Target;
use imf_ir::build::{Float, Int, unless_rare};

use super::float::{KEPT, added, infinite, power, products, truncated};

/// The exponent field of 16^e, for the highest exponent e of a product: 0 if all are zero, and from
/// 0xff on if one is not finite.
///
/// A sum of eight powers of 16 is below 16 times the largest. So an fma for each product finds it,
/// where an add and a maximum would take the slower integer units.
pub(super) fn highest_field(powers: &[(Int, Int)]) -> Int {
    let add = |sum: Float, &(a, b): &(Int, Int)| a.as_float(F32).mul_add(b.as_float(F32), sum);
    let sums = powers.chunks(8).map(|eight| eight.iter().fold(Float::new(F32, 0.0), add).bits());
    (sums.reduce(Int::max).expect("a product") >> F32.fraction_bits()).signed()
}

/// A block whose c and result are f32. Unless that result is c itself, it is zero or normal, so one
/// scale serves all terms and a conversion rounds the sum.
pub(super) fn single_block(pairs: &[(Int, Int)], c: Int, target: &dyn Target) -> Int {
    let (factors, powers): (Vec<_>, Vec<_>) = pairs.chunks(2).map(|it| (it[0], it[1])).unzip();
    let (bias, c) = (F32.max_exponent(), c.as_float(F32));
    let (field, c_field) =
        (highest_field(&powers), (c.magnitude_bits() >> F32.fraction_bits()).signed());
    let finite = || {
        // The exponent field of the largest term.
        let top = ((field + 3 * bias) >> 2).max(c_field);
        let scale = power(top.literal(2 * bias + KEPT) - top);
        let cut = |value: Float| truncated(value * scale, target);
        let (negative, magnitude) = added(products(&factors).map(cut), || cut(c));
        let size = magnitude.to_float(F32, Zero).exact_mul(power(top - KEPT)).bits();
        let is_c = field.eq(0) & c.magnitude_bits().ne(0);
        is_c.select(c.bits(), negative.select(size | F32.sign_mask(), size))
    };
    unless_rare(field.max(c_field).lt(0xff), finite, || infinite(&factors, c, F32))
}
