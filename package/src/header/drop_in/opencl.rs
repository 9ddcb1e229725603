//! `imf_drop_in_opencl.h`: each built-in is a macro for overloads of imf's.

use imf_abi::AddressSpace::{Generic, Global, Local, Private};
use imf_abi::{AddressSpace, Kind, Parameter};
use minijinja::context;

use super::super::spelling::qualifier;
use super::builtins::{self, Overload, Text, inlined, types, widths};
use super::{Library, PREFIX, advice, head};
use crate::template::render;

/// Built-ins that also take a vector and then a scalar.
const SCALAR_SECOND: [&str; 3] = ["fmax", "fmin", "ldexp"];

pub(super) fn header(library: Library) -> String {
    let builtins = builtins::all();
    let section = |format: Kind| {
        String::from_iter(builtins.iter().filter_map(|builtin| {
            let overload = builtin.overloads.iter().find(|overload| overload.format == format)?;
            Some(definitions(&builtin.name, overload, library))
        }))
    };
    // Some drivers have macros of these names themselves.
    let rename = |name: &str| format!("#undef {name}\n#define {name} {PREFIX}{name}\n");
    let values = context! {
        f32 => section(Kind::F32),
        f64 => section(Kind::F64),
        f16 => section(Kind::F16),
        macros => builtins::redirections(&builtins, rename),
    };
    render(include_str!("opencl.h.in"), values)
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
