//! `imf.c` and `imf.cl`: definitions of what `imf.h` declares.
//!
//! Each body is a static function of the IR's types, inside one with the prototype of `imf.h`.

use imf_abi::{AddressSpace, Export, Kind, Parameter, Signature};
use imf_c_backend::{Dialect, c_type, host, prelude};
use imf_catalogue::{Definition, space, type_of};
use imf_ir::{Function, Linkage, Space};
use minijinja::context;
use rayon::prelude::*;

use super::spelling::{forwarded, mentions, named, prototype, qualifier, return_type};
use super::{array, declarations};
use crate::files::printed;
use crate::link::validated;
use crate::self_test;
use crate::template::render;

/// The text of `imf.c`, which includes `imf.h`.
pub fn host_source(definitions: &[&Definition]) -> String {
    let values = context! {
        prelude => prelude(Dialect::Host) + host::CHOICE_PRELUDE,
        arrays => array::definitions(definitions),
        definitions => all(definitions, Dialect::Host),
    };
    render(include_str!("imf.c.in"), values)
}

/// The text of `imf.cl`, which holds all of `imf.h`. Its head names the macros that it heeds.
pub fn opencl_source(definitions: &[&Definition]) -> String {
    let template = include_str!("imf.cl.in");
    let values = context! {
        imf_h => declarations(definitions),
        prelude => prelude(Dialect::OpenCl),
        definitions => all(definitions, Dialect::OpenCl),
    };
    let (head, _) = template.split_once("{{ next_line }}").expect("it has a line marker");
    let next_line = render(head, values.clone()).lines().count() + 1;
    render(template, context! { next_line, ..values })
}

fn all(definitions: &[&Definition], dialect: Dialect) -> String {
    let functions: String = definitions.par_iter().map(|it| one(it, dialect)).collect();
    let (name, inner) = (self_test::NAME, "imf_body_self_test");
    let body = body(&self_test::function(inner, Linkage::Internal), dialect);
    format!("{functions}\n{body}IMF_API unsigned {name}(unsigned a) {{ return {inner}(a); }}\n")
}

/// `function` as a static one.
fn body(function: &Function, dialect: Dialect) -> String {
    let mut lowered = imf_lower::lower(function, &dialect);
    lowered.linkage = Linkage::Internal;
    let function = &validated([lowered]).functions[0];
    printed(match dialect {
        Dialect::Host => host::scalar(function),
        Dialect::OpenCl => imf_c_backend::function(function, dialect),
    })
}

/// Every export of `definition` that `imf.h` leaves to a library.
pub(crate) fn one(definition: &Definition, dialect: Dialect) -> String {
    let signature = &definition.symbol.signature;
    let exports = definition.symbol.exports();
    let has_pointers = exports.iter().any(|export| export.pointers != AddressSpace::Generic);
    let in_opencl = dialect == Dialect::OpenCl;
    let mut text = String::from("\n");
    for (index, export) in exports.iter().enumerate() {
        let is_generic = export.pointers == AddressSpace::Generic;
        let needs_generic_pointers = in_opencl && has_pointers && is_generic;
        if needs_generic_pointers && signature.array().is_none() {
            continue;
        }
        let space = if in_opencl { space(export.pointers) } else { Space::Generic };
        let code = if index > 0 && space == Space::Generic {
            let call = forwarded(&exports[0].name, signature);
            format!("{} {}\n", head(export, signature, dialect), signature.c_body(&call))
        } else {
            let name = format!("imf_body{}", &export.name[1..]);
            body(&definition.exported(&name, space), dialect)
                + &wrapper(export, signature, &name, dialect)
        };
        text += &only_if(needs_generic_pointers, "IMF_HAS_GENERIC_POINTERS", code);
    }
    let text = only_if(in_opencl && definition.needs_f64(), "IMF_HAS_F64", text);
    only_if(in_opencl && mentions(signature, Kind::F16), "IMF_HAS_F16", text)
}

fn only_if(guarded: bool, condition: &str, text: String) -> String {
    if guarded { format!("#if {condition}\n{text}#endif\n") } else { text }
}

fn pointer_qualifier(export: &Export, dialect: Dialect) -> &'static str {
    if dialect == Dialect::OpenCl { qualifier(export.pointers) } else { "" }
}

fn head(export: &Export, signature: &Signature, dialect: Dialect) -> String {
    format!("IMF_API {}", prototype(&export.name, signature, pointer_qualifier(export, dialect)))
}

/// Calls `body`. Outputs go through variables, since the two sides' types may not alias.
fn wrapper(export: &Export, signature: &Signature, body: &str, dialect: Dialect) -> String {
    let converted = |direction: &str, kind, value: String| match (dialect, kind) {
        (Dialect::OpenCl, Kind::F16) => format!("IMF_F16_{direction}_BITS({value})"),
        _ => value,
    };
    let held = |kind| c_type(type_of(kind), dialect);
    let (mut before, mut after, mut arguments) = (String::new(), String::new(), Vec::new());
    for (parameter, name) in named(signature) {
        arguments.push(match parameter {
            Parameter::In(kind) => converted("TO", kind, name.into()),
            Parameter::Out(kind) => {
                before += &format!("{} {name}0; ", held(kind));
                after += &format!(" *{name} = {};", converted("FROM", kind, format!("{name}0")));
                format!("&{name}0")
            }
            Parameter::Tag => {
                before += &format!("(void){name}; ");
                "0".into()
            }
            _ => format!(
                "({}{} *){name}",
                pointer_qualifier(export, dialect),
                held(parameter.kind())
            ),
        });
    }
    let mut call = format!("{body}({})", arguments.join(", "));
    if let Some(kind) = signature.returns {
        call = format!("{} r = {}", return_type(signature), converted("FROM", kind, call));
        after += " return r;";
    }
    format!("{} {{ {before}{call};{after} }}\n", head(export, signature, dialect))
}
