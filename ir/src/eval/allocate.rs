//! Lets values share registers, so that a block of lanes stays in the first-level cache.

use std::collections::HashMap;

use crate::masked::{Masked, Register, Step, Work};

fn mentioned(step: &Step) -> impl Iterator<Item = Register> {
    step.operands.into_iter().chain([step.mask]).chain(step.result)
}

/// A linear scan. A step's result never shares a register with its operands.
pub(super) fn share_registers(code: &mut Masked) {
    let end = code.steps.len();
    let mut spans: HashMap<Register, (usize, usize)> = HashMap::new();
    spans.extend(code.parameters.iter().map(|&register| (register, (0, 0))));
    spans.extend(code.constants.iter().map(|&(register, _)| (register, (0, end))));
    for (at, step) in code.steps.iter().enumerate() {
        for register in mentioned(step) {
            let span = spans.entry(register).or_insert((at, at));
            span.1 = span.1.max(at);
        }
        // What a loop reads from before its start, it needs again in the next round.
        if let Work::RepeatFrom(start) = step.work {
            let crossing = spans.values_mut().filter(|span| span.0 < start && span.1 >= start);
            crossing.for_each(|span| span.1 = span.1.max(at));
        }
    }
    for result in &code.results {
        spans.entry(*result).and_modify(|span| span.1 = end);
    }

    let mut spans: Vec<_> = spans.into_iter().map(|(register, span)| (span, register)).collect();
    spans.sort_unstable();
    let mut counts = [0; 2];
    let mut busy_until: Vec<(Register, usize)> = Vec::new();
    let mut assigned = HashMap::new();
    for ((first, last), register) in spans {
        let free =
            busy_until.iter().position(|slot| slot.0.wide == register.wide && slot.1 < first);
        let slot = free.unwrap_or_else(|| {
            busy_until.push((Register::next(register.wide, &mut counts), 0));
            busy_until.len() - 1
        });
        busy_until[slot].1 = last;
        assigned.insert(register, busy_until[slot].0);
    }

    code.registers = counts;
    let in_steps = code
        .steps
        .iter_mut()
        .flat_map(|step| step.operands.iter_mut().chain([&mut step.mask]).chain(&mut step.result));
    let constants = code.constants.iter_mut().map(|constant| &mut constant.0);
    for register in in_steps.chain(&mut code.parameters).chain(&mut code.results).chain(constants) {
        *register = assigned[register];
    }
}
