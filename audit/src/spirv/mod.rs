//! The hazards of SPIR-V.

mod declarations;
mod instruction;
mod lines;
mod patterns;
mod settings;
mod words;

use declarations::Declarations;
use instruction::{Context, Outcome};
use lines::Position;
use patterns::Patterns;
use rspirv::spirv::Op;
use words::{HEADER_BYTES, Id, instructions};
pub use words::{MAGIC, length};

use crate::function::{Call, Function, Role, Site};
use crate::{CUT_SHORT, Parsed, names};

pub fn first_kernel(bytes: &[u8]) -> Option<String> {
    let mut head = instructions(bytes).take_while(|it| it.op() != Some(Op::Function));
    head.find(|it| it.op() == Some(Op::EntryPoint)).map(|it| it.text(2).into())
}

/// `options` are those of the driver.
pub fn functions(bytes: &[u8], options: &str) -> Parsed<Vec<Function>> {
    let module = Declarations::of(bytes);
    if !is_whole(bytes, &module) {
        return Err(CUT_SHORT.into());
    }
    let mut functions = Vec::from_iter(module.defined.iter().map(|_| Function::default()));
    for (&id, &(place, _)) in &module.defined {
        functions[place] = head(id, &module, options);
    }
    let (mut patterns, mut position) = (Patterns::default(), Position::default());
    let (mut current, mut context) = (None, Context { module: &module, options, is_imfs: false });
    for it in instructions(bytes) {
        position.follow(it, &module);
        if it.op() == Some(Op::Function) {
            let id = it.at(1);
            current = module.defined.get(&id).map(|&(place, _)| (id, place));
            context.is_imfs = names::of_imf(module.name(id)).is_some();
        }
        let Some((id, place)) = current else { continue };
        if !context.is_imfs {
            patterns.see(it, (id, place), position, &module);
        }
        for outcome in [context.flags(it), context.outcome(it)].into_iter().flatten() {
            let (function, source) = (&mut functions[place], position.source(&module));
            match outcome {
                Outcome::Hazard(hazard, what) => {
                    function.sites.push(Site::new(hazard, what, source))
                }
                Outcome::Call(callee) => function.calls.push(Call { callee, source }),
            }
        }
    }
    patterns.report(&mut functions, &module);
    Ok(functions)
}

/// A function with what holds for all of it.
fn head(id: Id, module: &Declarations, options: &str) -> Function {
    let role = match (module.kernels.contains(&id), module.exported.contains(&id)) {
        (true, _) => Role::Kernel,
        (_, true) => Role::Exported,
        _ => Role::Internal,
    };
    let mut function = Function { symbol: module.name(id).into(), role, ..Function::default() };
    let hazard = names::of_imf(&function.symbol).flatten();
    function.sites.extend(hazard.map(|hazard| Site::new(hazard, &function.symbol, None)));
    if role == Role::Kernel {
        settings::apply(&mut function, id, module, options);
    }
    function
}

/// Whether every byte is an instruction's, and each function that is used or begun is there.
fn is_whole(bytes: &[u8], module: &Declarations) -> bool {
    let (mut size, mut open) = (HEADER_BYTES, 0);
    for it in instructions(bytes) {
        size += it.size();
        match it.op() {
            Some(Op::Function) => open += 1,
            Some(Op::FunctionEnd) => open -= 1,
            Some(Op::FunctionCall) if !module.declared.contains(&it.at(2)) => return false,
            _ => {}
        }
    }
    size == bytes.len()
        && open == 0
        && module.kernels.iter().all(|it| module.defined.contains_key(it))
}
