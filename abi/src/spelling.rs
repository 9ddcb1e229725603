//! How the dialects of C declare a signature.

use std::fmt::Display;

use crate::{Kind, Parameter, Signature};

impl Kind {
    /// The standard C type that holds a scalar's bits. Headers rename those on which dialects differ.
    pub fn c_type(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::I8 => "signed char",
            Self::Char => "char",
            Self::U8 => "unsigned char",
            Self::I16 => "short",
            Self::U16 | Self::F16 | Self::BF16 | Self::E4m3x2 | Self::E5m2x2 => "unsigned short",
            Self::E2m3x2 | Self::E3m2x2 | Self::E2m1x2 | Self::Ue8m0x2 => "unsigned short",
            Self::I32 => "int",
            Self::U32 | Self::F16x2 | Self::BF16x2 | Self::Tf32 => "unsigned",
            Self::I64 => "long long",
            Self::Long => "long",
            Self::U64 => "unsigned long long",
            Self::ULong => "unsigned long",
            Self::F32 => "float",
            Self::F64 => "double",
            Self::Void => "void",
            Self::Pointer => "void *",
            Self::Vector(..) | Self::Sum(_) => panic!("standard C has no {self}"),
        }
    }
}

/// Writes declarations in one header's or language's types.
#[derive(Clone, Copy)]
pub struct Spelling<'a, F> {
    /// The name of each type.
    pub types: F,
    /// What qualifies the memory behind a parameter, and a blank; or nothing.
    pub space: &'a str,
    /// The same for global memory.
    pub global: &'a str,
}

impl<'a, F: Fn(Kind) -> T, T: Display> Spelling<'a, F> {
    /// With pointers into `space`.
    pub fn new(types: F, space: &'a str) -> Self {
        Self { types, space, global: "" }
    }

    /// A parameter's type, which ends in a blank or a star.
    pub fn type_of(&self, parameter: Parameter) -> String {
        let (Self { space, global, .. }, ty) = (self, || (self.types)(parameter.kind()));
        match parameter {
            Parameter::In(_) => format!("{} ", ty()),
            Parameter::Out(_) | Parameter::InOut(_) | Parameter::OutFragment(..) => {
                format!("{space}{} *", ty())
            }
            Parameter::Array(_) | Parameter::Read(_) | Parameter::Fragment(..) => {
                format!("const {space}{} *", ty())
            }
            Parameter::Own(_) if space.is_empty() => format!("const {} *", ty()),
            Parameter::Own(_) => format!("const __private {} *", ty()),
            Parameter::ReadGlobal(_) if space.is_empty() => format!("const {} *", ty()),
            Parameter::ReadGlobal(_) => format!("const {global}{} *", ty()),
            Parameter::Tag => format!("const {space}char *"),
            Parameter::Replicas(_) => format!("{global}{} *const {space}*", ty()),
        }
    }

    /// `type name(parameters)`.
    pub fn prototype(&self, name: &str, signature: &Signature) -> String {
        let declared = Vec::from_iter(signature.named().map(|(it, name)| self.type_of(it) + name));
        let list = if declared.is_empty() { "void".into() } else { declared.join(", ") };
        let returns = signature.returns.map(|kind| {
            format!("{}{}", if kind == Kind::Pointer { self.space } else { "" }, (self.types)(kind))
        });
        format!("{} {name}({list})", returns.as_deref().unwrap_or("void"))
    }
}

impl Signature {
    /// A function body that is one expression.
    pub fn c_body(&self, expression: &str) -> String {
        format!("{{ {}{expression}; }}", if self.returns.is_some() { "return " } else { "" })
    }
}
