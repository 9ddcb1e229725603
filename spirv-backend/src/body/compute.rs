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

    /// Clamps `x`, since Intel's CPU runtime is slow to choose between integers by a wider float.
    fn truncated(&mut self, format: Format, word: Integer, x: Word) -> Written<Word> {
        let (from, to) = (format.into(), word.into());
        let digits = (word.bits - u32::from(word.signed)) as i32;
        let [lowest, top] = format.cast_range(word);
        // The greatest whole float below `top`.
        let highest = top - (1 << (format.fraction_bits() + 1 - digits).max(0));
        let opcode = if word.signed { Op::ConvertFToS } else { Op::ConvertFToU };
        let whole = self.without_fractions(format, x)?;
        let whole = self.kept_if(Op::FOrdGreaterThan, from, whole, lowest)?;
        let whole = self.kept_if(Op::FOrdLessThan, from, whole, highest)?;
        let converted = self.core(opcode, to, &[whole])?;
        if digits <= format.fraction_bits() + 1 {
            return Ok(converted);
        }
        let is_beyond = self.compared(Op::FOrdGreaterThanEqual, from, x, top)?;
        let end = self.writer.constant(to, word.highest() as u64);
        self.core(Op::Select, to, &[is_beyond, end, converted])
    }

    /// +0 for a NaN and below 1 in magnitude, and else `x`. Intel's CPU runtime makes `trunc` of a
    /// conversion there and back, which would give -0.
    fn without_fractions(&mut self, format: Format, x: Word) -> Written<Word> {
        let (ty, one) = (format.into(), format.power_of_two(0));
        let magnitude = self.apply(Opcode::Library(OpenclStd100Op::fabs), ty, &[x])?;
        let holds = self.compared(Op::FOrdGreaterThanEqual, ty, magnitude, one)?;
        let zero = self.writer.constant(ty, 0);
        self.core(Op::Select, ty, &[holds, x, zero])
    }

    /// `x` if it stands in `relation` to the constant with these bits, and else that constant.
    fn kept_if(&mut self, relation: Op, ty: Type, x: Word, bits: u64) -> Written<Word> {
        let holds = self.compared(relation, ty, x, bits)?;
        let limit = self.writer.constant(ty, bits);
        self.core(Op::Select, ty, &[holds, x, limit])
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
