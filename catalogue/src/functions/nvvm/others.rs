//! The builtins that are no form.

use imf_abi::Variant::Nvvm;
use imf_abi::{Kind, Symbol};
use imf_ir::Format::{F32, F64};
use imf_ir::Rounding::{Nearest, Zero};
use imf_ir::build::{Float, Handle, Int, compute};
use imf_ir::{Approximation, NanTo, Op, Type};
use imf_lower::unpack;

use super::bounds;
use crate::definition::Accuracy::{Fast, MovesBits};
use crate::definition::Library;
use crate::kernels::exp::power_of_two;

/// 2^n·2^(x - n), with the second factor from `F32`. Two scalings reach the subnormals.
fn exp2(x: Float) -> Float {
    // By ±1100 the result is infinite or 0.
    let x = x.abs().gt(1100.0).select(x.literal(1100.0).with_sign_of(x), x);
    let whole = x.unary(Op::RoundToIntegral(Nearest));
    let fraction = (x - whole).convert(F32, Nearest);
    let power = fraction.unary(Op::Approximate(Approximation::Exp2)).widen(F64);
    let n = whole.to_int(Type::S32, Zero, NanTo::Zero);
    power.exact_mul(power_of_two(F64, n >> 1)) * power_of_two(F64, n - (n >> 1))
}

/// e + log2 m for x = m·2^e, with the second term from `F32`.
fn log2(x: Float) -> Float {
    let (significand, exponent) = unpack(x, 0);
    let is_ordinary = x.gt(0.0) & x.is_finite();
    let reduced = is_ordinary.select(significand, x.lt(0.0).select(x.literal(-1.0), x));
    let log = reduced.convert(F32, Nearest).unary(Op::Approximate(Approximation::Log2));
    log.widen(F64) + exponent.to_float(F64, Nearest)
}

fn integers(library: &mut Library) {
    let binary = |op| move |x: Int, y: Int| x.binary(op, y);
    let summary = "the product of the low 24 bits of x and y, wrapping";
    library.define_variant(Nvvm, "mul24", summary, binary(Op::Mul24));
    library.define_variant(Nvvm, "mulhi", "the high half of x*y", binary(Op::MulHigh));
    let sad = |x: Int, y: Int, z: Int| x.sum_abs_diff(y, z.unsigned());
    library.define_variant(Nvvm, "sad", "abs(x - y) + z, wrapping", sad);
    let summary = "the bytes of y:x, or their signs, that z's four low nibbles name";
    library.define_variant(Nvvm, "prmt", summary, |x: Int, y: Int, z: Int| x.permute(y, z));
    let summary = "the place of the z-th set bit of x from place y on, downward if z < 0";
    let fns =
        |mask, base, n: Int| compute(Op::NthSetBit, Type::U32, &[mask, base, n.unsigned().any()]);
    library.define_variant(Nvvm, "fns", summary, fns);
}

/// The builtin of a stem and format that has no modifier.
fn unmodified(stem: &str, format: Kind) -> Option<&'static Symbol> {
    let facts = (Nvvm, stem, Some(format));
    let mut symbols = imf_abi::symbols().iter();
    symbols.find(|it| (it.variant, it.stem, it.format) == facts && it.modifiers.is_empty())
}

pub(super) fn define(library: &mut Library) {
    integers(library);
    for (stem, which, shift) in [("upper_word", "upper", 32), ("lower_word", "lower", 0)] {
        let word = move |x: Float| (x.bits() >> shift).cast(Type::U32);
        let summary = format!("the {which} 32 bits of x");
        library.define_variant(Nvvm, stem, &summary, word).accuracy(MovesBits);
    }
    let wide = |word: Int| word.unsigned().cast(Type::U64);
    let join = move |low, high| wide(high) << 32 | wide(low);
    library
        .define_variant(Nvvm, "lohi_i2d", "the double with the bits y:x", join)
        .accuracy(MovesBits);
    let fabs = [Kind::F32, Kind::F64].into_iter().filter_map(|format| unmodified("fabs", format));
    library.define_symbols(fabs, "abs(x)", |x: Float| x.abs().unary(Op::Quiet));
    library
        .define_symbols(unmodified("exp2", Kind::F64), "2^x", exp2)
        .accuracy(Fast(bounds::EXP2_F64));
    library
        .define_symbols(unmodified("log2", Kind::F64), "log2(x)", log2)
        .accuracy(Fast(bounds::LOG2_F64));
}
