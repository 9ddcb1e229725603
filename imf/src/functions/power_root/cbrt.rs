//! The cube root and its reciprocal: a rough value, and one Newton step.
//!
//! The residual has one rounded product in it, which costs a third of a ULP.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, unless_rare};

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::kernels::cr::accurate::number;
use crate::kernels::cr::decide::within;
use crate::kernels::{Pair, rough};

fn cbrt(x: Float) -> Float {
    let root = with_tiny_lifted(x.abs(), 1, |a| {
        // An infinity or a NaN enters through the residual alone.
        let largest = rough::upper_word(x.literal(f64::INFINITY)) - 1;
        let finite = rough::with_upper_word(a, rough::upper_word(a).min(largest));
        // The slope is a^(-2/3), and the step is root + (a - root³)·slope/3.
        let slope = rough::reciprocal_cube_root_squared(finite);
        let root = finite * slope;
        (-(root * root)).mul_add(root, a).mul_add(third_of(slope), root)
    });
    root.with_sign_of(x)
}

fn rcbrt(x: Float) -> Float {
    let of_normal = |a: Float| {
        // The step is y + (1 - a·y³)·y/3.
        let y = rough::reciprocal_cube_root(a);
        let (square, rest) = (Pair::product(y, y), a * y);
        let residual = (-square.low).mul_add(rest, (-square.high).mul_add(rest, 1.0));
        residual.mul_add(third_of(y), y)
    };
    let (a, format) = (x.abs(), x.format());
    let of_rare = || {
        // 0 and ∞ trade places.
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
    // A residual's last bit is about two significands below a. The scale is a cube.
    let is_tiny = rough::is_within(a, format.min_normal() * lift * lift);
    let root = root(is_tiny.select(a.exact_mul(lift.powi(3)), a));
    is_tiny.select(root.exact_mul(lift.powi(-thirds)), root)
}

fn third_of(x: Float) -> Float {
    x * Float::nearest(x.format(), 1.0 / 3.0)
}

/// a·y², for y = 1/∛a.
fn cr_cbrt(x: Float) -> Float {
    let a = x.abs().widen(F64);
    let y = estimated(a);
    let accurate = || {
        let y = refined(a, y);
        y * y * a
    };
    within(x.is_finite_nonzero(), a * y * y, accurate, || x + x).with_sign_of(x)
}

fn cr_rcbrt(x: Float) -> Float {
    let a = x.abs().widen(F64);
    let y = estimated(a);
    let opposite = || x.is_nan().select(x + x, (x.bits() ^ F32.infinity()).as_float(F32));
    within(x.is_finite_nonzero(), y, || refined(a, y), opposite).with_sign_of(x)
}

/// 1/∛a within 2^-51, by one Newton step.
fn estimated(a: Float) -> Float {
    let y = rough::reciprocal_cube_root(a);
    (-(a * y)).mul_add(y * y, 1.0).mul_add(y * (1.0 / 3.0), y)
}

/// The same within 2^-99, by another.
fn refined(a: Float, y: Float) -> Pair {
    let residual = (number(1.0) - Pair::product(y, y) * Pair::product(a, y)).round();
    Pair::ordered_mul_add(residual, y * (1.0 / 3.0), y)
}

pub(super) fn define(library: &mut Library) {
    library
        .math("cbrt", "x^(1/3)", cbrt)
        .accuracy(Ulp(1))
        .ordinary(-100.0..100.0)
        .worst(F32, 0.734, &[0x2b354542])
        .worst(F64, 0.734, &[0x3fd6a0a0de9e634a])
        .fitted_by(&["rough.sollya"])
        .correctly_rounded(cr_cbrt);
    library
        .math("rcbrt", "x^(-1/3)", rcbrt)
        .accuracy(Ulp(1))
        .ordinary(-100.0..100.0)
        .worst(F32, 0.846, &[0xe20047c1])
        .worst(F64, 0.832, &[0xffe0002cad3b501c])
        .fitted_by(&["rough.sollya"])
        .correctly_rounded(cr_rcbrt);
}
