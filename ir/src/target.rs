//! What a target can do.

use crate::{Approximation, Format, Grade, Instruction, NanTo, Op, Parallel, Rounding, Type};

/// How a target stands to one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    /// It has it.
    Native,
    /// It has it, but an expansion is faster. The expansion may use it for rare inputs.
    Slow,
    /// It must be expanded.
    Missing,
}

/// The instructions that a backend prints. Every target has those of [`Plain`].
pub trait Target: Sync {
    /// Whether the target has `instruction`, with exactly its declared meaning.
    fn support(&self, instruction: Instruction) -> Support;

    /// Whether the target's compiler may fuse a caller's product into a library's add, or the
    /// reverse. Such functions get a [`Op::Fence`] at their boundary.
    fn fuses(&self) -> bool {
        false
    }

    /// Whether the target's code may reach Intel's GPU compiler, which under its default options
    /// simplifies float expressions as if they were real. Such a target also [fuses](Self::fuses).
    fn simplifies(&self) -> bool {
        false
    }

    /// Whether the target's assembler makes x of max(x, x), min(x, x) and an approximate x/1.
    fn drops_idle_instructions(&self) -> bool {
        false
    }

    /// Whether a branch costs the target as much as handling rare inputs in line does.
    fn prefers_straight_code(&self) -> bool {
        false
    }

    /// Whether the target has `effect`, whose first argument may point to an `element`.
    fn has_effect(&self, effect: Parallel, element: Option<Type>) -> bool {
        effect.is_portable(element)
    }

    /// Whether `instruction` is there and fast.
    fn has(&self, instruction: Instruction) -> bool {
        self.support(instruction) == Support::Native
    }
}

/// The least that a target has, and what the evaluator runs fastest: 32- and 64-bit integer
/// arithmetic, and `F32` and `F64` arithmetic rounded to nearest. Division and square root are among
/// these only in `F64`, since OpenCL lets the `F32` ones be inexact.
#[derive(Clone, Copy, Debug)]
pub struct Plain;

impl Target for Plain {
    fn support(&self, Instruction { op, operand, result }: Instruction) -> Support {
        use Op::*;
        use Rounding::{Nearest, Zero};
        let word = |ty| matches!(ty, Type::Int(integer) if integer.bits >= 32);
        let float = |ty| matches!(ty, Type::Float(Format::F32 | Format::F64));
        let plain = match op {
            Select | Bitcast | Resize | Offset | ToGeneric => true,
            And | Or | Xor | Not | ShiftLeft | ShiftRight | CountOnes | LeadingZeros | Mul => true,
            Add | Sub | Min | Max => word(operand),
            Compare(_) | Neg => word(operand) || float(operand),
            Abs | FloatAdd(Nearest) | FloatMul(Nearest) | ExactMul | Fma(Nearest) => float(operand),
            RoundToIntegral(_) => float(operand),
            Divide(Nearest) | Sqrt(Nearest) => operand == Type::F64,
            Convert(Nearest) => (word(operand) || float(operand)) && float(result),
            ToInteger(Zero, NanTo::Zero) => float(operand) && word(result),
            Seed(_, Grade::Coarse) => true,
            Approximate(Approximation::Exp2 | Approximation::Log2) => true,
            _ => false,
        };
        if plain { Support::Native } else { Support::Missing }
    }
}
