//! The forms of computing instructions that are modelled.

use super::{Alu, IntegerOp, Machine, Op, Operand, Place, Type};

impl Alu {
    /// Refuses forms whose meaning is in doubt, and that the compiler has not been seen to use.
    pub(super) fn is_modelled(&self, sources: &[Operand], machine: Machine) -> bool {
        use IntegerOp::*;
        let (to, from) = (self.destination, sources[0].ty);
        let all = |test: &dyn Fn(&Operand) -> bool| sources.iter().all(test);
        let is_macro = matches!(self.op, Op::QuotientSeed | Op::RootSeed | Op::Refine);
        let is_logic = matches!(self.op, Op::Integer(And | Or | Xor | Not | Boolean(_)));
        let is_register =
            matches!(to.place, Place::Null | Place::Direct(_) | Place::Indirect { .. });
        let operands_fit = all(&|it| {
            (if from.is_float() { it.ty == from } else { !it.ty.is_float() })
                && (if is_logic { !it.has_sign_modifier() } else { !it.complemented })
                && (is_macro || it.extension.is_none())
        });
        let type_fits = match self.op {
            Op::Move | Op::Compare(_) => true,
            _ if from.is_float() => to.ty == from,
            _ => !to.ty.is_float(),
        };
        // Integer lanes have 64 bits, with no room for a carry or for the sign of a `uq`.
        let is_narrow = all(&|it| it.ty.is_float() || it.ty.bytes() < 8);
        let may_saturate = match self.op {
            Op::Move => true,
            Op::Compare(_) | Op::Integer(ShiftLeft) => false,
            Op::Integer(Multiply | MultiplyAdd) => sources.iter().any(|it| it.ty.bytes() < 4),
            _ => is_narrow && !is_macro,
        };
        let is_word = all(&|it| it.ty.bytes() == 4);
        let op_fits = match self.op {
            Op::Compare(_) | Op::Extreme(_) | Op::SelectBySign(_) => all(&|it| it.ty != Type::U64),
            Op::Integer(AddWithCarry | SubtractWithBorrow | ProductHigh | ProductLow) => {
                let starts_register =
                    |at: u16| usize::from(at).is_multiple_of(machine.gpu.register_bytes());
                let is_aligned = !matches!(to.place, Place::Direct(at) if !starts_register(at));
                is_aligned && all(&|it| it.ty.bytes() <= 4 && !it.has_sign_modifier())
            }
            Op::Integer(ShiftRight) => !from.is_signed() || from.bytes() >= 4,
            Op::Integer(Average) => is_narrow,
            Op::Integer(LeadingZeros | LowestBit | ReverseBits) => is_word,
            Op::Estimate(_) => from != Type::F64,
            _ => !is_macro || from != Type::F16,
        };
        let saturation_fits = !self.saturates || may_saturate && self.test.is_none();
        let is_plain = is_register && !to.has_sign_modifier() && !to.complemented;
        is_plain && operands_fit && type_fits && op_fits && saturation_fits
    }
}
