//! Kernels in f64 for the estimates. Errors are relative, and hold for every seed.

use imf_ir::Format::F64;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle, Int};
use imf_ir::{Grade, Op, Seed};

use crate::fitted::cr::{EXP2, EXP2_LESS_ONE, LOG, SIN_PI};
use crate::fitted::exp::LN_2;
use crate::kernels::exp::Whole;
use crate::kernels::rough::{upper_word, with_upper_word};

/// a/b within 2^-51, for a b with a normal reciprocal.
pub(crate) fn quotient(a: Float, b: Float) -> Float {
    let seed = b.unary(Op::Seed(Seed::Reciprocal, Grade::HighWord));
    corrected_quotient(a * seed, b, seed)
}

/// 1/x, likewise.
pub(crate) fn reciprocal(x: Float) -> Float {
    let seed = x.unary(Op::Seed(Seed::Reciprocal, Grade::HighWord));
    corrected_quotient(seed, x, seed)
}

/// rough/(1 - e), to second order in the seed's error e.
fn corrected_quotient(rough: Float, divisor: Float, seed: Float) -> Float {
    let error = (-divisor).mul_add(seed, 1.0);
    rough.mul_add(error.mul_add(error, error), rough)
}

/// √x and 1/√x within 2^-51, for a positive normal x.
pub(crate) fn square_roots(x: Float) -> (Float, Float) {
    let seed = x.unary(Op::Seed(Seed::Rsqrt, Grade::HighWord));
    let root = x * seed;
    let error = (-root).mul_add(seed, 1.0);
    let correction = error * error.mul_add(0.375, 0.5);
    (root.mul_add(correction, root), seed.mul_add(correction, seed))
}

/// 2^(x·factor) within 2^-39.9, for a product up to 200 in magnitude.
pub(crate) fn exp2(x: Float, factor: f64) -> Float {
    let k = Whole::nearest(x, factor);
    k.scale(x.mul_add(factor, -k.float).polynomial(&EXP2))
}

/// 2^(x·factor) - 1 within 2^-39.4, likewise. A NaN stays one.
pub(crate) fn exp2_less_one(x: Float, factor: f64) -> Float {
    let k = Whole::nearest(x, factor);
    let (r, power) = (x.mul_add(factor, -k.float), k.scale(x.literal(1.0)));
    (r * r.polynomial(&EXP2_LESS_ONE)).mul_add(power, power - 1.0)
}

/// log x within 2^-41, for a positive normal x.
pub(crate) fn log(x: Float) -> Float {
    log_of_ratio(x, x.literal(1.0))
}

/// log(a/b), likewise.
pub(crate) fn log_of_ratio(a: Float, b: Float) -> Float {
    let (k, near) = brought_near(a, b);
    let u = quotient(a - near, a + near);
    u.mul_add((u * u).polynomial(&LOG), k * LN_2[0])
}

/// k and b·2^k, with a/(b·2^k) within [0.666, 1.501]. An upper word is a rough logarithm.
pub(crate) fn brought_near(a: Float, b: Float) -> (Float, Float) {
    let k: Int = (upper_word(a) - upper_word(b) + (1 << 19)).signed() >> 20;
    (k.to_float(F64, Nearest), with_upper_word(b, upper_word(b) + (k.unsigned() << 20)))
}

/// sin(πr) within 2^-39.9, for |r| ≤ 1/2.
pub(crate) fn sin_pi(r: Float) -> Float {
    r * (r * r).polynomial(&SIN_PI)
}
