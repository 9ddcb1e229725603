//! How C spells types and constants.

use imf_ir::{Format, Function, Integer, Space, Type, Value};

use crate::Dialect;

/// The C type that holds `ty`. That of a pointer ends in `*`.
pub fn c_type(ty: Type, dialect: Dialect) -> String {
    match ty {
        Type::Bool => "bool".into(),
        Type::Int(Integer { bits, signed }) => {
            let name = match (bits, dialect) {
                (8, Dialect::Host) if signed => "signed char",
                (8, _) => "char",
                (16, _) => "short",
                (32, _) if signed => "int",
                (32, _) => return "unsigned".into(),
                (_, Dialect::OpenCl) => "long",
                (_, Dialect::Host) => "long long",
            };
            if signed { name.into() } else { format!("unsigned {name}") }
        }
        Type::F32 => "float".into(),
        Type::F64 => "double".into(),
        Type::Packed(_) | Type::Float(_) => c_type(unsigned(ty), dialect),
        Type::Pointer(space, element) => {
            let qualifier = match (dialect, space) {
                (Dialect::Host, _) => "",
                (_, Space::Private) => "__private ",
                (_, Space::Local) => "__local ",
                (_, Space::Global) => "__global ",
                (_, Space::Generic) => "__generic ",
            };
            format!("{qualifier}{} *", c_type(element.into(), dialect))
        }
    }
}

/// OpenCL C's vector of some length.
pub(crate) fn vector_type((element, length): (Type, u32)) -> String {
    let element = c_type(element, Dialect::OpenCl);
    format!("{}{length}", element.replace("unsigned ", "u").replace("unsigned", "uint"))
}

/// `type name`.
pub(crate) fn declared(ty: Type, name: &str, dialect: Dialect) -> String {
    let blank = if ty.pointee().is_some() { "" } else { " " };
    format!("{}{blank}{name}", c_type(ty, dialect))
}

/// A variable's name, or a constant.
pub(crate) fn operand(function: &Function, value: Value, dialect: Dialect) -> String {
    match function.constant(value) {
        Some(bits) => literal(function.type_of(value), bits, dialect),
        None => format!("v{}", value.index()),
    }
}

/// The unsigned integer type of the same width.
pub(crate) fn unsigned(ty: Type) -> Type {
    Type::Int(Integer { bits: ty.bits(), signed: false })
}

/// Whether C holds `ty` as a float.
pub(crate) fn is_float(ty: Type) -> bool {
    matches!(ty, Type::F32 | Type::F64)
}

/// The value of type `ty` with the bits of an integer of its width.
pub(crate) fn from_bits(ty: Type, bits: &str, dialect: Dialect) -> String {
    match (is_float(ty), dialect) {
        (true, Dialect::OpenCl) => format!("as_{}({bits})", c_type(ty, dialect)),
        (true, Dialect::Host) => format!("imf_as_{}({bits})", c_type(ty, dialect)),
        (false, _) => format!("({}){bits}", c_type(ty, dialect)),
    }
}

/// An integer with the bits of a value of type `ty`.
pub(crate) fn to_bits(ty: Type, value: &str, dialect: Dialect) -> String {
    let prefix = if dialect == Dialect::Host { "imf_" } else { "" };
    match ty {
        Type::F32 => format!("{prefix}as_uint({value})"),
        Type::F64 => format!("{prefix}as_ulong({value})"),
        _ => value.to_owned(),
    }
}

/// A constant of exactly the type `ty`, or one that C promotes it to.
pub(crate) fn literal(ty: Type, bits: u64, dialect: Dialect) -> String {
    let long = match (ty.bits(), dialect) {
        (..64, _) => "",
        (_, Dialect::OpenCl) => "l",
        (_, Dialect::Host) => "ll",
    };
    let pattern = format!("{bits:#x}u{long}");
    match ty {
        Type::Bool => (bits != 0).to_string(),
        Type::Int(integer) if integer.signed => match integer.decode(bits) {
            value @ 0.. => format!("{value}{long}"),
            value if value == integer.lowest() => format!("({}{long} - 1)", value + 1),
            value => format!("({value}{long})"),
        },
        // `-cl-single-precision-constant` makes a float of every literal.
        Type::F64 if dialect == Dialect::OpenCl => from_bits(ty, &pattern, dialect),
        Type::Float(format) if is_float(ty) => {
            hexadecimal(format, bits).unwrap_or_else(|| from_bits(ty, &pattern, dialect))
        }
        _ => pattern,
    }
}

/// A normal number or +0. A compiler's flags may change how it reads the other floats.
fn hexadecimal(format: Format, bits: u64) -> Option<String> {
    let suffix = if format == Format::F32 { "f" } else { "" };
    if bits == 0 {
        return Some(format!("0.0{suffix}"));
    }
    let biased = (bits & format.magnitude_mask()) >> format.fraction_bits();
    let exponent = biased as i32 - format.max_exponent();
    let fraction = format!(".{:016x}", bits << (64 - format.fraction_bits()));
    let magnitude = format!("0x1{}p{exponent}{suffix}", fraction.trim_end_matches('0'));
    let negative = bits & format.sign_mask() != 0;
    (format.min_exponent()..=format.max_exponent())
        .contains(&exponent)
        .then(|| if negative { format!("(-{magnitude})") } else { magnitude })
}
