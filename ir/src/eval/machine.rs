//! Runs the steps on one block of lanes.

use std::ops::Range;

use super::memory::{self, Memory};
use super::registers::Registers;
use super::vector::Loop;
use super::{Column, ColumnMut, Evaluator, Fault};
use crate::masked::{Step, Work};
use crate::{Approximation, Instruction, Op, Type};

pub(super) struct Machine<'a, 'b> {
    evaluator: &'a Evaluator,
    registers: Registers,
    memory: Memory<'a, 'b>,
    first_thread: usize,
}

impl<'a, 'b> Machine<'a, 'b> {
    pub fn new(evaluator: &'a Evaluator, lanes: usize, buffers: &'a mut [&'b mut [u8]]) -> Self {
        let code = &evaluator.code;
        let mut registers = Registers::new(code.registers, lanes);
        for &(register, bits) in &code.constants {
            registers.fill(register, Column::Same(bits), 0..lanes);
        }
        let memory = Memory { private: vec![0; lanes * code.private_bytes], buffers };
        Self { evaluator, registers, memory, first_thread: 0 }
    }

    /// Makes the calls of `rows`, with the best code that this processor can run.
    pub fn run_block(
        &mut self,
        first_thread: usize,
        rows: Range<usize>,
        arguments: &[Column],
        results: &mut [ColumnMut],
    ) -> Result<(), Fault> {
        self.first_thread = first_thread;
        self.registers.lanes = rows.len();
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            #[expect(unsafe_code, reason = "CPU dispatch")]
            // SAFETY: the processor has every feature that the function is compiled with.
            return unsafe { self.run_with_avx2(rows, arguments, results) };
        }
        self.run(rows, arguments, results)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,fma,lzcnt,popcnt")]
    fn run_with_avx2(
        &mut self,
        rows: Range<usize>,
        arguments: &[Column],
        results: &mut [ColumnMut],
    ) -> Result<(), Fault> {
        self.run(rows, arguments, results)
    }

    #[inline(always)]
    fn run(
        &mut self,
        rows: Range<usize>,
        arguments: &[Column],
        results: &mut [ColumnMut],
    ) -> Result<(), Fault> {
        let code = &self.evaluator.code;
        for (&register, &column) in code.parameters.iter().zip(arguments) {
            self.registers.fill(register, column, rows.clone());
        }
        let mut next = 0;
        while let Some(step) = code.steps.get(next) {
            next += 1;
            match step.work {
                Work::Skip { .. } if self.registers.any_set(step.mask) => {}
                Work::Skip { to, .. } | Work::RepeatFrom(to) => next = to,
                Work::Compute(instruction) if self.run_vector(instruction, step) => {}
                Work::Lookup(ref table) if self.gather(&table.entries, step) => {}
                _ => self.run_lane_by_lane(step)?,
            }
        }
        for (&register, column) in code.results.iter().zip(results) {
            self.registers.drain(register, column, rows.clone());
        }
        Ok(())
    }

    #[inline(always)]
    fn run_vector(&mut self, instruction: Instruction, step: &Step) -> bool {
        let spoiled = self.evaluator.seed_error.is_some()
            && matches!(instruction.op, Op::Seed(..) | Op::Approximate(_));
        let Some(result) = step.result.filter(|_| !spoiled) else { return false };
        Loop { registers: &mut self.registers, result, operands: step.operands }.run(instruction)
    }

    #[inline(always)]
    fn gather(&mut self, entries: &[u64], step: &Step) -> bool {
        step.result.is_some_and(|result| self.registers.gather(result, entries, step.operands[0]))
    }

    #[inline(never)]
    fn run_lane_by_lane(&mut self, step: &Step) -> Result<(), Fault> {
        for lane in 0..self.registers.lanes {
            if self.registers.get(step.mask, lane) != 0 {
                let operands = step.operands.map(|operand| self.registers.get(operand, lane));
                let bits = self.run_lane(&step.work, lane, operands)?;
                if let Some(result) = step.result {
                    self.registers.set(result, lane, bits);
                }
            }
        }
        Ok(())
    }

    fn run_lane(&mut self, work: &Work, lane: usize, operands: [u64; 3]) -> Result<u64, Fault> {
        let [a, b, _] = operands;
        Ok(match work {
            Work::Compute(instruction) => match (instruction.op, self.evaluator.seed_error) {
                (Op::Seed(seed, grade), Some(error)) => error.seed(seed, grade, a),
                (Op::Approximate(Approximation::Exp2), Some(error)) => error.built_in(f64::exp2, a),
                (Op::Approximate(Approximation::Log2), Some(error)) => error.built_in(f64::log2, a),
                _ => instruction.apply(operands),
            },
            Work::Lookup(table) => *table.entries.get(a as usize).ok_or(Fault::OutOfBounds)?,
            Work::ThreadIndex => (self.first_thread + lane) as u64,
            Work::Variable(offset) => {
                memory::address(memory::PRIVATE, lane * self.evaluator.code.private_bytes + offset)
            }
            Work::Load(ty) => self.memory.load(a, *ty)?,
            Work::Store(ty) => self.memory.store(a, *ty, b).map(|()| 0)?,
            Work::AtomicAdd => {
                let sum = self.memory.load(a, Type::U32)? + b;
                self.memory.store(a, Type::U32, sum).map(|()| 0)?
            }
            Work::Skip { .. } | Work::RepeatFrom(_) => unreachable!("a jump moves all lanes"),
            Work::Leave => unreachable!("the evaluator has the whole function"),
        })
    }
}
