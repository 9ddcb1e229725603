//! How C spells signatures.

use imf_ir::Space;

use crate::{Kind, Parameter, Signature};

/// A parameter's type, which ends in a blank or a star. A pointer has a `space` in OpenCL C alone.
pub(super) fn c_type(parameter: Parameter, space: Option<Space>) -> String {
    let qualifier = match space {
        None | Some(Space::Generic) => "",
        Some(Space::Global) => "__global ",
        Some(Space::Local) => "__local ",
        Some(Space::Private) => "__private ",
    };
    let ty = parameter.kind().c_type();
    match parameter {
        Parameter::Value(_) => format!("{ty} "),
        Parameter::Pointer(_) | Parameter::Out(_) => format!("{qualifier}{ty} *"),
        Parameter::Constant(_) => format!("const {qualifier}{ty} *"),
        Parameter::Replicas(_) if space.is_some() => format!("__global {ty} *const {qualifier}*"),
        Parameter::Replicas(_) => format!("{ty} *const *"),
    }
}

impl Signature {
    /// `type name(parameters)`.
    pub(super) fn prototype(&self, name: &str, space: Option<Space>) -> String {
        let declared = self.parameters.iter().map(|&(name, it)| c_type(it, space) + name);
        let list = if self.parameters.is_empty() { "void".into() } else { listed(declared) };
        format!("{} {name}({list})", self.returns.map_or("void".into(), Kind::c_type))
    }

    /// The signature that SPIR-V has, whose linkers may compare the types of pointers.
    pub(super) fn flattened(&self) -> Self {
        let parameters = self.parameters.iter().map(|&(name, it)| (name, it.flattened()));
        Self { returns: self.returns, parameters: parameters.collect() }
    }

    /// A call of `callee` that passes each parameter on, cast to the type that `cast` gives for it.
    pub(super) fn call(&self, callee: &str, cast: impl Fn(Parameter) -> String) -> String {
        let arguments = self.parameters.iter().map(|&(name, parameter)| match parameter {
            Parameter::Value(_) => name.to_owned(),
            _ => format!("({}){name}", cast(parameter)),
        });
        format!("{callee}({})", listed(arguments))
    }

    /// A function body that is one expression.
    pub(super) fn body(&self, expression: &str) -> String {
        format!("{{ {}{expression}; }}", if self.returns.is_some() { "return " } else { "" })
    }
}

pub(super) fn listed(items: impl Iterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}
