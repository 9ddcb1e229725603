//! How `imf.h` spells signatures.

use imf_abi::{AddressSpace, Kind, Parameter, Signature, Spelling};

/// A type as every dialect reads it; `imf.h` defines the `imf_` ones.
pub(super) fn c_type(kind: Kind) -> &'static str {
    match kind {
        Kind::Bool => "imf_bool",
        Kind::I64 => "imf_i64",
        Kind::Long => "imf_long",
        Kind::U64 => "imf_u64",
        Kind::F16 => "imf_f16",
        Kind::BF16 => "imf_bf16",
        _ => kind.c_type(),
    }
}

/// OpenCL C's keyword, and a blank.
pub(crate) const fn qualifier(space: AddressSpace) -> &'static str {
    match space {
        AddressSpace::Private => "__private ",
        AddressSpace::Local => "__local ",
        AddressSpace::Global => "__global ",
        AddressSpace::Generic => "__generic ",
    }
}

pub(super) fn return_type(signature: &Signature) -> &'static str {
    signature.returns.map_or("void", c_type)
}

/// Each parameter with its name, which in `imf.h` is a letter.
pub(super) fn named(signature: &Signature) -> impl Iterator<Item = (Parameter, char)> {
    signature.named().map(|(parameter, name)| (parameter, name.parse().expect("one letter")))
}

/// A parameter's declaration. `space` is empty, or a pointer's qualifier and a blank.
pub(super) fn declared(parameter: Parameter, name: char, space: &str) -> String {
    format!("{}{name}", Spelling::new(c_type, space).type_of(parameter))
}

/// `type name(parameters)`, with every pointer qualified by `space`.
pub(super) fn prototype(name: &str, signature: &Signature, space: &str) -> String {
    Spelling::new(c_type, space).prototype(name, signature)
}

/// A call of `callee` with the parameters of `signature`.
pub(super) fn forwarded(callee: &str, signature: &Signature) -> String {
    format!("{callee}({})", listed(named(signature).map(|(_, name)| name.to_string())))
}

/// Whether a value of this kind is taken or given.
pub(super) fn mentions(signature: &Signature, kind: Kind) -> bool {
    [signature.arguments(), signature.results(), Vec::from_iter(signature.array())]
        .concat()
        .contains(&kind)
}

pub(crate) fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
