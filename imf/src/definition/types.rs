//! The IR's words for those of the ABI.

use imf_abi::effect::{self, Element};
use imf_abi::{AddressSpace, Kind, Parameter, Symbol};
use imf_ir::{Format, Rounding, Space, Type};

/// The IR type that holds a value of the ABI.
pub fn type_of(kind: Kind) -> Type {
    match kind {
        Kind::Bool => Type::U8,
        Kind::I16 => Type::S16,
        Kind::U16 | Kind::E4m3x2 | Kind::E5m2x2 => Type::U16,
        Kind::I32 => Type::S32,
        Kind::U32 | Kind::F16x2 | Kind::BF16x2 | Kind::Tf32 => Type::U32,
        Kind::I64 | Kind::Long => Type::S64,
        Kind::U64 => Type::U64,
        Kind::F16 => Type::F16,
        Kind::BF16 => Type::BF16,
        Kind::F32 => Type::F32,
        Kind::F64 => Type::F64,
    }
}

/// The IR's name for an address space of the ABI.
pub fn space(pointers: AddressSpace) -> Space {
    match pointers {
        AddressSpace::Generic => Space::Generic,
        AddressSpace::Private => Space::Private,
        AddressSpace::Local => Space::Local,
        AddressSpace::Global => Space::Global,
    }
}

pub(super) fn parameter_type(parameter: Parameter, space: Space) -> Type {
    match parameter {
        Parameter::In(kind) => type_of(kind),
        Parameter::Out(kind) | Parameter::Array(kind) => {
            Type::Pointer(space, type_of(kind).element().expect("memory holds every kind"))
        }
        Parameter::Tag => parameter_type(Parameter::Array(Kind::Bool), space),
    }
}

/// The IR type that holds an effect's scalar, or an element of its vector.
fn element_type(kind: effect::Kind) -> Type {
    match kind.element {
        Element::Bool => Type::Bool,
        Element::I8 => Type::S8,
        Element::U8 => Type::U8,
        Element::I16 => Type::S16,
        Element::U16 => Type::U16,
        Element::I32 => Type::S32,
        Element::U32 | Element::F16x2 => Type::U32,
        Element::I64 => Type::S64,
        Element::U64 => Type::U64,
        Element::F16 => Type::F16,
        Element::F32 => Type::F32,
        Element::F64 => Type::F64,
    }
}

/// The IR type of an effect's parameter, if its pointers point into `space`.
pub fn passed_as(parameter: effect::Parameter, space: Space) -> Type {
    let ty = element_type(parameter.flattened().kind());
    match parameter {
        effect::Parameter::Value(_) => ty,
        _ => Type::Pointer(space, ty.element().expect("a type that memory holds")),
    }
}

/// The format that a function works in, unless it has none or works on pairs.
pub(crate) fn format_of(symbol: &Symbol) -> Option<Format> {
    match type_of(symbol.format?) {
        Type::Float(format) => Some(format),
        _ => None,
    }
}

/// How a function rounds: to nearest, unless it has a mode.
pub(crate) fn rounding_of(symbol: &Symbol) -> Rounding {
    match symbol.rounding {
        Some(imf_abi::Rounding::Down) => Rounding::Down,
        Some(imf_abi::Rounding::Up) => Rounding::Up,
        Some(imf_abi::Rounding::Zero) => Rounding::Zero,
        Some(imf_abi::Rounding::Nearest) | None => Rounding::Nearest,
    }
}

/// What follows "rounded" in a summary.
pub(crate) fn rounding_words(rounding: Rounding) -> &'static str {
    match rounding {
        Rounding::Down => "down",
        Rounding::Nearest => "to nearest",
        Rounding::Up => "up",
        Rounding::Zero => "toward zero",
    }
}
