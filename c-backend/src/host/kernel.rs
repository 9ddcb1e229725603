//! The masked form of a function as a loop over vectors.

use std::collections::{BTreeMap, HashMap};

use imf_ir::masked::{Chance, Masked, Register, Step, Work};
use imf_ir::{Comparison, Function, Instruction, Op, Type};

use super::blocks::Blocks;
use super::lanes::{Lanes, negated_fma, word};
use super::steps::{Steps, name};
use super::width::vector_part;
use super::windows::Window;
use crate::table::filled;

/// Fewer steps than these run in all lanes sooner than a test of the mask skips them.
const SHORTEST_SKIPPED: usize = 24;

/// Vector code for most calls of a function, as `map.h` runs it.
pub struct Kernel {
    /// The tables, and a kernel for each instruction set: `IMF_KERNELS_OF(name)` lists them.
    pub text: String,
    /// The size of a lane.
    pub lane_bytes: u32,
}

impl Kernel {
    /// That of a function of values which was lowered for [`Vectors`](super::Vectors), unless it is mostly a loop or a
    /// call of the C library.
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
        lines.push("for (; n - i >= LANES; i += LANES) {".into());
        lines.extend(printer.round(&inputs, &function.results));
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

/// A step in C.
struct Printed {
    value: String,
    reads: Vec<Register>,
}

impl Printer<'_> {
    /// Loads, computes and stores one vector. Lanes that leave keep their outputs as they were.
    fn round(&mut self, inputs: &[Type], outputs: &[Type]) -> Vec<String> {
        let Masked { steps, parameters, results, .. } = self.steps.masked;
        let mut last_reads =
            HashMap::<_, _>::from_iter(results.iter().map(|&it| (it, steps.len())));
        // Backward, so that what nothing reads is not computed.
        let mut values = vec![None; steps.len()];
        for (at, step) in steps.iter().enumerate().rev() {
            let reads = match (&step.work, step.result) {
                (Work::Skip { to, chance, .. }, _)
                    if !is_tested(&steps[..at], &values[at..*to], *chance) =>
                {
                    continue;
                }
                (_, None) => vec![step.mask],
                (_, Some(result)) if !last_reads.contains_key(&result) => continue,
                _ => {
                    let Printed { value, reads } = self.step(step);
                    values[at] = Some(value);
                    reads
                }
            };
            values[at].get_or_insert_default();
            reads.into_iter().for_each(|read| _ = last_reads.entry(read).or_insert(at));
        }

        let mut lines = Vec::new();
        for (place, (&parameter, &ty)) in parameters.iter().zip(inputs).enumerate() {
            let name = name(parameter);
            lines.push(format!("U {name} = IMF_LOAD(c{place}); (void){name};"));
            if ty == Type::Bool {
                let truth = self.lanes.compare(Type::U32, &name, Comparison::Ne, "zero");
                lines.push(format!("{name} = {truth};"));
            }
        }
        let leaves = steps.iter().any(|step| matches!(step.work, Work::Leave));
        lines.extend(leaves.then(|| "U gone = zero; unsigned gone_bits = 0;".into()));
        let mut text =
            Blocks { steps: self.steps, values, last_reads, declared: Vec::new(), lines };
        text.block(0..steps.len());

        let mut lines = text.lines;
        let stored =
            results.iter().zip(outputs).map(|(&result, &ty)| self.steps.operand(result, ty));
        let stored = || stored.clone().zip(inputs.len()..);
        if leaves {
            lines.push("if (!IMF_LIKELY(gone_bits == 0)) {".into());
            lines.extend(stored().map(|(value, c)| {
                format!(
                    "U old{c} = IMF_LOAD(c{c}); IMF_STORE(c{c}, I(select)(gone, old{c}, {value}))"
                )
            }));
            lines.push("*left = gone_bits; break; }".into());
        }
        lines.extend(stored().map(|(value, column)| format!("IMF_STORE(c{column}, {value})")));
        lines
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

/// Whether a `side` that follows the steps `before` is worth a test of its mask. Within a rare side,
/// the inputs are not the ordinary ones, and nothing is predictable.
fn is_tested(before: &[Step], side: &[Option<String>], chance: Chance) -> bool {
    let is_open = |it: &Step| matches!(it.work, Work::Skip { to, chance: Chance::Rare, .. } if to > before.len());
    let length = side.iter().flatten().count();
    match chance {
        Chance::Common => false,
        Chance::Rare if !before.iter().any(is_open) => length > 2,
        _ => length >= SHORTEST_SKIPPED,
    }
}
