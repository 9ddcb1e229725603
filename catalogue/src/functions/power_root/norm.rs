//! Euclidean norms of two to four values, and their reciprocals.
//!
//! The values are scaled only if the plain sum of their squares is near an end of the range. Two
//! `F32` values always are, since the two ways together would take twice as long.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Bool, Float, Handle, branch, has_fine_seeds, unless_rare};
use imf_ir::{Grade, Op, Seed};

use super::rsqrt;
use super::squares::Values;
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::kernels::ByFormat;
use crate::kernels::rough::is_in_binades;

pub(crate) fn norm(arguments: &[Float]) -> Float {
    let values = Values::of(arguments);
    let scaled = || {
        let (scaled, _, up) = values.scaled();
        let root = (scaled.root() * up).unary(Op::Fence);
        any_is_infinite(arguments, &values).select(root.literal(f64::INFINITY), root)
    };
    let sum = values.sum();
    let extreme = || branch(values.is_origin(), || sum, scaled);
    match (sum.format(), arguments.len()) {
        (F32, 2) => scaled(),
        (F32, _) => nearest_root(sum, extreme),
        _ => unless_rare(is_moderate(sum), || values.root(), extreme),
    }
}

fn reciprocal_norm(arguments: &[Float]) -> Float {
    let values = Values::of(arguments);
    // At the origin the product overflows.
    let scaled = || {
        let (scaled, down, _) = values.scaled();
        let root = reciprocal_root(scaled.positive_sum()) * down;
        any_is_infinite(arguments, &values).select(root.literal(0.0), root)
    };
    let sum = values.sum();
    let extreme = || branch(values.is_origin(), || sum.literal(f64::INFINITY), scaled);
    let direct = || unless_rare(is_moderate(sum), || reciprocal_root(sum), extreme);
    let undecided = || branch(is_moderate(sum), || reciprocal_root(sum), extreme);
    // Where a seed may leave the root undecided, that shares the branch of the extremes.
    let bracketed = || {
        let [first, second] = imf_lower::rsqrt_bracket(sum);
        unless_rare(is_moderate(sum) & first.eq(second), || first, undecided)
    };
    match (sum.format(), arguments.len()) {
        (F32, 2) => scaled(),
        (F32, _) => branch(has_fine_seeds(), direct, bracketed),
        _ => {
            branch(has_fine_seeds(), || rsqrt::from_seed(sum, is_moderate(sum), undecided), direct)
        }
    }
}

/// √sum, rounded once, by a way that is short for a moderate sum.
pub(super) fn square_root(sum: Float) -> Float {
    let exact = || sum.sqrt();
    if sum.format() == F64 {
        return exact();
    }
    branch(has_fine_seeds(), exact, || nearest_root(sum, exact))
}

/// 1/√sum for a moderate sum, which in `F32` is the nearest float.
pub(super) fn reciprocal_root(sum: Float) -> Float {
    if sum.format() == F64 {
        return rsqrt::of_moderate(sum);
    }
    branch(has_fine_seeds(), || imf_lower::rsqrt_of_normal(sum), || sum.unary(Op::Rsqrt))
}

/// An infinity wins even over a NaN.
fn any_is_infinite(arguments: &[Float], values: &Values) -> Bool {
    let largest = [values.largest()];
    let candidates = largest[0].pick(&largest[..], arguments);
    candidates.iter().fold(Bool::new(false), |any, value| any | value.abs().eq(f64::INFINITY))
}

/// From this binade on, nothing that counts underflows in a sum or its residual.
fn lowest_binade(sum: Float) -> i32 {
    sum.pick(-96, -960)
}

/// Below the upper limit, the square of a rough root is finite and that of its reciprocal normal.
fn is_moderate(sum: Float) -> Bool {
    is_in_binades(sum, lowest_binade(sum), sum.pick(126, 1000))
}

/// Two roundings of values on either side of √x, from an `F32` seed. They are NaN for an infinity.
fn sqrt_bracket(x: Float) -> [Float; 2] {
    let seed = x.unary(Op::Seed(Seed::Rsqrt, Grade::Coarse));
    let root = x * seed;
    // A Newton step adds half of this. 2^-19 more or less outweighs the seed's error.
    let step = (-root).mul_add(root, x) * seed;
    [-1.0, 1.0].map(|side| step.mul_add(0.5 + side * 2f64.powi(-19), root))
}

/// The nearest root of an `F32` sum, with one branch for an undecided bracket and for the ends of
/// the range. Which of the two rare cases it is does not depend on the seed.
fn nearest_root(sum: Float, extreme: impl FnOnce() -> Float) -> Float {
    let [first, second] = sqrt_bracket(sum);
    let rare = || branch(is_in_binades(sum, lowest_binade(sum), 128), || sum.sqrt(), extreme);
    unless_rare(sum.ge(2f64.powi(lowest_binade(sum))) & first.eq(second), || first, rare)
}

pub(super) fn define(library: &mut Library) {
    library
        .math("hypot", "sqrt(x^2 + y^2)", |x, y| norm(&[x, y]))
        .accuracy(Ulp(1))
        .ordinary(-100.0..100.0)
        .mix("sparse", [uniform(-1.0..1.0).with(0.3, 0.0)])
        .mix("wide", [magnitudes(1e-25..1e25).signed()])
        .worst(F32, 0.834, &[0x8040578a, 0x40578b])
        .worst(F64, 0.831, &[0x8dd8afcbc23a6, 0x8000d6ff40a39])
        .fitted_by(&["rough.sollya"]);
    library
        .math("rhypot", "1/sqrt(x^2 + y^2)", |x, y| reciprocal_norm(&[x, y]))
        .accuracy(Ulp(2))
        .ordinary(-100.0..100.0)
        .mix("sparse", [uniform(-1.0..1.0).with(0.3, 0.0)])
        .mix("wide", [magnitudes(1e-25..1e25).signed()])
        .worst(F32, 1.208, &[0x45355533, 0xc538a424])
        .worst(F64, 1.226, &[0x4f96a522031e0169, 0x4f96a521fe701b7f])
        .fitted_by(&["rough.sollya"]);
    library
        .math("norm3d", "sqrt(x^2 + y^2 + z^2)", |x, y, z| norm(&[x, y, z]))
        .accuracy(Ulp(2))
        .ordinary(-100.0..100.0)
        .mix("sparse", [uniform(-1.0..1.0).with(0.3, 0.0)])
        .mix("wide", [magnitudes(1e-25..1e25).signed()])
        .worst(F32, 1.155, &[0xff0011a8, 0xff034e90, 0xff00bfa5])
        .worst(F64, 1.178, &[0xc1e0000386040ecd, 0x41e000007a159d1a, 0x409001001f50f0a8])
        .fitted_by(&["rough.sollya"]);
    library
        .math("rnorm3d", "1/sqrt(x^2 + y^2 + z^2)", |x, y, z| reciprocal_norm(&[x, y, z]))
        .accuracy(Ulp(2))
        .ordinary(-100.0..100.0)
        .mix("sparse", [uniform(-1.0..1.0).with(0.3, 0.0)])
        .mix("wide", [magnitudes(1e-25..1e25).signed()])
        .worst(F32, 1.407, &[0x48388000, 0x48387fff, 0x45388000])
        .worst(F64, 1.389, &[0xbe66f8917ca31df5, 0xbe66ed4f60d306e4, 0x3ce07d530d5871b8])
        .fitted_by(&["rough.sollya"]);
    library
        .math("norm4d", "sqrt(x^2 + y^2 + z^2 + w^2)", |x, y, z, w| norm(&[x, y, z, w]))
        .accuracy(Ulp(2))
        .ordinary(-100.0..100.0)
        .mix("sparse", [uniform(-1.0..1.0).with(0.3, 0.0)])
        .mix("wide", [magnitudes(1e-25..1e25).signed()])
        .worst(F32, 1.291, &[0xc29d0daa, 0x429d0dab, 0x425c21f5, 0x3faaaaaa])
        .worst(
            F64,
            1.300,
            &[0xc050543262b4ad2e, 0xc0520f9add10869a, 0xc0502b532e367e00, 0x4025049e96049ae7],
        )
        .fitted_by(&["rough.sollya"]);
    library
        .math("rnorm4d", "1/sqrt(x^2 + y^2 + z^2 + w^2)", |x, y, z, w| {
            reciprocal_norm(&[x, y, z, w])
        })
        .accuracy(Ulp(2))
        .ordinary(-100.0..100.0)
        .mix("sparse", [uniform(-1.0..1.0).with(0.3, 0.0)])
        .mix("wide", [magnitudes(1e-25..1e25).signed()])
        .worst(F32, 1.510, &[0xc93b7ffe, 0x493b7ffd, 0xc4c40001, 0x45e1a333])
        .worst(
            F64,
            1.488,
            &[0xc016a09e66949a25, 0xc016a09e6846ba54, 0xbfa7000a345e86d6, 0x3fe147ffffffffea],
        )
        .fitted_by(&["rough.sollya"]);
}
