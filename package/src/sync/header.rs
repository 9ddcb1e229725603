//! `imf-sync.h` and `imf-sync.cl`.

use imf_abi::{AddressSpace, Export, Kind, Parameter, Variant};
use imf_c_backend::{Dialect, PARALLEL_PRELUDE};
use imf_catalogue::{Effect, Need, passed_as, space};
use minijinja::context;

use super::group::{Group, per_group};
use super::spelling::{call, spelling};
use super::{machine, opencl_c, portable, sum};
use crate::template::render;

/// The text of `imf-sync.h`.
pub fn header(effects: &[&Effect]) -> String {
    per_group(effects, declarations)
}

/// The text of `imf-sync.cl`.
pub fn opencl_source(effects: &[&Effect]) -> String {
    per_group(effects, definitions)
}

fn declarations(group: &Group, effects: &[&Effect]) -> String {
    let each =
        |text: &dyn Fn(&Effect) -> String| String::from_iter(effects.iter().map(|it| text(it)));
    let refusals = Need::ALL.map(|need| {
        let (flag, wording) = (need.flag(), need.wording());
        format!("int {flag}_is_0(void) __attribute__((unavailable(\"imf: this function needs {wording}\")));\n")
    });
    let builtin = |one: &Effect| match one.symbol.variant == Variant::Nvvm {
        false => String::new(),
        true => format!("#define __{} {}\n", one.symbol.name, one.symbol.primary_name()),
    };
    let [types, host] = sum::header_parts(effects);
    let values = context! {
        types,
        host,
        subject => group.subject,
        guard => group.name.to_uppercase(),
        refusals => refusals.concat(),
        opencl => each(&in_opencl),
        declarations => each(&in_cpp),
        addition => (group.addition)(effects),
        spellings => each(&builtin),
    };
    render(include_str!("group.h.in"), values)
}

fn definitions(group: &Group, effects: &[&Effect]) -> String {
    let bodies = portable(effects).into_iter().map(|one| {
        let flags = Vec::from_iter(one.needs().iter().copied().map(Need::flag));
        let text = for_exports(one, |export| opencl_body(one, export));
        if flags.is_empty() { text } else { format!("#if {}\n{text}#endif\n", flags.join(" && ")) }
    });
    let values = context! {
        name => group.name,
        subject => group.subject,
        guard => group.name.to_uppercase(),
        header => header(effects),
        prelude => imf_c_backend::prelude(Dialect::OpenCl) + "\n" + PARALLEL_PRELUDE,
        definitions => String::from_iter(bodies),
    };
    render(include_str!("group.cl.in"), values)
}

fn in_cpp(one: &Effect) -> String {
    let prototype = spelling(None).prototype(&one.symbol.primary_name(), &one.symbol.signature);
    let kind = if sum::is_on_host(one) { "HOST_TOO" } else { "FUNCTION" };
    machine::in_cpp(one, &prototype).unwrap_or_else(|| format!("IMF_SYNC_{kind}({prototype})\n"))
}

/// The declarations, where the device has what they need. Elsewhere the name stands for a function
/// whose use is an error that says so.
fn in_opencl(one: &Effect) -> String {
    let (name, needs) = (one.symbol.primary_name(), one.needs());
    if let Some(text) = machine::in_opencl(one) {
        return text;
    }
    let flat = one.symbol.signature.flattened();
    let declarations = for_exports(one, |export| {
        let spelling = spelling(Some(export.pointers));
        let declaration = format!("IMF_SYNC_API {};\n", spelling.prototype(&export.name, &flat));
        let declaration =
            declaration + &machine::with_size(one, &export.name, Some(export.pointers));
        if export.name == name && flat == one.symbol.signature {
            return declaration;
        }
        let call = call(&export.name, &flat, |parameter| spelling.type_of(parameter));
        let overload = spelling.prototype(&name, &one.symbol.signature);
        format!("{declaration}IMF_SYNC_OVERLOAD {overload} {}\n", flat.c_body(&call))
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
    let gives_half = flat.returns == Some(Kind::F16);
    let result = if gives_half { format!("as_half({call})") } else { call };
    let prototype = spelling(Some(export.pointers)).prototype(&export.name, &flat);
    let mut code = opencl_c(one.exported(&inner, pointers));
    // These bodies access objects as integers of another type, which C allows only when told.
    let is_punned =
        |it: &_| matches!(it, Parameter::InOut(Kind::U8 | Kind::Void) | Parameter::Replicas(_));
    if signature.parameters.iter().any(is_punned) {
        code =
            code.replace("unsigned long *", "imf_any_u64 *").replace("unsigned *", "imf_any_u32 *");
    }
    if one.symbol.tile.is_some() {
        code = code.replace("int *", "imf_any_i32 *");
    }
    format!("static inline {code}IMF_SYNC_API {prototype} {}\n", flat.c_body(&result))
}
