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

/// Fewer steps than these run in all lanes in less time than a mispredicted branch takes.
const SHORT_SIDE: usize = 24;

/// Whether a `side` is worth a test of its mask.
pub(super) fn is_tested(side: &[Option<Printed>], chance: Chance) -> bool {
    match chance {
        Chance::Common => false,
        Chance::Even => length(side) >= SHORT_SIDE,
        Chance::Rare => length(side) > 2,
    }
}

fn length(steps: &[Option<Printed>]) -> usize {
    steps.iter().flatten().count()
}

/// A step in C.
#[derive(Clone)]
pub(super) struct Printed {
    pub value: String,
    pub reads: Vec<Register>,
}

/// The steps in order. A rare side and a loop are within one stage, and test each vector. Any other
/// side tests a whole block.
pub(super) struct Blocks<'a> {
    pub steps: &'a Steps<'a>,
    /// For each step, unless it is left out.
    pub printed: Vec<Option<Printed>>,
    /// The last step that reads each register.
    pub last_reads: HashMap<Register, usize>,
    pub stages: Stages,
    /// How many braces are open within the stage.
    pub depth: usize,
}

impl Blocks<'_> {
    pub fn block(&mut self, range: Range<usize>) {
        let mut at = range.start;
        while at < range.end {
            at = match self.steps.loops().find(|it| it.start == at && it.end <= range.end) {
                // Its last step is the closing brace.
                Some(round) => {
                    self.braced("for (;;)", &[], at..round.end - 1);
                    round.end
                }
                None => self.step(at),
            };
        }
    }

    /// Prints step `at`, with the side that it may skip, and gives the next one.
    fn step(&mut self, at: usize) -> usize {
        let step = &self.steps.masked.steps[at];
        let Some(Printed { value, reads }) = self.printed[at].clone() else { return at + 1 };
        match (&step.work, step.result) {
            (work, Some(result)) => {
                let is_long = self.depth == 0 && self.stages.ready(&reads) >= LONGEST_CHAIN;
                if is_long && length(&self.printed[at..]) >= FEWEST_LEFT {
                    self.stages.cut();
                }
                self.stages.assign(result, &value, &reads, cycles(work));
            }
            // What a lane holds after it has left might never end the loop.
            _ if self.steps.ends_loop(step) => {
                let present = if self.steps.leaves() { " & ~gone[k]" } else { "" };
                self.stages.line(format!("if (I(bits)(({value}{present})) == 0) break;"), &reads);
            }
            (&Work::Skip { to, chance, merges }, _) => {
                let side = at + 1..to + merges;
                self.declare_outliving(at..to, side.end);
                if self.depth > 0 && length(&self.printed[side.clone()]) < SHORT_SIDE {
                    // Here nothing is predictable, so once taken it stays so for the block.
                    self.stages.declare(format!("unsigned seen{at} = 0;"));
                    self.braced(&format!("if ((seen{at} |= I(bits)({value})))"), &reads, side);
                } else if chance == Chance::Rare || self.depth > 0 {
                    let hint = if chance == Chance::Rare { "IMF_LIKELY" } else { "" };
                    self.braced(&format!("if (!{hint}(I(bits)({value}) == 0))"), &reads, side);
                } else {
                    self.stages.begin_if_any(step.mask);
                    self.block(side);
                    self.stages.end_if();
                }
                return to + merges;
            }
            _ => self.stages.line(format!("gone[k] |= {value};"), &reads),
        }
        at + 1
    }

    fn braced(&mut self, head: &str, reads: &[Register], body: Range<usize>) {
        self.stages.line(format!("{head} {{"), reads);
        self.depth += 1;
        self.block(body);
        self.depth -= 1;
        self.stages.line("}".into(), &[]);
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
