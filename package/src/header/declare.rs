//! The declarations of `imf.h`.

use imf_abi::{AddressSpace, Export, Kind, Role};
use imf_catalogue::Definition;

use super::opencl;
use super::spelling::{mentions, prototype};

/// Every declaration, each under the condition that the compiler has its types.
pub(super) fn all(definitions: &[&Definition]) -> String {
    let runs = definitions.chunk_by(|a, b| condition(a) == condition(b));
    runs.map(|run| {
        let text: String = run.iter().map(|definition| one(definition)).collect();
        match condition(run[0]) {
            Some(condition) => format!("\n#if {condition}\n{text}\n#endif\n"),
            None => text,
        }
    })
    .collect()
}

fn condition(definition: &Definition) -> Option<&'static str> {
    match [mentions(&definition.symbol.signature, Kind::F16), definition.needs_f64()] {
        [true, true] => Some("IMF_HAS_F16 && IMF_HAS_F64"),
        [true, false] => Some("IMF_HAS_F16"),
        [false, true] => Some("IMF_HAS_F64"),
        [false, false] => None,
    }
}

fn one(definition: &Definition) -> String {
    let Definition { symbol, summary, accuracy, .. } = definition;
    let declare = |export: &Export| {
        let space = match export.pointers {
            AddressSpace::Generic => "",
            AddressSpace::Private => "IMF_PRIVATE ",
            AddressSpace::Local => "IMF_LOCAL ",
            AddressSpace::Global => "IMF_GLOBAL ",
        };
        format!("IMF_API {};\n", prototype(&export.name, &symbol.signature, space))
    };
    let (spaced, generic): (Vec<Export>, Vec<Export>) =
        symbol.exports().into_iter().partition(|export| export.role == Role::AddressSpace);
    let comment = format!("\n// {summary} [{accuracy}]\n");
    let plain: String = generic.iter().map(declare).collect();
    if spaced.is_empty() {
        return comment + &plain;
    }
    let helpers: String = spaced.iter().map(declare).collect();
    let overloads = opencl::overloads(&symbol.signature, &generic, &spaced);
    format!(
        "{comment}#ifndef __SYCL_DEVICE_ONLY__\n{helpers}#endif\n\
         #ifdef IMF_OPENCL\n{overloads}#else\n{plain}#endif\n"
    )
}
