//! The control flow of a kernel.

use std::collections::HashMap;
use std::ops::Range;

use imf_ir::Type;
use imf_ir::masked::{Chance, Register, Work};

use super::steps::{Steps, name};

/// The steps in order, with each side that is skipped as a block.
pub(super) struct Blocks<'a> {
    pub steps: &'a Steps<'a>,
    /// For each step that is printed, its value if it has one.
    pub values: Vec<Option<String>>,
    /// The last step that reads each register.
    pub last_reads: HashMap<Register, usize>,
    /// The registers that outlive their blocks.
    pub declared: Vec<Register>,
    pub lines: Vec<String>,
}

impl Blocks<'_> {
    pub fn block(&mut self, mut range: Range<usize>) {
        let steps = &self.steps.masked.steps;
        while let Some(at) = range.next() {
            let (step, Some(value)) = (&steps[at], self.values[at].clone()) else { continue };
            let mask = self.steps.operand(step.mask, Type::Bool);
            match (&step.work, step.result) {
                (_, Some(result)) => self.assign(result, &value),
                (&Work::Skip { to, chance, merges }, _) => {
                    self.declare_outliving(at..to, to + merges);
                    let hint = if chance == Chance::Rare { "!IMF_LIKELY" } else { "!" };
                    self.lines.push(format!("if ({hint}(I(bits)({mask}) == 0)) {{"));
                    self.block(at + 1..to + merges);
                    self.lines.push("}".into());
                    range.start = to + merges;
                }
                _ => self.lines.push(format!("gone |= {mask}; gone_bits |= I(bits)({mask});")),
            }
        }
    }

    /// Gives a value to what `side` would, for when it is skipped. The merges up to `end` are
    /// skipped with it.
    fn declare_outliving(&mut self, side: Range<usize>, end: usize) {
        let steps = &self.steps.masked.steps;
        for (at, step) in (side.start..).zip(&steps[side.start..end]) {
            let Some(result) = step.result.filter(|it| self.last_reads.get(it) >= Some(&end))
            else {
                continue;
            };
            let value = match step.work {
                Work::Compute(merge) if at >= side.end => {
                    self.steps.operand(step.operands[1], merge.result)
                }
                _ => "zero".into(),
            };
            self.assign(result, &value);
            self.declared.push(result);
        }
    }

    fn assign(&mut self, register: Register, value: &str) {
        let ty = if self.declared.contains(&register) { "" } else { "U " };
        self.lines.push(format!("{ty}{} = (U)({value});", name(register)));
    }
}
