//! `imf-sync.cuh`, where each function is an `asm` statement.

use imf_ir::{Function, Parallel, Space};
use imf_ptx_backend::Ptx;

use super::spelling::listed;
use super::{MULTIMEM, header, lowered, printed};
use crate::{Definition, Parameter};

/// The text of `imf-sync.cuh`.
pub fn inlined_cuda(definitions: &[&Definition]) -> String {
    include_str!("imf-sync.cuh.in").replace("@HEADER@\n", &header(definitions)).replace(
        "@DEFINITIONS@\n",
        &String::from_iter(definitions.iter().map(|one| definition(one))),
    )
}

fn definition(one: &Definition) -> String {
    let function = one.by_value(Space::Generic);
    let variables = function.results.iter().zip(0..).map(|(&ty, i)| {
        format!("  {} r{i};\n", imf_c_backend::c_type(ty, imf_c_backend::Dialect::Host))
    });
    let mut text = String::from_iter(variables) + &by_architecture(one);
    let returned = one.signature.returns.map_or(0, |kind| usize::from(kind.length));
    let outputs = one.signature.parameters.iter().skip(one.inputs().count());
    text.extend(outputs.zip(returned..).map(|((name, _), i)| format!("  *{name} = r{i};\n")));
    if let Some(kind) = one.signature.returns {
        text += &match kind.length {
            1 => "  return r0;\n".into(),
            _ => {
                let fields =
                    "xyzw".chars().zip(0..returned).map(|(field, i)| format!(" r.{field} = r{i};"));
                format!("  {} r;{}\n  return r;\n", kind.c_type(), String::from_iter(fields))
            }
        };
    }
    format!(
        "\nIMF_SYNC_INLINE {} {{\n{text}}}\n",
        one.signature.prototype(&one.primary_name(), None)
    )
}

fn by_architecture(one: &Definition) -> String {
    let mut newest_first = Vec::from_iter(Ptx::GENERATIONS.into_iter().rev().map(|target| {
        let is_absent = one.is_native_only() && target < MULTIMEM;
        (
            target.sm,
            if is_absent {
                "  imf_multimem_needs_sm_90();\n".into()
            } else {
                by_space(one, target)
            },
        )
    }));
    newest_first.reverse();
    newest_first.dedup_by(|newer, older| newer.1 == older.1);
    let mut variants = newest_first.into_iter();
    let oldest = variants.next().expect("there are generations").1;
    variants.fold(oldest, |older, (sm, newer)| {
        format!("#if __CUDA_ARCH__ >= {sm}0\n{newer}#else\n{older}#endif\n")
    })
}

/// nvcc picks the instruction of an access by where its pointer points, but cannot do so inside an
/// `asm` statement. These tests let it: it folds them wherever it knows.
fn by_space(one: &Definition, target: Ptx) -> String {
    let statement = |space| statement(one, space, target);
    if !one.spaces.contains(&Space::Local) {
        return statement(Space::Generic);
    }
    let all = |test: &str| {
        let pointers = one.inputs().filter(|it| matches!(it.1, Parameter::Pointer(_)));
        Vec::from_iter(pointers.map(|(name, _)| format!("{test}({name})"))).join(" && ")
    };
    format!(
        "  if ({}) {{\n{}  }} else if ({}) {{\n{}  }} else {{\n{}  }}\n",
        all("__isGlobal"),
        statement(Space::Global),
        all("__isShared"),
        statement(Space::Local),
        statement(Space::Generic),
    )
}

fn statement(one: &Definition, space: Space, target: Ptx) -> String {
    let module = lowered([one.by_value(space)], &target);
    let function = &module.functions[0];
    let inline = printed(imf_ptx_backend::inline(function, target));
    let outputs = inline.outputs.iter().zip(0..).map(|(letter, i)| format!("\"={letter}\"(r{i})"));
    let inputs = one.inputs().zip(&inline.inputs).map(|((name, parameter), letter)| {
        let operand = match (parameter, space, letter) {
            (Parameter::Value(_), _, 'h') => format!("(unsigned short){name}"),
            (Parameter::Value(_), _, 'r') => format!("(unsigned){name}"),
            (Parameter::Value(_), ..) | (_, Space::Generic, _) => name.into(),
            (_, Space::Global, _) => format!("__cvta_generic_to_global({name})"),
            _ => format!("__cvta_generic_to_shared({name})"),
        };
        format!("\"{letter}\"({operand})")
    });
    format!(
        "  asm{}(\"{}\"\n      : {} : {}{});\n",
        if is_constant(function) { "" } else { " volatile" },
        inline.lines.join(" "),
        listed(outputs),
        listed(inputs),
        if inline.touches_memory { " : \"memory\"" } else { "" },
    )
}

/// Whether a thread always gets the same result, so that the compiler may move and share calls.
fn is_constant(function: &Function) -> bool {
    let is_index = |effect| matches!(effect, Parallel::Index(_) | Parallel::LaneMask(_));
    function.parallel_effects().any(|(effect, _)| is_index(effect))
}
