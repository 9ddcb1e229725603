//! The registers of a kernel.

use std::collections::HashMap;
use std::ops::Range;

use imf_ir::masked::{Masked, Register, Step, Work};
use imf_ir::{Instruction, Op, Type};

use super::lanes::constant;

/// A masked function, with where each register comes from.
pub(super) struct Steps<'a> {
    pub masked: &'a Masked,
    pub constants: HashMap<Register, u64>,
    pub sources: HashMap<Register, &'a Step>,
}

impl<'a> Steps<'a> {
    pub fn of(masked: &'a Masked) -> Self {
        let sources = masked.steps.iter().filter_map(|step| Some((step.result?, step))).collect();
        Self { masked, constants: masked.constants.iter().copied().collect(), sources }
    }

    /// Whether a lane may leave.
    pub fn leaves(&self) -> bool {
        self.masked.steps.iter().any(|step| matches!(step.work, Work::Leave))
    }

    /// The steps of each loop.
    pub fn loops(&self) -> impl Iterator<Item = Range<usize>> {
        self.masked.steps.iter().enumerate().filter_map(|(at, step)| match step.work {
            Work::RepeatFrom(start) => Some(start..at + 1),
            _ => None,
        })
    }

    /// Whether `step` is the one that ends a loop, once no lane stays in it.
    pub fn ends_loop(&self, step: &Step) -> bool {
        let Work::Skip { to, .. } = step.work else { return false };
        let last = &self.masked.steps[to - 1];
        matches!(last.work, Work::RepeatFrom(_)) && last.mask == step.mask
    }

    /// The operation that gives `value`, if one does.
    pub fn instruction(&self, value: Register) -> Option<(Instruction, [Register; 3])> {
        match **self.sources.get(&value)? {
            Step { work: Work::Compute(instruction), operands, .. } => {
                Some((instruction, operands))
            }
            _ => None,
        }
    }

    /// x and c, if `value` is `op(x, c)` for a constant c.
    pub fn with_constant(&self, value: Register, op: Op) -> Option<(Register, u64)> {
        let (_, [x, c, _]) = self.instruction(value).filter(|it| it.0.op == op)?;
        Some((x, *self.constants.get(&c)?))
    }

    /// A register's name or, read as a `ty`, its constant.
    pub fn operand(&self, register: Register, ty: Type) -> String {
        self.constants.get(&register).map_or_else(|| name(register), |&bits| constant(ty, bits))
    }
}

pub(super) fn name(register: Register) -> String {
    format!("{}{}", if register.wide { 'w' } else { 'v' }, register.index)
}
