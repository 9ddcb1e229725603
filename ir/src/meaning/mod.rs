//! The declared meaning of each operation on one set of operands: slow, and the reference for
//! constant folding, for the evaluator's vector loops and for every expansion.

pub(crate) mod float;
mod form;
mod integer;
mod narrow;

use std::cmp::Ordering;

use crate::{Comparison, Instruction, Op, Type};

impl Instruction {
    /// The bits of the result, for operands given as bits; any beyond the last are ignored.
    ///
    /// A seed or an approximation gives the correctly rounded value, or one very near it.
    pub fn apply(self, operands: [u64; 3]) -> u64 {
        let [a, b, c] = operands;
        let result = match (self.op, self.operand) {
            (Op::Select, _) if a & 1 == 1 => b,
            (Op::Select, _) => c,
            (Op::Bitcast | Op::ToGeneric | Op::Shortcut, _) => a,
            (Op::And, _) => a & b,
            (Op::Or, _) => a | b,
            (Op::Xor, _) => a ^ b,
            (Op::Not, _) => !a,
            (Op::HasFineSeeds, _) => 0,
            (Op::Form(form), _) => form::apply(form, operands),
            (_, Type::Pointer(_, element)) => {
                a.wrapping_add(u64::from(b as u32) * u64::from(Type::from(element).bits() / 8))
            }
            (Op::Convert(rounding), Type::Int(from)) => {
                float::from_integer(self.result, from.decode(a), rounding)
            }
            (op, Type::Int(integer)) => integer::scalar(op, integer, operands),
            (op, Type::Packed(lane)) => integer::packed(op, lane, operands),
            (_, Type::Float(format)) => float::apply(self, format, operands),
            (op, Type::Bool) => unreachable!("{op:?} takes no Bool"),
        };
        result & self.result.mask()
    }
}

impl Comparison {
    fn holds(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else { return self == Self::Ne };
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Lt => order.is_lt(),
            Self::Le => order.is_le(),
            Self::Gt => order.is_gt(),
            Self::Ge => order.is_ge(),
        }
    }
}
