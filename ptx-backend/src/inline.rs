//! One function as inline assembly.

use std::sync::Arc;

use imf_ir::{Action, Effect, Function, Table, Type};

use crate::body::{Body, Imports, moved};
use crate::memory::table_name;
use crate::{Ptx, Unsupported};

/// The parts of a CUDA C++ `asm` statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inline {
    /// One block, with the operands `%0`, `%1` and so on: the results, the parameters, and the
    /// global address of each table.
    pub lines: Vec<String>,
    /// The constraint letter of each result.
    pub outputs: Vec<char>,
    /// The constraint letter of each parameter.
    pub inputs: Vec<char>,
    /// The tables that the caller defines: `ptxas -g` crashes on one inside a block.
    pub tables: Vec<Arc<Table>>,
    /// Whether the statement must be `volatile` and clobber `"memory"`.
    pub touches_memory: bool,
}

/// `function`, which belongs to a validated module and makes no call, as one `asm` statement.
pub fn inline(function: &Function, target: Ptx) -> Result<Inline, Unsupported> {
    let refusal = || Unsupported::Inline(function.name.clone());
    let actions = || function.body.walk().map(|statement| &statement.action);
    if actions().any(|action| matches!(action, Action::Call(_))) {
        return Err(refusal());
    }
    let constraints = |types: &[Type]| -> Result<Vec<char>, Unsupported> {
        types.iter().map(|&ty| constraint(ty).ok_or_else(refusal)).collect()
    };
    let outputs = constraints(&function.results)?;
    let inputs = constraints(&function.types_of(&function.parameters))?;

    let imports = Imports::new();
    let mut body = Body::new(function, target, &imports)?;
    let stored = |&table: &&Arc<Table>| table.halves().map_or_else(|| table.clone(), Arc::new);
    let tables = Vec::from_iter(body.tables.values().map(stored));
    let addresses =
        tables.iter().map(|table| table_name(table)).zip(outputs.len() + inputs.len()..);
    let mut entry = Vec::from_iter(
        addresses.map(|(name, i)| format!(".reg .b64 {name}; mov.b64 {name}, %{i};")),
    );
    let parameters = body.operands(&function.parameters).into_iter().zip(outputs.len()..);
    entry.extend(parameters.map(|((value, ty), i)| moved(ty, &value, &format!("%{i}"))));
    let results = body.operands(&function.body.results).into_iter().enumerate();
    let exit = results.map(|(i, (value, ty))| moved(ty, &format!("%{i}"), &value)).collect();
    let code = body.finish(entry, exit).into_iter().map(|line| escaped(&line));

    let touches_memory =
        actions().any(|action| {
            matches!(action, Action::Effect(Effect::Load | Effect::Store | Effect::AtomicAdd))
        }) || function.parallel_effects().any(|(effect, _)| effect.orders_memory());
    let lines = ["{".into()].into_iter().chain(code).chain(["}".into()]).collect();
    Ok(Inline { lines, outputs, inputs, tables, touches_memory })
}

pub(crate) fn constraint(ty: Type) -> Option<char> {
    match (ty, ty.bits()) {
        (Type::Bool, _) => None,
        (Type::F32, _) => Some('f'),
        (Type::F64, _) => Some('d'),
        (_, 64) => Some('l'),
        (_, 32) => Some('r'),
        _ => Some('h'),
    }
}

/// Doubles the `%` of special registers, which would otherwise start an operand.
fn escaped(line: &str) -> String {
    let mut pieces = line.split('%');
    let head = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(head, |text, piece| {
        let is_operand = piece.starts_with(|c: char| c.is_ascii_digit());
        text + if is_operand { "%" } else { "%%" } + piece
    })
}
