//! The cube root and its reciprocal: a rough value, and one correction.
//!
//! In `F32` that is a Newton step. Its residual has one rounded product in it, which costs a third
//! of a ULP. In `F64` the rough value is so short that the residual is exact, and a series follows.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, branch, unless_rare};

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::kernels::cr::accurate::number;
use crate::kernels::cr::decide::within;
use crate::kernels::{Pair, rough};

fn cbrt(x: Float) -> Float {
    let a = x.abs();
    let root = match x.format() {
        F32 => with_tiny_lifted(a, 1, root_by_newton),
        _ => of_any(a, 1, root_by_series, || a + a),
    };
    root.with_sign_of(x)
}

fn rcbrt(x: Float) -> Float {
    let a = x.abs();
    let of_normal = if x.format() == F32 { reciprocal_by_newton } else { reciprocal_by_series };
    // 0 and ∞ trade places.
    let opposite =
        || a.is_nan().select(a + a, (a.bits() ^ x.format().infinity()).as_float(x.format()));
    of_any(a, -1, of_normal, opposite).with_sign_of(x)
}

fn root_by_newton(a: Float) -> Float {
    // An infinity or a NaN enters through the residual alone.
    let finite = a.bits().min(F32.infinity() - 1).as_float(F32);
    // The slope is a^(-2/3), and the step is root + (a - root³)·slope/3.
    let slope = rough::reciprocal_cube_root_squared(finite);
    let root = finite * slope;
    (-(root * root)).mul_add(root, a).mul_add(third_of(slope), root)
}

/// The step is y + (1 - a·y³)·y/3.
fn reciprocal_by_newton(a: Float) -> Float {
    let y = rough::reciprocal_cube_root(a);
    let (square, rest) = (Pair::product(y, y), a * y);
    let residual = (-square.low).mul_add(rest, (-square.high).mul_add(rest, 1.0));
    residual.mul_add(third_of(y), y)
}

/// a·y²·(1 - e)^(-2/3).
fn root_by_series(a: Float) -> Float {
    let (y, e) = guess_and_residual(a);
    let Pair { high, low } = Pair::product(a, y.exact_mul(y));
    high + (high * e).mul_add(e.polynomial(&[2.0 / 3.0, 5.0 / 9.0, 40.0 / 81.0]), low)
}

/// y·(1 - e)^(-1/3).
fn reciprocal_by_series(a: Float) -> Float {
    let (y, e) = guess_and_residual(a);
    (y * e).mul_add(e.polynomial(&[1.0 / 3.0, 2.0 / 9.0, 14.0 / 81.0]), y)
}

/// y near 1/∛a, and e = 1 - a·y³. That is below 2^-15.1, so a fourth term would be below 2^-61.
fn guess_and_residual(a: Float) -> (Float, Float) {
    let y = rough::short_reciprocal_cube_root(a);
    (y, (-a).mul_add(y.exact_mul(y).exact_mul(y), 1.0))
}

/// a^(`thirds`/3), which is `special` for 0, ∞ and a NaN.
fn of_any(
    a: Float,
    thirds: i32,
    of_normal: fn(Float) -> Float,
    special: impl FnOnce() -> Float,
) -> Float {
    let format = a.format();
    let is_normal = rough::is_in_binades(a, format.min_exponent(), format.max_exponent() + 1);
    let subnormal = || with_tiny_lifted(a, thirds, of_normal);
    unless_rare(is_normal, || of_normal(a), || branch(a.is_finite_nonzero(), subnormal, special))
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
        .mix("a tenth zeros", [uniform(0.0..1.0).with(0.1, 0.0)])
        .mix("wide", [magnitudes(1e-30..1e30).signed()])
        .worst(F32, 0.734, &[0x2b354542])
        .worst(F64, 0.501, &[0x3fef5a700963cafd])
        .fitted_by(&["rough.sollya"])
        .correctly_rounded(cr_cbrt);
    library
        .math("rcbrt", "x^(-1/3)", rcbrt)
        .accuracy(Ulp(1))
        .ordinary(-100.0..100.0)
        .mix("a tenth zeros", [uniform(0.0..1.0).with(0.1, 0.0)])
        .mix("wide", [magnitudes(1e-30..1e30).signed()])
        .worst(F32, 0.846, &[0xe20047c1])
        .worst(F64, 0.500, &[0x404f3b235c225285])
        .fitted_by(&["rough.sollya"])
        .correctly_rounded(cr_rcbrt);
}
