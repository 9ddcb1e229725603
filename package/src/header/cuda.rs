//! What only CUDA C++ gets: inlined bodies, and wrappers for its 16-bit float types.

use imf_abi::{Kind, Parameter, Signature, Symbol};
use imf_catalogue::Definition;
use imf_ir::{Function, Linkage, Space};
use imf_ptx_backend::Inline;

use super::spelling::{
    c_type, declared, forwarded, listed, mentions, named, prototype, return_type,
};
use crate::{asm, self_test};

/// The device code of every export: the primary one is an `asm` statement, and the rest call it.
pub(super) fn definitions(definition: &Definition) -> String {
    let signature = &definition.symbol.signature;
    let primary = definition.symbol.primary_name();
    let head = |name: &str| format!("IMF_INLINE {}", prototype(name, signature, ""));
    let results = signature.results();
    let mut body: String = results
        .iter()
        .enumerate()
        .map(|(i, &kind)| format!("  {} r{i};\n", holder(kind)))
        .collect();
    let inputs = Vec::from_iter(signature.inputs().map(|(_, name)| name));
    let function = definition.by_value(Space::Generic);
    let portable = by_architecture(&function, &inputs);
    body += &asm::or_blackwell(&function, portable, |inline| statement(inline, &inputs));
    // Storing in C++ lets the caller keep its variables in registers.
    let stored = signature.outputs().zip(usize::from(signature.returns.is_some())..);
    body.extend(stored.map(|((_, name), i)| format!("  *{name} = r{i};\n")));
    if signature.returns.is_some() {
        body += "  return r0;\n";
    }
    let mut text = format!("\n{} {{\n{body}}}\n", head(&primary));
    for export in &definition.symbol.exports()[1..] {
        text +=
            &format!("{} {{ return {}; }}\n", head(&export.name), forwarded(&primary, signature));
    }
    text
}

pub(super) fn self_test() -> String {
    let name = self_test::NAME;
    let body = by_architecture(&self_test::function(name, Linkage::Internal), &["a"]);
    format!("\nIMF_INLINE unsigned {name}(unsigned a) {{\n  unsigned r0;\n{body}  return r0;\n}}\n")
}

/// The C++ type that takes a result from an `asm` statement, which has no 8-bit operands.
fn holder(kind: Kind) -> &'static str {
    c_type(if kind == Kind::Bool { Kind::U16 } else { kind })
}

/// Statements that run `function` on the variables `names`, and leave its results in `r0` and on.
pub(super) fn by_architecture(function: &Function, names: &[&str]) -> String {
    let (oldest, variants) =
        asm::by_generation(|target| statement(&asm::inline(function, target), names));
    if variants.is_empty() {
        return oldest;
    }
    let newer = variants.iter().rev().map(|(sm, text)| format!(" __CUDA_ARCH__ >= {sm}0\n{text}"));
    format!("#if{}#else\n{oldest}#endif\n", newer.collect::<Vec<_>>().join("#elif"))
}

fn statement(inline: &Inline, names: &[&str]) -> String {
    let lines: Vec<String> = inline.lines.iter().map(|line| format!("\"{line}\\n\"")).collect();
    let operands = names.iter().map(ToString::to_string);
    asm::statement(inline, &lines.join("\n      "), operands, inline.touches_memory)
}

/// CUDA's own types. Each is a template parameter, so that it may be incomplete until a call.
const VENDOR_TYPES: [(Kind, &str, &str); 2] =
    [(Kind::F16, "Half", "__half"), (Kind::BF16, "Bfloat", "__nv_bfloat16")];

fn vendor_type(kind: Kind) -> Option<&'static str> {
    VENDOR_TYPES.iter().find(|entry| entry.0 == kind).map(|entry| entry.1)
}

/// `imf::name` in CUDA's types and, if it takes any, overloads of the exported names: without them
/// such an argument would be converted to an integer by value.
pub(super) fn wrappers(symbol: &Symbol) -> String {
    let signature = &symbol.signature;
    let takes = signature.arguments().into_iter().any(|kind| vendor_type(kind).is_some());
    if !takes && signature.returns.and_then(vendor_type).is_none() {
        return String::new();
    }
    let callee = symbol.primary_name();
    let mut text = format!("namespace imf {{ {} }}\n", wrapper(&symbol.name, &callee, signature));
    if takes {
        let exports = symbol.exports().into_iter();
        text.extend(exports.map(|export| wrapper(&export.name, &callee, signature) + "\n"));
    }
    text
}

fn wrapper(name: &str, callee: &str, signature: &Signature) -> String {
    let used = VENDOR_TYPES.iter().filter(|entry| mentions(signature, entry.0));
    let types = listed(used.map(|(_, parameter, vendor)| format!("class {parameter} = {vendor}")));
    let (parameters, arguments): (Vec<String>, Vec<String>) = named(signature)
        .map(|(parameter, name)| {
            let vendor = if let Parameter::In(kind) = parameter { vendor_type(kind) } else { None };
            match vendor {
                Some(ty) => {
                    (format!("IMF_EXACTLY({ty}) {name}"), format!("imf::detail::bits({name})"))
                }
                None => (declared(parameter, name, ""), name.to_string()),
            }
        })
        .unzip();
    let call = format!("{callee}({})", arguments.join(", "));
    let (returns, result) = match signature.returns.and_then(vendor_type) {
        Some(ty) => (ty, format!("imf::detail::from_bits<{ty}>({call})")),
        None => (return_type(signature), call),
    };
    let head = format!("{returns} {name}({})", parameters.join(", "));
    format!("template <{types}> IMF_WRAPPER {head} {{ return {result}; }}")
}
