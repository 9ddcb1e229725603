//! The cube root and its reciprocal: a rough value, and one Newton step.
//!
//! The residual has one rounded product in it, which costs a third of a ULP.

use imf_ir::build::{Float, unless_rare};

use crate::math::{Pair, rough};

pub(super) fn cbrt(x: Float) -> Float {
    let root = with_tiny_lifted(x.abs(), 1, |a| {
        // An infinity or a NaN enters through the residual alone.
        let largest = rough::upper_word(x.literal(f64::INFINITY)) - 1;
        let finite = rough::with_upper_word(a, rough::upper_word(a).min(largest));
        let slope = rough::reciprocal_cube_root_squared(finite);
        let root = finite * slope;
        (-(root * root)).mul_add(root, a).mul_add(third_of(slope), root)
    });
    root.with_sign_of(x)
}

pub(super) fn rcbrt(x: Float) -> Float {
    let of_normal = |a: Float| {
        let y = rough::reciprocal_cube_root(a);
        let (square, rest) = (Pair::product(y, y), a * y);
        let residual = (-square.low).mul_add(rest, (-square.high).mul_add(rest, 1.0));
        residual.mul_add(third_of(y), y)
    };
    let (a, format) = (x.abs(), x.format());
    let of_rare = || {
        let opposite = (a.bits() ^ format.infinity()).as_float(format);
        (a.eq(0.0) | a.eq(f64::INFINITY)).select(opposite, with_tiny_lifted(a, -1, of_normal))
    };
    let is_normal = rough::is_in_binades(a, format.min_exponent(), format.max_exponent());
    unless_rare(is_normal, || of_normal(a), of_rare).with_sign_of(x)
}

/// `root(a)`, which is a^(`thirds`/3), with a tiny a scaled so that no residual underflows.
fn with_tiny_lifted(a: Float, thirds: i32, root: impl Fn(Float) -> Float) -> Float {
    let format = a.format();
    let lift = 2f64.powi(format.fraction_bits());
    let is_tiny = rough::is_within(a, format.min_normal() * lift * lift);
    let root = root(is_tiny.select(a.exact_mul(lift.powi(3)), a));
    is_tiny.select(root.exact_mul(lift.powi(-thirds)), root)
}

fn third_of(x: Float) -> Float {
    x * Float::nearest(x.format(), 1.0 / 3.0)
}
