//! `imf_drop_in_sycl.h`, which defines no macro of a name that programs use.
//!
//! Intel's library has most `__imf_*` names too, and would serve a link that misses imf's. So the
//! header calls each function by a *linked name*, which only `imf-sycl.o` defines.

use std::collections::BTreeSet;

use imf_ir::{Validated, build};
use minijinja::context;

use super::super::spelling::{forwarded, prototype};
use super::builtins::{self, Builtin};
use super::complex::{self, Namespace};
use super::{Library, advice_as_name, cmath, signature_of};
use crate::template::render;
use crate::validated;

const LINKED: &str = "imf_linked_";

pub(super) fn header(library: Library) -> String {
    let builtins = builtins::all();
    let linked = targets(&builtins).into_iter().map(|target| linked(&target, library));
    let expose = |builtin: &Builtin| {
        builtin.unless_fast(format!("using imf::drop_in::{};\n", spirv_name(builtin)))
    };
    let standard = standard_names().map(|(name, target)| standard(&name, &target, library));
    let values = context! {
        linked => linked.collect::<String>(),
        functions => builtins.iter().map(overloads).collect::<String>(),
        exposed => builtins.iter().map(expose).collect::<String>(),
        standard => standard.collect::<String>(),
        complex => Namespace::Std.overloads(&|it, arguments| format!("{LINKED}{}({arguments})", it.name)),
    };
    render(include_str!("sycl.h.in"), values)
}

/// What `sycl.hpp` calls for a built-in.
fn spirv_name(Builtin { name, .. }: &Builtin) -> String {
    match name.as_str() {
        "dot" => "__spirv_Dot".into(),
        "clamp" => "__spirv_ocl_fclamp".into(),
        "max" | "min" => format!("__spirv_ocl_f{name}_common"),
        _ => format!("__spirv_ocl_{name}"),
    }
}

fn overloads(builtin: &Builtin) -> String {
    let name = spirv_name(builtin);
    let functions = builtin.overloads.iter().flat_map(|overload| &overload.functions);
    let definitions = functions.map(|it| (it.head(&name, ""), it.block(&name, LINKED)));
    definitions.map(|(head, block)| format!("IMF_DROP_IN {head} {block}\n")).collect()
}

/// `module`, and the linked names of the functions that it holds.
pub(crate) fn with_linked_names(module: &Validated) -> Validated {
    let linked = targets(&builtins::all()).into_iter().filter_map(|target| {
        let name = [imf_abi::PREFIX, &target].concat();
        let primary = module.functions.iter().find(|function| function.name == name)?;
        let types = primary.types_of(&primary.parameters);
        let call = |arguments: &[_]| build::call(primary, arguments);
        Some(build::function(&[LINKED, &target].concat(), primary.linkage, &types, call))
    });
    validated(module.functions.iter().cloned().chain(linked))
}

/// C's names, each with its function. DPC++ refuses `lround` in a kernel, whoever defines it.
fn standard_names() -> impl Iterator<Item = (String, String)> {
    cmath().filter(|&(name, _)| name != "lround").flat_map(|(name, stem)| {
        ["f", ""].map(|suffix| ([name, suffix].concat(), [stem, suffix].concat()))
    })
}

/// Every function that the header calls.
fn targets(builtins: &[Builtin]) -> BTreeSet<String> {
    let called = builtins.iter().flat_map(Builtin::targets).map(String::from);
    let complex = complex::symbols().map(|symbol| symbol.name.clone());
    called.chain(standard_names().map(|(_, target)| target)).chain(complex).collect()
}

/// The header's own definition of a linked name.
fn linked(target: &str, library: Library) -> String {
    let signature = signature_of(target);
    let head = prototype(&[LINKED, target].concat(), signature, "");
    if library.has(target) {
        let call = forwarded(&[imf_abi::PREFIX, target].concat(), signature);
        return format!("IMF_DROP_IN_LINKED({target}, {head}, {call})\n");
    }
    let returned = if signature.returns.is_some() { " return 0;" } else { "" };
    let advice = advice_as_name(target);
    format!("void {advice}();\ninline {head} {{ {advice}();{returned} }}\n")
}

fn standard(name: &str, target: &str, library: Library) -> String {
    let (signature, linked) = (signature_of(target), [LINKED, target].concat());
    let [builtin, call] =
        [&format!("__builtin_{name}"), &linked].map(|callee| forwarded(callee, signature));
    // The compiler finds an undefined function only through the bodies that it can see.
    let by_name = match library.has(target) {
        true => format!("#pragma redefine_extname {name} {linked}"),
        false => format!(
            "extern \"C\" inline {} noexcept {{ return {call}; }}",
            prototype(name, signature, "")
        ),
    };
    format!(
        "{by_name}\n#define {builtin} (__builtin_is_constant_evaluated() ? {builtin} : {call})\n"
    )
}
