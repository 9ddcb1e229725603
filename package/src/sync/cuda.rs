//! `imf-sync.cuh`, where each function is an `asm` statement.

use imf_abi::{AddressSpace, Parameter};
use imf_catalogue::{Effect, Need};
use imf_ir::{Function, Parallel, Space};
use imf_ptx_backend::Ptx;
use minijinja::context;

use super::group::per_group;
use super::spelling::{c_type, spelling};
use super::{header, matrix, oldest_for, sum};
use crate::asm;
use crate::template::render;

/// The text of `imf-sync.cuh`.
pub fn inlined_cuda(effects: &[&Effect]) -> String {
    per_group(effects, |group, effects| {
        let values = context! {
            header => header(effects),
            definitions => String::from_iter(effects.iter().map(|one| definition(one))),
        };
        render(group.inlined, values)
    })
}

fn definition(one: &Effect) -> String {
    let function = one.by_value(Space::Generic);
    let variables = function.results.iter().zip(0..).map(|(&ty, i)| {
        format!("  {} r{i};\n", imf_c_backend::c_type(ty, imf_c_backend::Dialect::Host))
    });
    let mut text = String::from_iter(variables);
    text += &asm::or_blackwell(&function, by_architecture(one), |inline| {
        let names = one.symbol.signature.inputs().map(|(_, name)| name.into());
        asm::statement(inline, &format!("\"{}\"", inline.lines.join(" ")), names, true)
    });
    let returned = one.symbol.signature.returns.map_or(0, |kind| usize::from(kind.length()));
    let outputs = one.symbol.signature.outputs().flat_map(values);
    text.extend(outputs.zip(returned..).map(|((_, place), i)| format!("  {place} = r{i};\n")));
    if let Some(kind) = one.symbol.signature.returns {
        text += &match kind.length() {
            1 => "  return r0;\n".into(),
            _ => {
                let fields =
                    "xyzw".chars().zip(0..returned).map(|(field, i)| format!(" r.{field} = r{i};"));
                format!("  {} r;{}\n  return r;\n", c_type(kind), String::from_iter(fields))
            }
        };
    }
    // The name of a matrix function is also a macro.
    let name = one.symbol.primary_name();
    let name = if one.symbol.tile.is_some() { format!("({name})") } else { name };
    let prototype = spelling(None).prototype(&name, &one.symbol.signature);
    let host = if sum::is_on_host(one) { "__host__ " } else { "" };
    format!("\nIMF_SYNC_INLINE {host}{prototype} {{\n{text}}}\n")
}

/// An expression for each value that the body takes or gives for a parameter, and how it is passed.
fn values((parameter, name): (Parameter, &str)) -> Vec<(Parameter, String)> {
    match parameter {
        Parameter::Out(kind) => vec![(Parameter::In(kind), format!("*{name}"))],
        Parameter::Fragment(kind, length) | Parameter::OutFragment(kind, length) => {
            (0..length).map(|i| (Parameter::In(kind), format!("{name}[{i}]"))).collect()
        }
        _ => vec![(parameter, name.into())],
    }
}

fn by_architecture(one: &Effect) -> String {
    if one.symbol.tile.is_some() {
        return matrix::either_form(|target| by_space(one, target));
    }
    let (oldest, variants) = asm::by_generation(|target| match oldest_for(one, target) == target {
        true => by_space(one, target),
        false if one.needs().contains(&Need::Clusters) => {
            // The call never links. nvcc would still warn of a result that is not set.
            let result = one.symbol.signature.returns.map_or("", |_| "  r0 = {};\n");
            format!("  imf_clusters_need_sm_90();\n{result}")
        }
        false => "  imf_multimem_needs_sm_90();\n".into(),
    });
    variants.into_iter().fold(oldest, |older, (sm, newer)| {
        format!("#if __CUDA_ARCH__ >= {sm}0\n{newer}#else\n{older}#endif\n")
    })
}

/// nvcc picks the instruction of an access by where its pointer points, but cannot do so inside an
/// `asm` statement. These tests let it: it folds them wherever it knows.
fn by_space(one: &Effect, target: Ptx) -> String {
    let statement = |space| statement(one, space, target);
    let spaces = [AddressSpace::Global, AddressSpace::Local];
    let has_both = spaces.iter().all(|it| one.symbol.spaces.contains(it));
    let moves_matrix = matches!(one.symbol.stem, "matrix_load" | "matrix_store");
    let has_own = one.symbol.signature.parameters.iter().any(|it| matches!(it, Parameter::Own(_)));
    if has_own || !moves_matrix && !has_both {
        return statement(Space::Generic);
    }
    let all = |test: &str| {
        let inputs = one.symbol.signature.inputs();
        let pointers = inputs.filter(|it| matches!(it.0, Parameter::InOut(_) | Parameter::Read(_)));
        Vec::from_iter(pointers.map(|(_, name)| format!("{test}({name})"))).join(" && ")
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

fn statement(one: &Effect, space: Space, target: Ptx) -> String {
    let function = one.by_value(space);
    let inline = asm::inline(&function, target);
    let operands = one.symbol.signature.inputs().flat_map(values).zip(&inline.inputs).map(
        |((parameter, name), letter)| match (parameter, space, letter) {
            (Parameter::In(_), _, 'h') => format!("(unsigned short){name}"),
            (Parameter::In(_), _, 'r') => format!("(unsigned){name}"),
            (Parameter::In(_), ..) | (_, Space::Generic, _) => name,
            (_, Space::Global, _) => format!("__cvta_generic_to_global({name})"),
            _ => format!("__cvta_generic_to_shared({name})"),
        },
    );
    if one.symbol.tile.is_some() && target == Ptx::HOPPER {
        return matrix::instructions(one, space, &Vec::from_iter(operands));
    }
    let template = format!("\"{}\"", inline.lines.join(" "));
    asm::statement(&inline, &template, operands, !is_constant(&function))
}

/// Whether a thread always gets the same result, so that the compiler may move and share calls.
fn is_constant(function: &Function) -> bool {
    let is_index = |effect| matches!(effect, Parallel::Index(_) | Parallel::LaneMask(_));
    function.parameters.is_empty()
        && function.parallel_effects().any(|(effect, _)| is_index(effect))
}
