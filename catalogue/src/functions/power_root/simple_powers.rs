//! x^y for the exponents that programs write most: 2, 3, 1/2 and -1. Where y is a literal, a
//! compiler keeps nothing else of `pow`.

use imf_ir::build::{Bool, Float, branch};

use crate::kernels::rough::{is_within, upper_fraction_bits, upper_word};
use crate::kernels::{ByFormat, Pair};

/// Whether the upper word of y has at most two significant bits, which takes one instruction.
pub(super) fn may_be_simple(y: Float) -> Bool {
    (upper_word(y) & ((1u32 << (upper_fraction_bits(y.format()) - 1)) - 1)).eq(0)
}

pub(super) fn is_simple(y: Float) -> Bool {
    y.eq(2.0) | y.eq(3.0) | y.eq(0.5) | y.eq(-1.0)
}

/// For a y that [`is_simple`].
pub(super) fn simple_power(x: Float, y: Float) -> Float {
    let above_one = || branch(y.eq(2.0), || x * x, || cube(x));
    let below_one = || branch(y.eq(0.5), || root(x), || inverse(x));
    branch(y.gt(1.0), above_one, below_one)
}

fn cube(x: Float) -> Float {
    let (square, lifted) = (Pair::product(x, x), x * scale(x, 1.0, 0.0));
    let cube = square.high.mul_add(lifted, square.low * lifted) * scale(x, -1.0, 0.0);
    // Where the square may overflow, the cube does.
    is_within(x, x.pick(1e18, 1e150)).select(cube, x * f64::INFINITY).with_sign_of(x)
}

/// Unlike `sqrt`, it is +0 for -0 and ∞ for -∞.
fn root(x: Float) -> Float {
    let a = x.abs();
    let root = Pair::from(a * scale(x, 1.0, 0.0)).sqrt().round() * scale(x, -0.5, 0.0);
    x.is_finite().select(x.lt(0.0).select(x.literal(f64::NAN), root), a + a)
}

fn inverse(x: Float) -> Float {
    let scale = scale(x, 1.0, -1.0);
    let inverse = Pair::from(x * scale).rounded_reciprocal() * scale;
    let magnitude = x.abs().eq(f64::INFINITY).select(x.literal(0.0), inverse);
    x.eq(0.0).select(x.literal(f64::INFINITY), magnitude).with_sign_of(x)
}

/// A power of two that keeps low words from underflowing: 2^64 or 2^128, raised to `small` for an
/// |x| below 1 and else to `large`.
fn scale(x: Float, small: f64, large: f64) -> Float {
    let [small, large] = [small, large].map(|n| (n * x.pick(64.0, 128.0)).exp2());
    is_within(x, 1.0).select(x.literal(small), large)
}
