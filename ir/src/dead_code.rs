//! Removes what no result or effect needs, and numbers the remaining values densely.

use crate::{Action, Block, Effect, Function, Statement, Value};

pub(crate) fn remove(function: &mut Function) {
    let mut live = vec![false; function.values.len()];
    mark(&mut live, &function.parameters);
    sweep(&mut function.body, &mut live);

    let mut renumbered = Vec::with_capacity(live.len());
    let mut kept = Vec::new();
    for (value, is_live) in function.values.iter().zip(live) {
        renumbered.push(Value(kept.len() as u32));
        if is_live {
            kept.push(*value);
        }
    }
    function.values = kept;
    rename(&mut function.parameters, &renumbered);
    rename_block(&mut function.body, &renumbered);
}

fn mark(live: &mut [bool], values: &[Value]) {
    for value in values {
        live[value.index()] = true;
    }
}

/// Uses follow definitions, so one backward pass is enough.
fn sweep(block: &mut Block, live: &mut [bool]) {
    mark(live, &block.results);
    block.statements.reverse();
    block.statements.retain_mut(|statement| {
        if !writes(statement) && !statement.results.iter().any(|result| live[result.index()]) {
            return false;
        }
        if let Action::If { then, otherwise, .. } = &mut statement.action {
            let used: Vec<bool> = statement.results.iter().map(|r| live[r.index()]).collect();
            for results in [&mut statement.results, &mut then.results, &mut otherwise.results] {
                let mut used = used.iter();
                results.retain(|_| used.next() == Some(&true));
            }
        }
        mark(live, &statement.results);
        mark(live, &statement.arguments);
        blocks(statement).for_each(|block| sweep(block, live));
        true
    });
    block.statements.reverse();
}

fn writes(statement: &Statement) -> bool {
    matches!(statement.action, Action::Call(_) | Action::Effect(Effect::Store | Effect::AtomicAdd))
        || matches!(statement.action, Action::Effect(Effect::Parallel(_)))
        || statement.blocks().any(|block| block.statements.iter().any(writes))
}

fn blocks(statement: &mut Statement) -> impl Iterator<Item = &mut Block> {
    match &mut statement.action {
        Action::If { then: first, otherwise: second, .. }
        | Action::While { condition: first, body: second } => Some([first, second]),
        _ => None,
    }
    .into_iter()
    .flatten()
}

fn rename(values: &mut [Value], renumbered: &[Value]) {
    for value in values {
        *value = renumbered[value.index()];
    }
}

fn rename_block(block: &mut Block, renumbered: &[Value]) {
    rename(&mut block.results, renumbered);
    for statement in &mut block.statements {
        rename(&mut statement.results, renumbered);
        rename(&mut statement.arguments, renumbered);
        blocks(statement).for_each(|block| rename_block(block, renumbered));
    }
}
