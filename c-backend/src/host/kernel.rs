//! The masked form of a function as loops over vectors.

use std::collections::{BTreeMap, HashMap};

use imf_ir::masked::{Masked, Step, Work};
use imf_ir::{Comparison, Function, Instruction, Op, Type};

use super::blocks::{Blocks, Printed, is_tested};
use super::lanes::{Lanes, negated_fma, word};
use super::stages::Stages;
use super::steps::Steps;
use super::width::vector_part;
use super::windows::Window;
use crate::table::filled;

/// Vector code for most calls of a function, as `map.h` runs it.
pub struct Kernel {
    /// The tables, and a kernel for each instruction set: `IMF_KERNELS_OF(name)` lists them.
    pub text: String,
    /// The size of a lane.
    pub lane_bytes: u32,
}

impl Kernel {
    /// That of a function of values which was lowered for [`Vectors`](super::Vectors), unless it is
    /// mostly a call of the C library.
    pub fn of(function: &Function) -> Option<Self> {
        let (masked, bits) = vector_part(function)?;
        let steps = Steps::of(&masked);
        let mut printer = Printer { steps: &steps, lanes: Lanes(bits), tables: BTreeMap::new() };
        let inputs = function.types_of(&function.parameters);
        let types = inputs.iter().chain(&function.results);
        let mut lines = vec![format!(
            "typedef {} Lanes; enum {{ LANES = I(bytes) / {} }};",
            if bits == 64 { "W" } else { "U" },
            bits / 8
        )];
        lines.extend(
            types
                .map(|ty| word(ty.bits().max(8)))
                .enumerate()
                .map(|(place, ty)| format!("{ty} *c{place} = ({ty} *)columns[{place}];")),
        );
        lines.push("IMF_BLOCKS {".into());
        lines.extend(printer.block(&inputs, &function.results));
        lines.push("}".into());
        let text = format!(
            "{}#define IMF_STEPS(I) \\\n{}\nIMF_KERNELS({})\n#undef IMF_STEPS\n",
            String::from_iter(printer.tables.into_values()),
            lines.join(" \\\n"),
            function.name
        );
        Some(Self { text, lane_bytes: bits / 8 })
    }
}

struct Printer<'a> {
    steps: &'a Steps<'a>,
    lanes: Lanes,
    tables: BTreeMap<String, String>,
}

impl<'a> Printer<'a> {
    /// Loads, computes and stores a block of vectors. Lanes that leave keep their outputs as they
    /// were, until the scalar function has read their inputs.
    fn block(&mut self, inputs: &[Type], outputs: &[Type]) -> Vec<String> {
        let Masked { steps, parameters, results, .. } = self.steps.masked;
        let mut blocks = self.needed_steps();
        let leaves = self.steps.leaves();
        if leaves {
            blocks.stages.declare("U gone[IMF_BLOCK]; unsigned left[IMF_BLOCK];".into());
            blocks.stages.declare("bool has_left = false;".into());
            blocks.stages.line("gone[k] = zero;".into(), &[]);
        }
        blocks.block(0..steps.len());

        let mut stages = blocks.stages;
        let stored =
            results.iter().zip(outputs).map(|(&result, &ty)| self.steps.operand(result, ty));
        let stored = || stored.clone().zip(inputs.len()..);
        if leaves {
            stages.line("if (!IMF_LIKELY((left[k] = I(bits)(gone[k])) == 0)) {".into(), &[]);
            for (value, c) in stored() {
                let kept = format!("I(select)(gone[k], old{c}, {value})");
                stages.line(format!("U old{c} = IMF_LOAD(c{c}); IMF_STORE(c{c}, {kept})"), results);
            }
            stages.line("has_left = true; continue; }".into(), &[]);
        }
        for (value, column) in stored() {
            stages.line(format!("IMF_STORE(c{column}, {value})"), results);
        }

        let load = |(place, &ty)| match (format!("IMF_LOAD(c{place})"), ty) {
            (loaded, Type::Bool) => self.lanes.compare(Type::U32, &loaded, Comparison::Ne, "zero"),
            (loaded, _) => loaded,
        };
        let loads = parameters.iter().copied().zip(inputs.iter().enumerate().map(load));
        let mut lines = stages.lines(&loads.collect());
        if leaves {
            lines.push("if (has_left) imf_finish(f, columns, start, LANES, count, left);".into());
        }
        lines
    }

    /// Goes backward, so that what nothing reads is not computed.
    fn needed_steps(&mut self) -> Blocks<'a> {
        let Masked { steps, results, .. } = self.steps.masked;
        let mut last_reads =
            HashMap::<_, _>::from_iter(results.iter().map(|&it| (it, steps.len())));
        let mut printed = vec![None; steps.len()];
        for (at, step) in steps.iter().enumerate().rev() {
            let one = match (&step.work, step.result) {
                (Work::Skip { to, chance, .. }, _)
                    if !self.steps.ends_loop(step) && !is_tested(&printed[at..*to], *chance) =>
                {
                    continue;
                }
                (_, None) => Printed {
                    value: self.steps.operand(step.mask, Type::Bool),
                    reads: vec![step.mask],
                },
                // Only a loop copies, and its next round may be the reader.
                (Work::Compute(Instruction { op: Op::Bitcast, .. }), _) => self.step(step),
                (_, Some(result)) if !last_reads.contains_key(&result) => continue,
                _ => self.step(step),
            };
            one.reads.iter().for_each(|&read| _ = last_reads.entry(read).or_insert(at));
            printed[at] = Some(one);
        }
        Blocks { steps: self.steps, printed, last_reads, stages: Stages::default(), depth: 0 }
    }

    fn step(&mut self, step: &Step) -> Printed {
        let Work::Compute(instruction) = step.work else { return self.lookup(step, 0) };
        let (mut operands, mut text) = (step.operands, self.lanes.expression(instruction));
        let source = |register| self.steps.instruction(register);
        match instruction.op {
            // Narrow lanes read each word of a wide entry from a table of its own.
            Op::Resize if operands[0].wide && self.lanes.0 == 32 => {
                let upper = self.steps.with_constant(operands[0], Op::ShiftRight);
                let (entry, shift) = upper.unwrap_or((operands[0], 0));
                return self.lookup(self.steps.sources[&entry], shift as u32);
            }
            // A word that moves to the upper half needs no extending first.
            Op::ShiftLeft if self.steps.constants.get(&operands[1]) >= Some(&32) => {
                let is_extension = |it: Instruction| it.op == Op::Resize && it.operand.bits() == 32;
                let extension = source(operands[0]).filter(|it| is_extension(it.0));
                operands[0] = extension.map_or(operands[0], |it| it.1[0]);
            }
            // Compilers fold a negation only if it has one use.
            Op::Fma(_) => {
                let is_negation =
                    |it: Instruction| it == Instruction::uniform(Op::Neg, instruction.result);
                if let Some((_, [factor, ..])) = source(operands[0]).filter(|it| is_negation(it.0))
                {
                    (operands[0], text) = (factor, negated_fma(instruction.result));
                }
            }
            _ => {}
        }
        let types = instruction.operands();
        let texts =
            operands.iter().zip(&types).map(|(&register, &ty)| self.steps.operand(register, ty));
        let value = filled(text, &Vec::from_iter(texts));
        Printed { value, reads: operands[..types.len()].to_vec() }
    }

    fn lookup(&mut self, step: &Step, shift: u32) -> Printed {
        let Work::Lookup(table) = &step.work else { unreachable!("a part has no effects") };
        let (window, bits) = (Window::of(self.steps, step, table), self.lanes.0);
        let (name, definition) = window.definition(shift, bits);
        let (vectors, index) = (window.vectors(bits), self.steps.operand(window.index, Type::U32));
        let value = format!("I(read{bits})({vectors}, {name}, {index})");
        self.tables.insert(name, definition);
        Printed { value, reads: vec![window.index] }
    }
}
