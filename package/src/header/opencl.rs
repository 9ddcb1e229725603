//! OpenCL C's overloads of the functions that take pointers.

use imf_abi::AddressSpace::{self, Generic, Global, Local, Private};
use imf_abi::{Export, Parameter, Signature};

use super::spelling::{c_type, declared, listed, named, prototype, qualifier, return_type};

const GENERIC: &str = qualifier(Generic);
const SPACES: [&str; 4] = [qualifier(Private), qualifier(Local), qualifier(Global), GENERIC];

/// Each of `names` for every address space, in terms of `spaced`, the exports for single spaces.
pub(super) fn overloads(signature: &Signature, names: &[Export], spaced: &[Export]) -> String {
    let (mut always, mut generic) = (String::new(), String::new());
    for Export { name, .. } in names {
        if signature.array().is_some() {
            let (flat, typed): (String, String) = (spaced.iter())
                .map(|own| [&spaced[0], own].map(|to| reading(name, signature, own.pointers, to)))
                .map(<(String, String)>::from)
                .unzip();
            always += &format!("#if IMF_FLAT_POINTERS\n{flat}#else\n{typed}#endif\n");
            generic += &format!("IMF_API {};\n", prototype(name, signature, GENERIC));
            continue;
        }
        for spaces in choices(signature) {
            let text = if spaces.contains(&GENERIC) { &mut generic } else { &mut always };
            *text += &storing(name, signature, &spaces, &spaced[0]);
        }
    }
    format!("{always}#if IMF_HAS_GENERIC_POINTERS\n{generic}#endif\n")
}

/// Reads an array where it lies, in `pointers`. A callee for private memory can take any array
/// where all spaces are one.
fn reading(name: &str, signature: &Signature, pointers: AddressSpace, callee: &Export) -> String {
    let space = qualifier(pointers);
    let arguments = named(signature).map(|(parameter, name)| match parameter {
        Parameter::Array(kind) if pointers != callee.pointers => {
            format!("(const __private {} *)(size_t){name}", c_type(kind))
        }
        _ => name.to_string(),
    });
    let head = prototype(name, signature, space);
    format!("IMF_OVERLOAD {head} {{ return {}({}); }}\n", callee.name, listed(arguments))
}

/// Every way to give each output pointer and string a space, as one qualifier a parameter.
fn choices(signature: &Signature) -> Vec<Vec<&'static str>> {
    signature.parameters.iter().fold(vec![Vec::new()], |heads, parameter| {
        let spaces = match parameter {
            Parameter::Out(_) => SPACES.to_vec(),
            // String literals lie in constant memory.
            Parameter::Tag => [&["__constant "], &SPACES[..]].concat(),
            _ => vec![""],
        };
        let longer =
            |head: &Vec<_>| Vec::from_iter(spaces.iter().map(|&s| [head, &[s][..]].concat()));
        heads.iter().flat_map(longer).collect()
    })
}

/// Takes each output through a private variable, and leaves a string out.
fn storing(name: &str, signature: &Signature, spaces: &[&str], callee: &Export) -> String {
    let (mut before, mut after, mut arguments) = (String::new(), String::new(), Vec::new());
    for (parameter, name) in named(signature) {
        if let Parameter::Out(kind) = parameter {
            before += &format!("{} {name}0; ", c_type(kind));
            after += &format!(" *{name} = {name}0;");
            arguments.push(format!("&{name}0"));
        } else if parameter == Parameter::Tag {
            before += &format!("(void){name}; ");
            arguments.push("0".into());
        } else {
            arguments.push(name.to_string());
        }
    }
    let returns = return_type(signature);
    if signature.returns.is_some() {
        before += &format!("{returns} r = ");
        after += " return r;";
    }
    let parameters = named(signature).zip(spaces);
    let parameters = listed(parameters.map(|((p, name), space)| declared(p, name, space)));
    let call = format!("{}({});", callee.name, arguments.join(", "));
    format!("IMF_OVERLOAD {returns} {name}({parameters}) {{ {before}{call}{after} }}\n")
}
