//! Effects and constant tables.

use imf_ir::{Effect, Table, Type};

use crate::spelling::space;

/// `operands` start with the result, if there is one. A variable's declaration joins `variables`.
pub(crate) fn effect(
    effect: Effect,
    operands: &[(String, Type)],
    variables: &mut Vec<String>,
) -> String {
    match (effect, operands) {
        (Effect::ThreadIndex, [(index, _)]) => format!(
            "{{ .reg .b32 t<3>; mov.u32 t0, %ctaid.x; mov.u32 t1, %ntid.x; \
                 mov.u32 t2, %tid.x; mad.lo.u32 {index}, t0, t1, t2; }}"
        ),
        (Effect::Variable(length), [(pointer, Type::Pointer(_, element))]) => {
            let bits = Type::from(*element).bits();
            variables.push(format!(".local .b{bits} at_{pointer}[{length}];"));
            format!("mov.u64 {pointer}, at_{pointer};")
        }
        (Effect::Load, [(value, ty), (pointer, to)]) => {
            format!("ld{}.b{} {value}, [{pointer}];", space(*to), ty.bits())
        }
        (Effect::Store, [(pointer, to), (value, ty)]) => {
            format!("st{}.b{} [{pointer}], {value};", space(*to), ty.bits())
        }
        (Effect::AtomicAdd, [(pointer, _), (value, _)]) => {
            format!("red.global.add.u32 [{pointer}], {value};")
        }
        _ => unreachable!("the validator checks the operands of {effect:?}"),
    }
}

/// Reads entry `base` + `offset` of a table. Reads from one base share their address arithmetic.
pub(crate) fn lookup(table: &Table, entry: &str, base: &str, offset: i32) -> String {
    if let Some(halves) = table.halves() {
        let low = lookup(&halves, "low", base, offset);
        let high = lookup(&halves, "high", base, offset + table.entries.len() as i32);
        return format!("{{ .reg .b32 low, high; {low} {high} mov.b64 {entry}, {{low, high}}; }}");
    }
    let (name, bits) = (table_name(table), table.element.bits());
    let size = bits / 8;
    let bytes = offset * size as i32;
    format!(
        "{{ .reg .b64 t; mov.u64 t, {name}; mad.wide.s32 t, {base}, {size}, t; \
         ld.global.nc.b{bits} {entry}, [t+{bytes}]; }}"
    )
}

pub(crate) fn table_name(table: &Table) -> String {
    format!("table_{}", table.name)
}

/// The definition of a table. It starts a cache line.
pub(crate) fn table_definition(table: &Table) -> String {
    if let Some(halves) = table.halves() {
        return table_definition(&halves);
    }
    let entries: Vec<String> = table.entries.iter().map(|entry| format!("{entry:#x}")).collect();
    let (bits, name) = (table.element.bits(), table_name(table));
    format!(".global .align 128 .b{bits} {name}[{}] = {{{}}};", entries.len(), entries.join(", "))
}
