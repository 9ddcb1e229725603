//! How `imf-sync.h` spells signatures.

use imf_abi::{AddressSpace, Kind, Parameter, Signature, Spelling};

use crate::header::spelling::{listed, qualifier};

/// A type as every dialect reads it; `imf-sync.h` defines the `imf_` ones.
pub fn c_type(kind: Kind) -> String {
    // CUDA's word for a scalar, with which the names of its vectors start.
    let word = |scalar: Kind| match scalar {
        Kind::I8 => "char".into(),
        Kind::U32 => "uint".into(),
        _ => scalar.c_type().replace("unsigned", "u").replace(' ', ""),
    };
    match kind {
        Kind::I64 | Kind::U64 => format!("imf_{}", word(kind)),
        Kind::Sum(_) => format!("imf_{kind}"),
        Kind::F16 => "imf_sync_f16".into(),
        Kind::Vector(&element, length) => format!("imf_{}{length}", word(element)),
        _ => kind.c_type().into(),
    }
}

/// A pointer has a `space` in OpenCL C alone.
pub(super) fn spelling(space: Option<AddressSpace>) -> Spelling<'static, fn(Kind) -> String> {
    Spelling {
        types: c_type,
        space: space.filter(|&it| it != AddressSpace::Generic).map_or("", qualifier),
        global: space.map_or("", |_| qualifier(AddressSpace::Global)),
    }
}

/// A call of `callee` that passes each parameter on, cast to the type that `cast` gives for it.
pub(super) fn call(
    callee: &str,
    signature: &Signature,
    cast: impl Fn(Parameter) -> String,
) -> String {
    let arguments = signature.named().map(|(parameter, name)| match parameter {
        Parameter::In(_) => name.to_owned(),
        _ => format!("({}){name}", cast(parameter)),
    });
    format!("{callee}({})", listed(arguments))
}
