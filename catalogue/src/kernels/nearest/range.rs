//! Signs, exponents and ranges of f64, from their upper words.

use imf_ir::Format::{F32, F64};
use imf_ir::Type;
use imf_ir::build::{Bool, Float, Int};

use crate::kernels::rough::{from_upper_word, is_within, upper_word, with_upper_word};

/// 2^n.
pub(crate) fn two_to(n: i32) -> f64 {
    2f64.powi(n)
}

/// A constant `S32`.
pub(crate) fn whole(n: i32) -> Int {
    Int::new(Type::S32, n)
}

/// The multiple of 2^n nearest to a small x.
pub(super) fn on_grid(x: Float, n: i32) -> Float {
    let shift = 1.5 * two_to(52 + n);
    (x + shift) - shift
}

/// |x|, for use behind a branch. It shares nothing with `x.abs()`, which is free only as an operand.
pub(crate) fn magnitude(x: Float) -> Float {
    x.magnitude_bits().as_float(F64)
}

/// 2^n, for an `S32` from -1022 to 1023, and 0 for -1023.
pub(crate) fn power_of_two(n: Int) -> Float {
    from_upper_word((n + 1023).unsigned() << 20, F64)
}

/// x·2^n, where both are normal.
pub(crate) fn shifted(x: Float, n: Int) -> Float {
    with_upper_word(x, upper_word(x) + (n.unsigned() << 20))
}

/// An f32 or f64, negated if the sign bit of the `U32` is set.
pub(crate) fn flipped(x: Float, word: Int) -> Float {
    with_upper_word(x, upper_word(x) ^ word & (1u32 << 31))
}

/// Whether x is from about `low` to about `high`, which are positive.
pub(crate) fn is_between(x: Float, low: f64, high: f64) -> Bool {
    let [low, high] = [low, high].map(|limit| (limit.to_bits() >> 32) as u32);
    (upper_word(x) - low).lt(high - low)
}

/// The same for |x|, and limits within 2^±1000.
pub(crate) fn is_sized(x: Float, low: f64, high: f64) -> Bool {
    is_at_least(x, low) & is_within(x, high)
}

/// Whether |x| is from about such a limit to 2^1017. Upper words are ordered alike when read as `F32`.
pub(crate) fn is_at_least(x: Float, limit: f64) -> Bool {
    let [x, limit] = [x, x.literal(limit)].map(|it| upper_word(it).as_float(F32));
    x.abs().ge(limit)
}

/// The m in [1, 2) and the `S32` n with x = m·2^n, for a positive finite x.
pub(crate) fn split(x: Float) -> (Float, Int) {
    let is_tiny = x.lt(two_to(-1022));
    let normal = x.exact_mul(is_tiny.select(x.literal(two_to(64)), 1.0));
    let n = (upper_word(normal).signed() >> 20) - 1023;
    (shifted(normal, -n), is_tiny.select(n - 64, n))
}

/// x·2^-n and n, with the least n ≥ 0 that brings x below 2^201. From there on, 1 is lost beside x.
pub(crate) fn capped(x: Float) -> (Float, Int) {
    let n = ((upper_word(x).signed() >> 20) - (1023 + 200)).max(0);
    (shifted(x, -n), n)
}

/// x·2^-n and n, with an n ≤ 0 that keeps low words from underflowing, for a positive x. It moves
/// only an x whose square is lost beside 1 both before and after.
pub(crate) fn lifted(x: Float) -> (Float, Int) {
    let n = x.lt(two_to(-400)).select(upper_word(x).signed().literal(-300), 0);
    (x.exact_mul(power_of_two(-n)), n)
}
