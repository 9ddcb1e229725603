//! Pure operations, by their form in the table.

use imf_ir::{Instruction, Type};
use rspirv::dr::Operand;
use rspirv::spirv::{Decoration, Op, OpenclStd100Op, Word};

use super::Body;
use crate::instructions::{Form, Opcode, form};
use crate::module::Written;

impl Body<'_> {
    pub(super) fn compute(&mut self, instruction: Instruction, ids: &[Word]) -> Written<Word> {
        let Instruction { operand, result, .. } = instruction;
        let wide = operand.bits() == 64;
        match form(instruction).expect("the module has only native instructions") {
            Form::Direct(opcode) => self.apply(opcode, result, ids),
            // An access chain takes its index as signed, and LLVM shifts by a number of equal width.
            Form::Indexed(opcode) if wide => {
                let index = self.core(Op::UConvert, Type::U64, &ids[1..])?;
                self.core(opcode, result, &[ids[0], index])
            }
            Form::Indexed(opcode) => self.core(opcode, result, ids),
            Form::Count(opcode) => {
                let count = self.apply(opcode, operand, ids)?;
                if wide { self.core(Op::UConvert, result, &[count]) } else { Ok(count) }
            }
            Form::Rounded(opcode, mode) => {
                let id = self.core(opcode, result, ids)?;
                let mode = Operand::FPRoundingMode(mode);
                self.writer.builder.decorate(id, Decoration::FPRoundingMode, [mode]);
                Ok(id)
            }
            Form::Saturated(opcode) => self.saturated(opcode, result, ids[0]),
            Form::Clamped(opcode, [lowest, highest]) => {
                let x = self.without_fractions(operand, ids[0])?;
                let x = self.kept_if(Op::FOrdGreaterThan, operand, x, lowest.to_bits())?;
                let x = self.kept_if(Op::FOrdLessThan, operand, x, highest.to_bits())?;
                self.core(opcode, result, &[x])
            }
            Form::SaturatedPositive => {
                let clamped = self.kept_if(Op::FOrdGreaterThan, operand, ids[0], 0)?;
                self.saturated(Op::ConvertFToU, result, clamped)
            }
            Form::Quieted(opcode) => {
                let zero = self.writer.constant(operand, 0);
                let quiet = self.core(Op::FAdd, operand, &[ids[0], zero])?;
                self.apply(opcode, result, &[quiet])
            }
            Form::FromOne(opcode) => {
                let bits =
                    if let Type::Float(format) = result { format.power_of_two(0) } else { 1 };
                let one = self.writer.constant(result, bits);
                self.core(opcode, result, &[one, ids[0]])
            }
            Form::Bitcast if self.writer.ty(operand) == self.writer.ty(result) => Ok(ids[0]),
            Form::Bitcast => self.core(Op::Bitcast, result, ids),
        }
    }

    /// +0 for a NaN and below 1 in magnitude, and else `x`. Intel's CPU runtime makes `trunc` of a
    /// conversion there and back, which would give -0.
    fn without_fractions(&mut self, ty: Type, x: Word) -> Written<Word> {
        let [zero, one] = [0f64, 1.0].map(|it| self.writer.constant(ty, it.to_bits()));
        let magnitude = self.apply(Opcode::Library(OpenclStd100Op::fabs), ty, &[x])?;
        let holds = self.core(Op::FOrdGreaterThanEqual, Type::Bool, &[magnitude, one])?;
        self.core(Op::Select, ty, &[holds, x, zero])
    }

    /// `x` if it stands in `relation` to the constant with these bits, and else that constant.
    fn kept_if(&mut self, relation: Op, ty: Type, x: Word, bits: u64) -> Written<Word> {
        let limit = self.writer.constant(ty, bits);
        let holds = self.core(relation, Type::Bool, &[x, limit])?;
        self.core(Op::Select, ty, &[holds, x, limit])
    }

    fn saturated(&mut self, opcode: Op, result: Type, operand: Word) -> Written<Word> {
        let id = self.core(opcode, result, &[operand])?;
        self.writer.builder.decorate(id, Decoration::SaturatedConversion, []);
        Ok(id)
    }

    fn apply(&mut self, opcode: Opcode, result: Type, operands: &[Word]) -> Written<Word> {
        match opcode {
            Opcode::Core(opcode) => self.core(opcode, result, operands),
            Opcode::Library(opcode) => {
                let (ty, library) = (self.writer.ty(result), self.writer.library());
                let operands = operands.iter().copied().map(Operand::IdRef);
                self.writer.builder.ext_inst(ty, None, library, opcode as Word, operands)
            }
        }
    }
}
