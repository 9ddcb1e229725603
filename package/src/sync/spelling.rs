//! How C spells the signatures of effects.

use imf_abi::AddressSpace;
use imf_abi::effect::{Kind, Parameter, Signature};

use crate::header::spelling::{listed, qualifier};

/// A parameter's type, which ends in a blank or a star. A pointer has a `space` in OpenCL C alone.
pub(super) fn c_type(parameter: Parameter, space: Option<AddressSpace>) -> String {
    let qualifier = space.filter(|&it| it != AddressSpace::Generic).map_or("", qualifier);
    let ty = parameter.kind().c_type();
    match parameter {
        Parameter::Value(_) => format!("{ty} "),
        Parameter::Pointer(_) | Parameter::Out(_) => format!("{qualifier}{ty} *"),
        Parameter::Constant(_) => format!("const {qualifier}{ty} *"),
        Parameter::Replicas(_) if space.is_some() => format!("__global {ty} *const {qualifier}*"),
        Parameter::Replicas(_) => format!("{ty} *const *"),
    }
}

/// `type name(parameters)`.
pub(super) fn prototype(name: &str, signature: &Signature, space: Option<AddressSpace>) -> String {
    let declared = signature.parameters.iter().map(|&(name, it)| c_type(it, space) + name);
    let list = if signature.parameters.is_empty() { "void".into() } else { listed(declared) };
    format!("{} {name}({list})", signature.returns.map_or("void".into(), Kind::c_type))
}

/// A call of `callee` that passes each parameter on, cast to the type that `cast` gives for it.
pub(super) fn call(
    callee: &str,
    signature: &Signature,
    cast: impl Fn(Parameter) -> String,
) -> String {
    let arguments = signature.parameters.iter().map(|&(name, parameter)| match parameter {
        Parameter::Value(_) => name.to_owned(),
        _ => format!("({}){name}", cast(parameter)),
    });
    format!("{callee}({})", listed(arguments))
}

/// A function body that is one expression.
pub(super) fn body(signature: &Signature, expression: &str) -> String {
    format!("{{ {}{expression}; }}", if signature.returns.is_some() { "return " } else { "" })
}
