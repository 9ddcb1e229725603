//! `imf-sync.h` and `imf-sync.cl`.

use imf_c_backend::{Dialect, PARALLEL_PRELUDE};
use imf_ir::Space;

use super::spelling::c_type;
use super::{portable, show_c};
use crate::{Definition, Export, Kind, Need, Parameter};

/// The text of `imf-sync.h`.
pub fn header(definitions: &[&Definition]) -> String {
    let each = |text: &dyn Fn(&Definition) -> String| {
        String::from_iter(definitions.iter().map(|it| text(it)))
    };
    let refusals = Need::ALL.map(|need| {
        let (flag, wording) = (need.flag(), need.wording());
        format!("int {flag}_is_0(void) __attribute__((unavailable(\"imf: this function needs {wording}\")));\n")
    });
    let spelling = |one: &Definition| match one.name.starts_with("multimem") {
        true => String::new(),
        false => format!("#define __{} {}\n", one.name, one.primary_name()),
    };
    include_str!("imf-sync.h.in")
        .replace("@REFUSALS@\n", &refusals.concat())
        .replace("@OPENCL@\n", &each(&in_opencl))
        .replace("@DECLARATIONS@\n", &each(&in_cpp))
        .replace("@SPELLINGS@\n", &each(&spelling))
}

/// The text of `imf-sync.cl`.
pub fn opencl_source(definitions: &[&Definition]) -> String {
    let bodies = portable(definitions).into_iter().map(|one| {
        let flags = Vec::from_iter(one.needs().iter().copied().map(Need::flag));
        let text = for_exports(one, |export| opencl_body(one, export));
        if flags.is_empty() { text } else { format!("#if {}\n{text}#endif\n", flags.join(" && ")) }
    });
    include_str!("imf-sync.cl.in")
        .replace("@HEADER@\n", &header(definitions))
        .replace(
            "@PRELUDE@\n",
            &(imf_c_backend::prelude(Dialect::OpenCl) + "\n" + PARALLEL_PRELUDE),
        )
        .replace("@DEFINITIONS@\n", &String::from_iter(bodies))
}

fn in_cpp(one: &Definition) -> String {
    let prototype = one.signature.prototype(&one.primary_name(), None);
    let kind = if one.is_native_only() { "MULTIMEM" } else { "FUNCTION" };
    format!("IMF_SYNC_{kind}({prototype})\n")
}

/// The declarations, where the device has what they need. Elsewhere the name stands for a function
/// whose use is an error that says so.
fn in_opencl(one: &Definition) -> String {
    let (name, needs) = (one.primary_name(), one.needs());
    if one.is_native_only() {
        return format!("#define {name} {}_is_0\n", Need::Multimem.flag());
    }
    let flat = one.signature.flattened();
    let declarations = for_exports(one, |export| {
        let space = Some(export.space);
        let declaration = format!("IMF_SYNC_API {};\n", flat.prototype(&export.name, space));
        if export.name == name && flat == one.signature {
            return declaration;
        }
        let call = flat.call(&export.name, |parameter| c_type(parameter, space));
        let overload = one.signature.prototype(&name, space);
        format!("{declaration}IMF_SYNC_OVERLOAD {overload} {}\n", flat.body(&call))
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
fn for_exports(one: &Definition, text: impl Fn(&Export) -> String) -> String {
    let guarded = |export: &Export| match export.space == Space::Generic && !one.spaces.is_empty() {
        true => format!("#if IMF_SYNC_GENERIC\n{}#endif\n", text(export)),
        false => text(export),
    };
    one.exports().iter().map(guarded).collect()
}

/// The backend's function, and the export that calls it in the types of the header.
fn opencl_body(one: &Definition, export: &Export) -> String {
    let inner = Export { name: format!("{}_body", export.name), space: export.space };
    let flat = one.signature.flattened();
    let cast = |it: Parameter| imf_c_backend::c_type(it.ir_type(export.space), Dialect::OpenCl);
    let call = flat.call(&inner.name, cast);
    let result = if flat.returns == Some(Kind::HALF) { format!("as_half({call})") } else { call };
    let prototype = flat.prototype(&export.name, Some(export.space));
    let mut code = show_c(one, &inner);
    // These bodies access objects as integers of another type, which C allows only when told.
    if one
        .inputs()
        .any(|it| matches!(it.1, Parameter::Replicas(_) | Parameter::Pointer(Kind::UCHAR)))
    {
        code =
            code.replace("unsigned long *", "imf_any_u64 *").replace("unsigned *", "imf_any_u32 *");
    }
    format!("static inline {code}IMF_SYNC_API {prototype} {}\n", flat.body(&result))
}
