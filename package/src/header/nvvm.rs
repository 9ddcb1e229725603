//! `imf_nvvm.h`, which gives the `nvvm_` functions the names of Clang's builtins.

use imf_abi::Variant;
use imf_catalogue::Definition;
use minijinja::context;

use crate::template::render;

/// The text of the header.
pub(super) fn spellings(definitions: &[&Definition]) -> String {
    let symbols = definitions.iter().map(|definition| definition.symbol);
    let macros = symbols
        .filter(|symbol| symbol.variant == Variant::Nvvm)
        .map(|symbol| format!("#define __{} {}\n", symbol.name, symbol.primary_name()));
    let values = context! { macros => macros.collect::<String>() };
    render(include_str!("imf_nvvm.h.in"), values)
}
