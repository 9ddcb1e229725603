//! Signs, extrema, fma, reciprocals and roots.

use imf_ir::Format::{BF16, F16, F32};
use imf_ir::Op;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle};

use crate::definition::Accuracy::MovesBits;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};

fn clamp(x: Float, low: Float, high: Float) -> Float {
    let is_nan = x.is_nan() | low.is_nan() | high.is_nan();
    let nan = Float::from_bits(x.format(), x.format().quiet_nan());
    is_nan.select(nan, x.binary(Op::Min, high).binary(Op::Max, low))
}

pub(super) fn define(library: &mut Library) {
    library.define("fabs", "abs(x)", |x: Float| x.abs().unary(Op::Quiet));
    library.define("copysign", "x with the sign of y", Float::with_sign_of).accuracy(MovesBits);
    for (stem, which, op) in [("fmax", "higher", Op::Max), ("fmin", "lower", Op::Min)] {
        let summary = format!("the {which} of x and y, ignoring one NaN; -0 is below +0");
        library.define(stem, &summary, move |x: Float, y: Float| x.binary(op, y));
    }
    library.define("clamp", "max(min(x, z), y); NaN if any of them is", clamp);
    library
        .define("saturate", "x clamped to [+0, 1]; +0 for NaN", |x: Float| x.unary(Op::Saturate))
        .ordinary(-1.0..2.0);
    library.define("fma", "x*y + z, rounded once", |x: Float, y: Float, z: Float| x.mul_add(y, z));
    library.define("sqrt", "sqrt(x)", Float::sqrt).ordinary(0.01..100.0);
    library.define("inv", "1/x", |x: Float| x.unary(Op::Reciprocal(Nearest)));
    // In `F64` it is a math function, which is not correctly rounded.
    let rsqrt = |x: Float| x.unary(Op::Rsqrt);
    library
        .define_in(&[F32, F16, BF16], "rsqrt", "1/sqrt(x), rounded once", rsqrt)
        .ordinary(0.01..100.0)
        .mix("squared lengths, a tenth zeros", [uniform(0.0..100.0).with(0.1, 0.0)])
        .mix("variances", [magnitudes(1e-6..1e4)]);
}
