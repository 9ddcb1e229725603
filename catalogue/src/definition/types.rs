//! The IR's words for those of the ABI.

use imf_abi::{AddressSpace, Kind, Parameter, Symbol};
use imf_ir::{Format, Rounding, Space, Type};

/// The IR type that holds a value of the ABI, or each element of a vector.
pub fn type_of(kind: Kind) -> Type {
    match kind {
        Kind::I8 | Kind::Char => Type::S8,
        Kind::Bool | Kind::U8 | Kind::Void => Type::U8,
        Kind::I16 => Type::S16,
        Kind::U16 | Kind::E4m3x2 | Kind::E5m2x2 => Type::U16,
        Kind::E2m3x2 | Kind::E3m2x2 | Kind::E2m1x2 | Kind::Ue8m0x2 => Type::U16,
        Kind::I32 => Type::S32,
        Kind::U32 | Kind::F16x2 | Kind::BF16x2 | Kind::Tf32 => Type::U32,
        Kind::I64 | Kind::Long => Type::S64,
        Kind::U64 | Kind::ULong | Kind::Pointer => Type::U64,
        Kind::F16 => Type::F16,
        Kind::BF16 => Type::BF16,
        Kind::F32 => Type::F32,
        Kind::F64 => Type::F64,
        Kind::Vector(&element, _) => type_of(element),
        Kind::Sum(_) => type_of(kind.scalar()),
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

/// The IR type of a parameter, if its pointers point into `space`.
pub fn passed_as(parameter: Parameter, space: Space) -> Type {
    let pointer = |ty: Type| Type::Pointer(space, ty.element().expect("memory holds every kind"));
    match parameter {
        Parameter::In(Kind::Bool) => Type::Bool,
        Parameter::In(kind) => type_of(kind),
        Parameter::Own(kind) if space != Space::Generic => {
            passed_as(Parameter::Read(kind), Space::Private)
        }
        Parameter::ReadGlobal(kind) if space != Space::Generic => {
            passed_as(Parameter::Read(kind), Space::Global)
        }
        Parameter::Tag => pointer(Type::U8),
        _ => pointer(type_of(parameter.flattened().kind())),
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
