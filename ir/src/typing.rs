//! Which types each operation takes and gives.

use crate::{Approximation, Grade, Instruction, Integer, Op, Space, Type};

impl Instruction {
    /// The types of the operands, in order.
    pub fn operands(self) -> Vec<Type> {
        use Op::*;
        let ty = self.operand;
        match self.op {
            Select => vec![Type::Bool, ty, ty],
            ShiftLeft | ShiftRight | Offset => vec![ty, Type::U32],
            SumAbsDiff => vec![ty, ty, Type::U32],
            Permute | NthSetBit | Fma(_) => vec![ty; 3],
            Form(form) => form.operands(),
            Compare(_) | Min | Max | And | Or | Xor | Add | Sub | Mul | MulHigh | Mul24 => {
                vec![ty; 2]
            }
            SaturatingAdd | SaturatingSub | Average(_) | AbsDiff | LaneMask(_) | LaneFlag(_) => {
                vec![ty; 2]
            }
            FloatAdd(_) | FloatMul(_) | ExactMul | Divide(_) | CopySign => vec![ty; 2],
            Approximate(Approximation::Divide) => vec![ty; 2],
            Bitcast | Neg | Abs | Not | CountOnes | LeadingZeros | ReverseBits | Resize => vec![ty],
            SaturatingNeg | SaturatingAbs | Reciprocal(_) | Sqrt(_) | Rsqrt | Saturate => vec![ty],
            RoundToIntegral(_) | Quiet | Fence | Convert(_) | ToInteger(..) | HasFineSeeds => {
                vec![ty]
            }
            Seed(..) | Approximate(_) | Clamp(_) | RoundToTf32 | ToGeneric | Shortcut => vec![ty],
        }
    }

    /// Whether the operation exists at these types.
    pub fn is_well_typed(self) -> bool {
        use Op::*;
        let Self { op, operand, result } = self;
        let word = matches!(operand, Type::Int(Integer { bits: 32 | 64, .. }));
        let packed = matches!(operand, Type::Packed(_));
        let float = matches!(operand, Type::Float(_));
        let signed = matches!(operand, Type::Int(lane) | Type::Packed(lane) if lane.signed);
        let same = operand == result;
        match op {
            Select => same && operand.pointee().is_none(),
            Shortcut | HasFineSeeds => same && operand == Type::Bool,
            Seed(crate::Seed::Exp2 | crate::Seed::Log2, Grade::Coarse | Grade::HighWord) => false,
            Bitcast => {
                let data = |ty| !matches!(ty, Type::Bool | Type::Pointer(..));
                data(operand) && data(result) && operand.bits() == result.bits()
            }
            Compare(_) => (word || float) && result == Type::Bool,
            Neg | Min | Max => same && (word || packed || float),
            Abs => same && (float || signed && (word || packed)),
            And | Or | Xor | Not => same && (word || operand == Type::Bool),
            ShiftLeft | ShiftRight | ReverseBits | Mul | MulHigh => same && word,
            CountOnes | LeadingZeros => word && result == Type::U32,
            Permute | NthSetBit => same && operand == Type::U32,
            Form(form) => {
                form.is_well_formed() && (operand, result) == (form.from.ty(), form.to.ty())
            }
            RoundToTf32 => (operand, result) == (Type::F32, Type::U32),
            Add | Sub | Average(_) => same && (word || packed),
            Mul24 => same && word && operand.bits() == 32,
            SaturatingAdd | SaturatingSub | AbsDiff | LaneMask(_) | LaneFlag(_) => same && packed,
            SaturatingNeg | SaturatingAbs => same && packed && signed,
            SumAbsDiff => (word || packed) && operand.bits() == 32 && result == Type::U32,
            Resize => {
                matches!((operand, result), (Type::Int(a), Type::Int(b)) if a.bits != b.bits)
            }
            FloatAdd(_) | FloatMul(_) | ExactMul | Fma(_) | Divide(_) | Reciprocal(_) | Sqrt(_)
            | Rsqrt | CopySign | Saturate | RoundToIntegral(_) | Quiet | Fence => same && float,
            Convert(_) => {
                !same
                    && matches!((operand, result), (Type::Int(_) | Type::Float(_), Type::Float(_)))
            }
            ToInteger(..) => float && matches!(result, Type::Int(_)),
            Clamp(limit) => same && operand == Type::F32 && limit > 0,
            Seed(seed, Grade::HighWord) => {
                same && operand == Type::F64 && seed != crate::Seed::Sqrt
            }
            Seed(..) | Approximate(_) => same && operand == Type::F32,
            Offset => same && operand.pointee().is_some(),
            ToGeneric => matches!(
                (operand, result),
                (Type::Pointer(from, a), Type::Pointer(Space::Generic, b))
                    if a == b && from != Space::Generic
            ),
        }
    }
}
