//! `imf_drop_in_opencl.h`: overloads of the built-ins that win over the driver's.

use imf_abi::AddressSpace::{Generic, Global, Local, Private};
use imf_abi::{AddressSpace, Kind};
use minijinja::context;

use super::super::spelling::qualifier;
use super::builtins::{self, Builtin, Function, Overload, Type, WIDTHS};
use super::{Library, advice, spellings};
use crate::template::render;

/// The parameters of a built-in that may be scalars beside vectors.
const SPREAD: &str = "clamp=bc fmax=b fmin=b ldexp=b max=b min=b mix=c smoothstep=ab step=a";

const INTEGERS: [&str; 8] = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"];

pub(super) fn header(library: Library) -> String {
    let each = |builtin: &Builtin| builtin.unless_fast(redirection(builtin, library));
    around(&String::from_iter(builtins::all().iter().map(each)))
}

/// The header's fixed text, around that of the built-ins.
pub(super) fn around(builtins: &str) -> String {
    render(include_str!("opencl.h.in"), context! { builtins })
}

/// All overloads of one name. Some drivers have a macro of that name.
pub(super) fn redirection(builtin: &Builtin, library: Library) -> String {
    let name = &builtin.name;
    let in_format = |overload: &Overload| {
        let lacked = overload.targets().find(|target| !library.has(target));
        let text = definitions(name, &overload.functions, lacked);
        match overload.format {
            Kind::F64 => format!("#if IMF_HAS_F64\n{text}#endif\n"),
            Kind::F16 => format!("#ifdef cl_khr_fp16\n{text}#endif\n"),
            _ => text,
        }
    };
    let floats = String::from_iter(builtin.overloads.iter().map(in_format));
    let integers = definitions(name, &of_integers(name), None);
    format!("\n#ifndef IMF_KEEP_{name}\n#undef {name}\n{floats}{integers}#endif\n")
}

/// Under some drivers a name's first overload hides all of theirs, also those of integers.
fn of_integers(name: &str) -> Vec<Function> {
    let (arity, body) = match name {
        "max" => (2, "return a < b ? b : a;"),
        "min" => (2, "return b < a ? b : a;"),
        "clamp" => (3, "a = a < b ? b : a; return c < a ? c : a;"),
        _ => return Vec::new(),
    };
    let types = INTEGERS.iter().flat_map(|element| WIDTHS.map(|width| Type { element, width }));
    types.map(|ty| Function::uniform(ty, arity, body.into())).collect()
}

/// `functions`, and the forms that OpenCL C has beyond SYCL's. Where the library lacks a function
/// that they call, they are only declared.
fn definitions(name: &str, functions: &[Function], lacked: Option<&str>) -> String {
    let print = |functions: &[Function], space: AddressSpace| {
        String::from_iter(functions.iter().map(|function| {
            let head = function.head(name, qualifier(space));
            match lacked {
                Some(target) => format!("IMF_DROP_IN_LACKED(\"{}\") {head};\n", advice(target)),
                None => format!("IMF_DROP_IN({head}) {}\n", function.block(name, imf_abi::PREFIX)),
            }
        }))
    };
    let mut text = print(functions, Private);
    if let Some((_, scalars)) = spellings(SPREAD).find(|it| it.0 == name) {
        let vectors = functions.iter().filter(|function| function.returns.width > 1);
        text += &print(&Vec::from_iter(vectors.map(|it| it.spreading(scalars))), Private);
    }
    let storing = Vec::from_iter(functions.iter().filter_map(Function::storing));
    if !storing.is_empty() {
        let [local, global, generic] = [Local, Global, Generic].map(|space| print(&storing, space));
        text += &format!("{local}{global}#if IMF_HAS_GENERIC_POINTERS\n{generic}#endif\n");
    }
    text
}
