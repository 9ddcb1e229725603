//! The control flow of a kernel.

use std::collections::HashMap;
use std::ops::Range;

use imf_ir::masked::{Chance, Register, Work};
use imf_ir::{Op, Type};

use super::stages::Stages;
use super::steps::Steps;

/// A stage ends once a chain of its steps has taken so many cycles, if enough steps are left.
const LONGEST_CHAIN: u32 = 48;
const FEWEST_LEFT: usize = 8;

/// A step in C.
#[derive(Clone)]
pub(super) struct Printed {
    pub value: String,
    pub reads: Vec<Register>,
}

/// The steps in order. A rare side is tested for each vector, and any other for a block of them.
pub(super) struct Blocks<'a> {
    pub steps: &'a Steps<'a>,
    /// For each step, unless it is left out.
    pub printed: Vec<Option<Printed>>,
    /// The last step that reads each register.
    pub last_reads: HashMap<Register, usize>,
    pub stages: Stages,
}

impl Blocks<'_> {
    pub fn block(&mut self, mut range: Range<usize>, is_rare: bool) {
        let steps = &self.steps.masked.steps;
        while let Some(at) = range.next() {
            let (step, Some(Printed { value, reads })) = (&steps[at], self.printed[at].clone())
            else {
                continue;
            };
            match (&step.work, step.result) {
                (work, Some(result)) => {
                    let is_long = !is_rare && self.stages.ready(&reads) >= LONGEST_CHAIN;
                    if is_long && self.printed[at..].iter().flatten().count() >= FEWEST_LEFT {
                        self.stages.cut();
                    }
                    self.stages.assign(result, &value, &reads, cycles(work));
                }
                (&Work::Skip { to, chance: Chance::Rare, merges }, _) => {
                    self.declare_outliving(at..to, to + merges);
                    self.stages.line(format!("if (!IMF_LIKELY(I(bits)({value}) == 0)) {{"), &reads);
                    self.block(at + 1..to + merges, true);
                    self.stages.line("}".into(), &[]);
                    range.start = to + merges;
                }
                (&Work::Skip { to, merges, .. }, _) => {
                    self.declare_outliving(at..to, to + merges);
                    self.stages.begin_if_any(step.mask);
                    self.block(at + 1..to + merges, false);
                    self.stages.end_if();
                    range.start = to + merges;
                }
                _ => self.stages.line(format!("gone[k] |= {value};"), &reads),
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
            match step.work {
                Work::Compute(merge) if at >= side.end => {
                    let first = step.operands[1];
                    self.stages.assign(
                        result,
                        &self.steps.operand(first, merge.result),
                        &[first],
                        0,
                    );
                }
                _ => self.stages.assign(result, "zero", &[], 0),
            }
        }
    }
}

/// About how long a result takes, on the processors of today.
fn cycles(work: &Work) -> u32 {
    let Work::Compute(instruction) = work else { return 8 };
    match (instruction.op, instruction.operand) {
        (Op::Divide(_) | Op::Reciprocal(_) | Op::Sqrt(_) | Op::Seed(..), _) => 14,
        (Op::Fence | Op::Resize, _) => 0,
        (Op::Neg | Op::Abs | Op::Select, _) | (_, Type::Int(_) | Type::Bool) => 2,
        _ => 4,
    }
}
