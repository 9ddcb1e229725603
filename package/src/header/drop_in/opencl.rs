//! `imf_drop_in_opencl.h`: each built-in is a macro for overloads of imf's.

use imf_abi::AddressSpace::{Generic, Global, Local, Private};
use imf_abi::{AddressSpace, Kind, Parameter};

use super::super::spelling::qualifier;
use super::builtins::{self, Overload, Text, inlined, types, widths};
use super::{Library, PREFIX, advice, head};

/// Built-ins that also take a vector and then a scalar.
const SCALAR_SECOND: [&str; 3] = ["fmax", "fmin", "ldexp"];

pub(super) fn header(library: Library) -> String {
    let builtins = builtins::all();
    let mut text = include_str!("opencl.h.in").to_owned();
    for format in [Kind::F32, Kind::F64, Kind::F16] {
        let mut section = String::new();
        for builtin in &builtins {
            let overload = builtin.overloads.iter().find(|overload| overload.format == format);
            section.extend(overload.map(|overload| definitions(&builtin.name, overload, library)));
        }
        text = text.replace(&format!("@{}@\n", format.to_string().to_uppercase()), &section);
    }
    // Some drivers have macros of these names themselves.
    let rename = |name: &str| format!("#undef {name}\n#define {name} {PREFIX}{name}\n");
    text.replace("@MACROS@\n", &builtins::redirections(&builtins, rename))
}

fn definitions(builtin: &str, overload: &Overload, library: Library) -> String {
    let name = format!("{PREFIX}{builtin}");
    let lacked = overload.targets().find(|target| !library.has(target));
    let print = |functions: Vec<Text>| {
        String::from_iter(functions.into_iter().map(|function| match lacked {
            Some(target) => format!("IMF_DROP_IN_LACKED(\"{}\") {};\n", advice(target), function.0),
            None => inlined(function),
        }))
    };
    let mut text = print(overload.definitions(&name, imf_abi::PREFIX, builtin, qualifier(Private)));
    if let Some(output) = overload.output() {
        let [local, global, generic] =
            [Local, Global, Generic].map(|space| print(storing(&name, overload, output, space)));
        text += &format!("{local}{global}#if IMF_HAS_GENERIC_POINTERS\n{generic}#endif\n");
    }
    if let [_, Parameter::In(second)] = overload.signature.parameters[..]
        && SCALAR_SECOND.contains(&builtin)
    {
        text += &print(Vec::from_iter(widths().skip(1).map(|width| {
            let [first, spread] = [overload.format, second].map(types(width));
            let head = format!("{first} {name}({first} a, {} b)", types(None)(second));
            (head, format!("return {name}(a, ({spread})b);"))
        })));
    }
    text
}

/// The overloads whose output goes to `space`, through a private variable.
fn storing(
    name: &str,
    overload: &Overload,
    output: (Kind, char),
    space: AddressSpace,
) -> Vec<Text> {
    let (kind, pointer) = output;
    let define = |width| {
        let [returns, stored] = [overload.format, kind].map(types(width));
        let head = head(name, &overload.signature, qualifier(space), types(width));
        let call = format!("{returns} r = {name}({});", overload.arguments(""));
        (head, format!("{stored} out = 0; {call} *{pointer} = out; return r;"))
    };
    widths().map(define).collect()
}
