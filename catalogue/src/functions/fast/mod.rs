//! The hardware's approximations, within the bounds that CUDA documents for its intrinsics.

pub(super) mod bounds;
mod trig;

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2};

use imf_abi::Variant;
use imf_ir::Rounding::{self, Down, Nearest};
use imf_ir::build::{Float, Handle};
use imf_ir::{Approximation, Estimate, Op};

use crate::definition::{Accuracy, Library};

pub(super) fn define(library: &mut Library) {
    let exponentials =
        [("exp", "e^x", LOG2_E, bounds::EXP), ("exp10", "10^x", LOG2_10, bounds::EXP10)];
    for (stem, summary, factor, bound) in exponentials {
        library
            .define_variant(Variant::Fast, stem, summary, move |x: Float| {
                exp2(times(x, factor, Nearest))
            })
            .accuracy(Accuracy::Fast(bound))
            .ordinary(-20.0..20.0);
    }
    let logarithms = [
        ("log", LN_2, Nearest, bounds::LOG),
        ("log2", 1.0, Nearest, bounds::LOG2),
        // NVIDIA's log2 errs high. Rounded to nearest, this would miss its bound by 9%.
        ("log10", LOG10_2, Down, bounds::LOG10),
    ];
    for (stem, factor, rounding, bound) in logarithms {
        let body = move |x: Float| times(log2(x), factor, rounding);
        library
            .define_variant(Variant::Fast, stem, &format!("{stem}(x)"), body)
            .accuracy(Accuracy::Fast(bound))
            .ordinary(0.01..100.0);
    }
    library
        .define_variant(Variant::Fast, "pow", "x^y as 2^(y*log2(x))", |x: Float, y: Float| {
            exp2(y * log2(x))
        })
        .accuracy(Accuracy::Fast(bounds::POW))
        .ordinary(0.01..100.0)
        .then(-8.0..8.0);
    let divide = |x: Float, y: Float| x.binary(Op::Approximate(Approximation::Divide), y);
    library
        .define_variant(Variant::Fast, "div", "x/y", divide)
        .accuracy(Accuracy::Fast(bounds::DIVIDE));
    library
        .define_variant(Variant::Fast, "tanh", "tanh(x)", |x: Float| {
            trig::estimate(Estimate::Tanh, x)
        })
        .accuracy(Accuracy::Fast(bounds::TANH))
        .ordinary(-5.0..5.0);
    trig::define(library);
}

fn exp2(x: Float) -> Float {
    x.unary(Op::Approximate(Approximation::Exp2))
}

fn log2(x: Float) -> Float {
    x.unary(Op::Approximate(Approximation::Log2))
}

fn times(x: Float, factor: f64, rounding: Rounding) -> Float {
    if factor == 1.0 {
        x
    } else {
        x.binary(Op::FloatMul(rounding), Float::nearest(x.format(), factor))
    }
}
