//! The hardware's sine, cosine and reciprocal root, with the bounds that CUDA documents.

use std::f64::consts::{FRAC_PI_2, PI};

use imf_abi::Variant;
use imf_ir::Format::{F32, F64};
use imf_ir::build::{Bool, Float, Handle};
use imf_ir::{Approximation, Core, Estimate, Form, Layout, Modifiers, Op};

use super::bounds::{between, sine, steps};
use crate::definition::Accuracy::Fast;
use crate::definition::{Bound, Library};

pub(super) fn define(library: &mut Library) {
    let sin = |x: Float| estimate(Estimate::Sin, x);
    let cos = |x: Float| estimate(Estimate::Cos, x);
    let tan = move |x: Float| sin(x).binary(Op::Approximate(Approximation::Divide), cos(x));
    library
        .define_variant(Variant::Fast, "sin", "sin(x)", sin)
        .accuracy(Fast(SIN))
        .ordinary(-PI..PI);
    library
        .define_variant(Variant::Fast, "cos", "cos(x)", cos)
        .accuracy(Fast(COS))
        .ordinary(-PI..PI);
    library
        .define_variant(Variant::Fast, "tan", "tan(x) as sin(x)/cos(x)", tan)
        .accuracy(Fast(TAN))
        .ordinary(-PI..PI);
    library
        .define_variant(Variant::Fast, "sincos", "sin(x) and cos(x)", move |x: Float| {
            (sin(x), cos(x))
        })
        .accuracy(Fast(SIN_COS))
        .ordinary(-PI..PI);
    library
        .define_variant(Variant::Fast, "rsqrt", "1/sqrt(x)", |x: Float| {
            estimate(Estimate::Rsqrt, x)
        })
        .accuracy(Fast(RSQRT))
        .ordinary(0.01..100.0);
}

pub(super) fn estimate(function: Estimate, x: Float) -> Float {
    let (core, layout) = (Core::Estimate(function), Layout::Float(F32));
    x.unary(Form { core, modifiers: Modifiers::default(), from: layout, to: layout }.op())
}

/// The binary logarithms of the absolute errors on [-π, π].
const SIN_ERROR: f64 = -21.41;
const COS_ERROR: f64 = -21.19;

const SIN: Bound = Bound {
    text: "2^-21.41 absolute on [-pi, pi], none beyond",
    admits: |x, result| absolute(x[0], result, 0.0, SIN_ERROR),
    on_opencl: None,
};

const COS: Bound = Bound {
    text: "2^-21.19 absolute on [-pi, pi], none beyond",
    admits: |x, result| absolute(x[0], result, FRAC_PI_2, COS_ERROR),
    on_opencl: None,
};

const SIN_COS: Bound = Bound {
    text: "those of fast_sinf and fast_cosf",
    admits: |earlier, cos| (SIN.admits)(earlier, earlier[1]) & (COS.admits)(earlier, cos),
    on_opencl: None,
};

const TAN: Bound = Bound {
    text: "those of fast_sinf and fast_cosf, then 2 ULP for their quotient",
    admits: |x, result| quotient(x[0], result),
    on_opencl: None,
};

const RSQRT: Bound = Bound {
    text: "2 ULP",
    admits: |x, result| {
        let root = x[0].widen(F64).sqrt();
        between(result, [root.literal(1.0) / root; 2], steps(2))
    },
    on_opencl: None,
};

/// Judges sin(x + `phase`).
fn absolute(x: Float, result: Float, phase: f64, log2_error: f64) -> Bool {
    let error = sine(x, phase).mul_add(-1.0, result.widen(F64));
    on_one_turn(x, result, error.abs().le(log2_error.exp2()))
}

/// Within 2 ULP, t = (sin x + δ)/(cos x + ε). So t·cos x - sin x = δ - t·ε.
fn quotient(x: Float, result: Float) -> Bool {
    let (sin, cos, t) = (sine(x, 0.0), sine(x, FRAC_PI_2), result.widen(F64));
    let growth = cos.abs().mul_add(2.5 * f64::from(f32::EPSILON), COS_ERROR.exp2());
    let is_near = t.mul_add(cos, -sin).abs().le(t.abs().mul_add(growth, SIN_ERROR.exp2()));
    let at_pole = cos.abs().le(COS_ERROR.exp2());
    on_one_turn(x, result, is_near & (t.is_finite() | at_pole))
}

/// Beyond π anything goes, but an infinity or a NaN gives a NaN.
fn on_one_turn(x: Float, result: Float, is_near: Bool) -> Bool {
    x.is_finite().select(is_near | x.widen(F64).abs().gt(PI), result.is_nan())
}
