//! How wide a kernel's lanes are, and which blocks of a function it has.

use std::collections::HashSet;

use imf_ir::masked::{Chance, Masked};
use imf_ir::{Action, Block, Function, Instruction, Op, Statement, Value};

/// A rare side with a loop, or with more statements of its own, is left to the scalar function.
const LONGEST_RARE: usize = 200;

/// The part of `function` that is worth a kernel, and the bits of its lanes.
///
/// Lanes have 32 bits, unless more than a rare side needs 64. Reading a table's entries word by word
/// does not.
pub(super) fn vector_part(function: &Function) -> Option<(Masked, u32)> {
    let words = Words::of(function);
    let is_wide = function.parameters.iter().any(|&it| words.is_wide(it))
        || words.is_often_wide(&function.body, Chance::Common);
    let keeps = |block: &Block, chance| {
        let calls_libm = |it: &Statement| matches!(op(it), Some(Op::Approximate(_)));
        (is_wide || words.is_narrow(block))
            && !block.statements.iter().any(calls_libm)
            && (chance != Chance::Rare || block.statements.len() <= LONGEST_RARE && !block.loops())
    };
    Some((Masked::part(function, &keeps)?, if is_wide { 64 } else { 32 }))
}

fn op(statement: &Statement) -> Option<Op> {
    match statement.action {
        Action::Compute(Instruction { op, .. }) => Some(op),
        _ => None,
    }
}

struct Words<'a> {
    function: &'a Function,
    /// The entries of tables, and their upper words.
    entries: HashSet<Value>,
}

impl<'a> Words<'a> {
    fn of(function: &'a Function) -> Self {
        let (mut whole, mut entries) = (HashSet::new(), HashSet::new());
        for statement @ Statement { results, action, arguments } in function.body.walk() {
            if matches!(action, Action::Lookup(_)) {
                whole.insert(results[0]);
            } else if op(statement) == Some(Op::ShiftRight)
                && whole.contains(&arguments[0])
                && function.constant(arguments[1]) == Some(32)
            {
                entries.insert(results[0]);
            }
        }
        entries.extend(whole);
        Self { function, entries }
    }

    fn is_wide(&self, value: Value) -> bool {
        self.function.type_of(value).bits() == 64
    }

    /// Whether lanes of 32 bits serve the block's own statements.
    fn is_narrow(&self, block: &Block) -> bool {
        let is_narrow = |statement @ Statement { results, arguments, .. }: &Statement| {
            let is_word = op(statement) == Some(Op::Resize)
                && self.entries.contains(&arguments[0])
                && self.function.type_of(results[0]).bits() == 32;
            is_word
                || results.first().is_some_and(|it| self.entries.contains(it))
                || !results.iter().chain(arguments).any(|&it| self.is_wide(it))
        };
        block.statements.iter().all(is_narrow) && !block.results.iter().any(|&it| self.is_wide(it))
    }

    fn is_often_wide(&self, block: &Block, chance: Chance) -> bool {
        let within = |statement: &Statement| match statement.action {
            Action::If { likely, .. } => (statement.blocks().zip(chance.of_sides(likely)))
                .any(|(side, chance)| self.is_often_wide(side, chance)),
            _ => statement.blocks().any(|inner| self.is_often_wide(inner, chance)),
        };
        chance != Chance::Rare && (!self.is_narrow(block) || block.statements.iter().any(within))
    }
}
