//! Complex numbers in host code: C's functions, the compilers' helpers, and C++'s types.

use imf_abi::{Kind, Number, Symbol};
use imf_catalogue::Definition;
pub(super) use imf_package::complex_symbols as symbols;
use imf_package::template::render;
use imf_package::{File, Namespace};
use minijinja::{Value, context};

/// Its name in the C library, or in the compiler's.
pub(super) fn c_name(symbol: &Symbol) -> String {
    let size = if symbol.format == Some(Kind::F32) { 's' } else { 'd' };
    match symbol.stem {
        "cmul" | "cdiv" => format!("__{}{size}c3", &symbol.stem[1..]),
        _ => symbol.name.clone(),
    }
}

fn facts(symbol: &Symbol) -> Value {
    context! {
        name => symbol.name,
        c_name => c_name(symbol),
        part => symbol.format.map(Kind::c_type),
        is_operator => matches!(symbol.stem, "cmul" | "cdiv"),
        is_binary => symbol.operands().len() == 2,
        is_real => matches!(symbol.values()[0], Number::Real(_)),
    }
}

/// The member of the archive that defines [`c_name`].
pub(super) fn member(definition: &Definition) -> String {
    render(include_str!("complex.c.in"), facts(definition.symbol))
}

/// What sends a C++ type to those names, for the start of its header. Compilers would expand a
/// product in line, and fold a call of a name that they know.
pub(crate) fn prelude(namespace: Namespace) -> String {
    let call =
        |symbol: &Symbol, arguments: &str| format!("::imf_host_{}({arguments})", symbol.name);
    let values = context! {
        functions => Vec::from_iter(symbols().map(facts)),
        is_std => namespace == Namespace::Std,
        overloads => namespace.overloads(&call),
    };
    render(include_str!("complex.h.in"), values)
}

/// `<complex>`, for every compiler of C++.
pub(super) fn header() -> File {
    File::new("include/complex", prelude(Namespace::Std) + "#include_next <complex>\n")
}
