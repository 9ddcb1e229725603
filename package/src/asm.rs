//! Functions as `asm` statements of CUDA C++.

use std::sync::Arc;

use imf_ir::{Function, Table};
use imf_ptx_backend::{Inline, Ptx};

use crate::files::printed;
use crate::header::spelling::listed;
use crate::link::validated;

/// The text for the oldest architecture, and for each newer `sm` whose text differs from the last.
pub(crate) fn by_generation(text: impl Fn(Ptx) -> String) -> (String, Vec<(u32, String)>) {
    let mut variants = Vec::from(Ptx::GENERATIONS.map(|target| (target.sm, text(target))));
    variants.dedup_by(|newer, older| newer.1 == older.1);
    (variants.remove(0).1, variants)
}

/// `portable`, unless the user asks for Blackwell's instruction and the target has it. `statement`
/// runs that.
pub(crate) fn or_blackwell(
    function: &Function,
    portable: String,
    statement: impl Fn(&Inline) -> String,
) -> String {
    let Some((targets, inline)) = imf_ptx_backend::blackwell(function) else { return portable };
    let native = statement(&inline);
    format!("#if defined(IMF_NATIVE_BLACKWELL) && {targets}\n{native}#else\n{portable}#endif\n")
}

/// The instructions of `function` on `target`.
pub(crate) fn inline(function: &Function, target: Ptx) -> Inline {
    let module = validated([imf_lower::lower(function, &target)]);
    printed(imf_ptx_backend::inline(&module.functions[0], target))
}

/// A statement that runs `template`, the quoted lines of `inline`, on `operands`. It leaves the
/// results in `r0`, `r1` and so on.
pub(crate) fn statement(
    inline: &Inline,
    template: &str,
    operands: impl Iterator<Item = String>,
    is_volatile: bool,
) -> String {
    let outputs = inline.outputs.iter().zip(0..).map(|(letter, i)| format!("\"={letter}\"(r{i})"));
    let inputs =
        inline.inputs.iter().zip(operands).map(|(letter, it)| format!("\"{letter}\"({it})"));
    let address =
        |table: &Arc<Table>| format!("\"l\"(__cvta_generic_to_global(table_{}))", table.name);
    let inputs = inputs.chain(inline.tables.iter().map(address));
    let tables = String::from_iter(inline.tables.iter().map(|table| definition(table)));
    format!(
        "{tables}  asm{}({template}\n      : {} : {}{});\n",
        if is_volatile { " volatile" } else { "" },
        listed(outputs),
        listed(inputs),
        if inline.touches_memory { " : \"memory\"" } else { "" },
    )
}

/// It starts a cache line.
fn definition(Table { name, element, entries }: &Table) -> String {
    let ty = if element.bits() == 64 { "unsigned long long" } else { "unsigned" };
    let entries = listed(entries.iter().map(|entry| format!("{entry:#x}")));
    format!("  static const {ty} table_{name}[] __attribute__((aligned(128))) = {{{entries}}};\n")
}
