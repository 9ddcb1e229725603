//! `imf-sync.h` and `imf-sync.cl`.

use imf_abi::effect::{Element, Parameter};
use imf_abi::{AddressSpace, Export};
use imf_c_backend::{Dialect, PARALLEL_PRELUDE};
use imf_gpu::catalogue::{Effect, Need, passed_as, space};
use minijinja::context;

use super::spelling::{body, c_type, call, prototype};
use super::{opencl_c, portable};
use crate::template::render;

/// The text of `imf-sync.h`.
pub fn header(effects: &[&Effect]) -> String {
    let each =
        |text: &dyn Fn(&Effect) -> String| String::from_iter(effects.iter().map(|it| text(it)));
    let refusals = Need::ALL.map(|need| {
        let (flag, wording) = (need.flag(), need.wording());
        format!("int {flag}_is_0(void) __attribute__((unavailable(\"imf: this function needs {wording}\")));\n")
    });
    let spelling = |one: &Effect| match one.symbol.is_builtin() {
        false => String::new(),
        true => format!("#define __{} {}\n", one.symbol.name, one.symbol.primary_name()),
    };
    let values = context! {
        refusals => refusals.concat(),
        opencl => each(&in_opencl),
        declarations => each(&in_cpp),
        spellings => each(&spelling),
    };
    render(include_str!("imf-sync.h.in"), values)
}

/// The text of `imf-sync.cl`.
pub fn opencl_source(effects: &[&Effect]) -> String {
    let bodies = portable(effects).into_iter().map(|one| {
        let flags = Vec::from_iter(one.needs().iter().copied().map(Need::flag));
        let text = for_exports(one, |export| opencl_body(one, export));
        if flags.is_empty() { text } else { format!("#if {}\n{text}#endif\n", flags.join(" && ")) }
    });
    let values = context! {
        header => header(effects),
        prelude => imf_c_backend::prelude(Dialect::OpenCl) + "\n" + PARALLEL_PRELUDE,
        definitions => String::from_iter(bodies),
    };
    render(include_str!("imf-sync.cl.in"), values)
}

fn in_cpp(one: &Effect) -> String {
    let prototype = prototype(&one.symbol.primary_name(), &one.symbol.signature, None);
    let kind = if one.is_native_only() { "MULTIMEM" } else { "FUNCTION" };
    format!("IMF_SYNC_{kind}({prototype})\n")
}

/// The declarations, where the device has what they need. Elsewhere the name stands for a function
/// whose use is an error that says so.
fn in_opencl(one: &Effect) -> String {
    let (name, needs) = (one.symbol.primary_name(), one.needs());
    if one.is_native_only() {
        return format!("#define {name} {}_is_0\n", Need::Multimem.flag());
    }
    let flat = one.symbol.signature.flattened();
    let declarations = for_exports(one, |export| {
        let space = Some(export.pointers);
        let declaration = format!("IMF_SYNC_API {};\n", prototype(&export.name, &flat, space));
        if export.name == name && flat == one.symbol.signature {
            return declaration;
        }
        let call = call(&export.name, &flat, |parameter| c_type(parameter, space));
        let overload = prototype(&name, &one.symbol.signature, space);
        format!("{declaration}IMF_SYNC_OVERLOAD {overload} {}\n", body(&flat, &call))
    });
    if needs.is_empty() {
        return declarations;
    }
    let refusal = |need: &Need| format!("if !{0}\n#define {name} {0}_is_0\n", need.flag());
    format!(
        "#{}#else\n{declarations}#endif\n",
        Vec::from_iter(needs.iter().map(refusal)).join("#el")
    )
}

/// Some text for each export; for one with generic pointers, only where those exist.
fn for_exports(one: &Effect, text: impl Fn(&Export) -> String) -> String {
    let guarded = |export: &Export| match export.pointers == AddressSpace::Generic
        && !one.symbol.spaces.is_empty()
    {
        true => format!("#if IMF_SYNC_GENERIC\n{}#endif\n", text(export)),
        false => text(export),
    };
    one.symbol.exports().iter().map(guarded).collect()
}

/// The backend's function, and the export that calls it in the types of the header.
fn opencl_body(one: &Effect, export: &Export) -> String {
    let (inner, signature) = (format!("{}_body", export.name), &one.symbol.signature);
    let (flat, pointers) = (signature.flattened(), space(export.pointers));
    let cast = |it: Parameter| imf_c_backend::c_type(passed_as(it, pointers), Dialect::OpenCl);
    let call = call(&inner, &flat, cast);
    let gives_half = flat.returns.is_some_and(|kind| kind.element == Element::F16);
    let result = if gives_half { format!("as_half({call})") } else { call };
    let prototype = prototype(&export.name, &flat, Some(export.pointers));
    let mut code = opencl_c(one.exported(&inner, pointers));
    // These bodies access objects as integers of another type, which C allows only when told.
    let is_punned = |(_, parameter)| match parameter {
        Parameter::Pointer(kind) => kind.element == Element::U8,
        other => matches!(other, Parameter::Replicas(_)),
    };
    if signature.inputs().any(is_punned) {
        code =
            code.replace("unsigned long *", "imf_any_u64 *").replace("unsigned *", "imf_any_u32 *");
    }
    format!("static inline {code}IMF_SYNC_API {prototype} {}\n", body(&flat, &result))
}
