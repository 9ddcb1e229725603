//! Arithmetic in 16-bit formats, through `F32`.

use imf_ir::Format::{BF16, F16, F32};
use imf_ir::Rounding::{self, Down, Nearest, Up, Zero};
use imf_ir::build::{Any, Float, Handle, compute};
use imf_ir::{Grade, Instruction, Op, Seed, Target, Type};

use crate::fma;
use crate::root::with_tiny_lifted;
use crate::rounding::round_to_odd;

/// `F32` has more than twice the precision, so rounding twice is harmless, fma apart.
pub(crate) fn expand(instruction: Instruction, operands: &[Any], target: &dyn Target) -> Any {
    let x = operands[0].float();
    let format = x.format();
    let wide: Vec<Float> =
        operands.iter().map(|operand| operand.float().as_f32_operand()).collect();
    let in_f32 =
        |result| compute(instruction.op, result, &Vec::from_iter(wide.iter().map(|x| x.any())));
    let (value, rounding) = match instruction.op {
        Op::Neg => return (x.bits() ^ format.sign_mask()).as_float(format).any(),
        Op::Abs => return x.magnitude_bits().as_float(format).any(),
        Op::Compare(_) => return in_f32(Type::Bool),
        Op::Fma(Nearest) if format == F16 => (fma_to_odd(wide[0], wide[1], wide[2]), Nearest),
        // The product of two `BF16`s can leave the range of `F32`.
        Op::Fma(Nearest) => (round_to_odd(fma::with_side(wide[0], wide[1], wide[2])), Nearest),
        Op::Fma(_) => panic!("`{instruction}` has no expansion"),
        op => {
            let seeded = match format {
                BF16 => from_coarse_seed(op, wide[0]),
                _ => from_fine_seed(op, wide[0], target),
            };
            (seeded.unwrap_or_else(|| in_f32(Type::F32).float()), rounding_of(op))
        }
    };
    value.convert(format, rounding).any()
}

fn rounding_of(op: Op) -> Rounding {
    match op {
        Op::FloatAdd(rounding)
        | Op::FloatMul(rounding)
        | Op::Divide(rounding)
        | Op::Reciprocal(rounding)
        | Op::Sqrt(rounding) => rounding,
        _ => Nearest,
    }
}

/// a·b + c with its last bit set if inexact, for an exact product. It rounds as the real sum does.
pub(crate) fn fma_to_odd(a: Float, b: Float, c: Float) -> Float {
    let sum = |rounding| a.exact_mul(b).binary(Op::FloatAdd(rounding), c);
    let inexact = sum(Down).lt(sum(Up));
    (sum(Zero).bits() | inexact.to_int(Type::U32)).as_float(F32)
}

/// No root of a `BF16` is so near a midpoint that a coarse seed crosses it.
fn from_coarse_seed(op: Op, x: Float) -> Option<Float> {
    let (seed, halves) = match op {
        Op::Sqrt(Nearest) => (Seed::Sqrt, 1),
        Op::Rsqrt => (Seed::Rsqrt, -1),
        _ => return None,
    };
    Some(with_tiny_lifted(x, halves, |x| x.unary(Op::Seed(seed, Grade::Coarse))))
}

/// No reciprocal or root of an `F16` is so near a midpoint that a fine seed crosses it, but for
/// square roots just below one: there x = m² - 1 in integers, while above the nearest is m² + 7.
/// Lowering the seed a little clears both.
fn from_fine_seed(op: Op, x: Float, target: &dyn Target) -> Option<Float> {
    let seed = match op {
        Op::Reciprocal(Nearest) => Seed::Reciprocal,
        Op::Sqrt(Nearest) => Seed::Sqrt,
        Op::Rsqrt => Seed::Rsqrt,
        _ => return None,
    };
    let fine = Op::Seed(seed, Grade::Fine);
    let estimate = target.has(Instruction::uniform(fine, F32)).then(|| x.unary(fine))?;
    Some(if seed == Seed::Sqrt { estimate * (1.0 - 2f64.powi(-23)) } else { estimate })
}
