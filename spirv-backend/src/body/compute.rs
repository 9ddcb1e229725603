//! Pure operations, by their form in the table.

use imf_ir::{Format, Instruction, Integer, Type};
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
            Form::Truncated(format, word) => self.truncated(format, word, ids[0]),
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

    /// The conversion gets +0 for what is below 1 in magnitude too. Intel's CPU runtime makes `trunc`
    /// of a conversion there and back, which would give -0.
    fn truncated(&mut self, format: Format, word: Integer, x: Word) -> Written<Word> {
        let (from, to) = (format.into(), word.into());
        let top = format.power_of_two((word.bits - u32::from(word.signed)) as i32);
        let (opcode, size) = match word.signed {
            true => {
                (Op::ConvertFToS, self.apply(Opcode::Library(OpenclStd100Op::fabs), from, &[x])?)
            }
            false => (Op::ConvertFToU, x),
        };
        let is_whole =
            self.compared(Op::FOrdGreaterThanEqual, from, size, format.power_of_two(0))?;
        let is_below = self.compared(Op::FOrdLessThan, from, size, top)?;
        let is_in_range = self.core(Op::LogicalAnd, Type::Bool, &[is_whole, is_below])?;
        let zero = self.writer.constant(from, 0);
        let safe = self.core(Op::Select, from, &[is_in_range, x, zero])?;
        let mut result = self.core(opcode, to, &[safe])?;
        let highest = (Op::FOrdGreaterThanEqual, top, word.highest());
        let lowest = (Op::FOrdLessThanEqual, top | format.sign_mask(), word.lowest());
        for (relation, bound, end) in [highest].into_iter().chain(word.signed.then_some(lowest)) {
            let is_beyond = self.compared(relation, from, x, bound)?;
            let end = self.writer.constant(to, end as u64 & word.mask());
            result = self.core(Op::Select, to, &[is_beyond, end, result])?;
        }
        Ok(result)
    }

    /// Whether `x` stands in `relation` to the constant with these bits.
    fn compared(&mut self, relation: Op, ty: Type, x: Word, bits: u64) -> Written<Word> {
        let bound = self.writer.constant(ty, bits);
        self.core(relation, Type::Bool, &[x, bound])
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
