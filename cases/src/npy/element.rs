//! The elements of an array, and the arguments that they become.

use std::fmt::{self, Display, Formatter};

use imf_abi::Kind;
use imf_catalogue::type_of;
use imf_ir::{Format, Type};
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

use crate::{Value, excerpt};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Float(Kind),
    /// Two floats, the real part first.
    Complex(Kind),
    Bool,
    Signed,
    Unsigned,
    /// Bytes of no type, as `ml_dtypes` saves bfloat16.
    Void,
}

/// A `dtype`.
#[derive(Clone, Copy)]
pub(crate) struct Element {
    pub class: Class,
    /// In bytes.
    pub size: usize,
    pub is_big_endian: bool,
}

impl Element {
    pub fn parse(descr: &str) -> Result<Self, String> {
        let code = descr.strip_prefix(['<', '>', '|', '=']).unwrap_or(descr);
        let (class, size) = match *code.as_bytes() {
            [b'f', b'2'] => (Class::Float(Kind::F16), 2),
            [b'f', b'4'] => (Class::Float(Kind::F32), 4),
            [b'f', b'8'] => (Class::Float(Kind::F64), 8),
            [b'i', size @ (b'1' | b'2' | b'4' | b'8')] => (Class::Signed, size - b'0'),
            [b'u', size @ (b'1' | b'2' | b'4' | b'8')] => (Class::Unsigned, size - b'0'),
            [b'c', b'8'] => (Class::Complex(Kind::F32), 8),
            [b'c', b'1', b'6'] => (Class::Complex(Kind::F64), 16),
            [b'b', b'1'] => (Class::Bool, 1),
            [b'V', size @ (b'1' | b'2')] => (Class::Void, size - b'0'),
            ref other => {
                let what = match other.first() {
                    Some(b'O') => "pickled Python objects",
                    Some(b'S' | b'U') => "strings",
                    Some(b'M' | b'm') => "times",
                    _ => "elements of another type",
                };
                return Err(format!(
                    "it holds {what} (`{}`); save float16, float32, float64 or integers",
                    excerpt(descr)
                ));
            }
        };
        Ok(Self { class, size: size.into(), is_big_endian: descr.starts_with('>') })
    }

    /// That of a complex element's two parts; any other is its own.
    pub fn part(self) -> Self {
        match self.class {
            Class::Complex(kind) => Self { class: Class::Float(kind), size: self.size / 2, ..self },
            _ => self,
        }
    }

    /// Whether an element is the encoding of a `kind`. NumPy has no bfloat16 of its own.
    pub fn is_bits_of(self, kind: Kind) -> bool {
        kind == Kind::BF16 && self.size == 2 && matches!(self.class, Class::Unsigned | Class::Void)
    }

    /// Refuses a type that cannot stand for `kind`, or could in two ways.
    pub fn suits(self, kind: Kind) -> Result<(), String> {
        let is_float = matches!(type_of(kind), Type::Float(_));
        let advice = match self.class {
            _ if self.is_bits_of(kind) => return Ok(()),
            Class::Void => "only bf16 is read from it",
            Class::Complex(_) | Class::Bool => "save float16, float32, float64 or integers",
            Class::Unsigned if self.float_of_its_width(kind).is_some() => {
                &format!("that {}", ambiguity(kind))
            }
            // PyTorch hands bfloat16 to NumPy as int16.
            Class::Signed if kind == Kind::BF16 && self.size == 2 => {
                &format!("that {}", ambiguity(kind))
            }
            Class::Float(_) if !is_float && kind.lane().is_some() => "save the bits, as integers",
            _ => return Ok(()),
        };
        Err(format!("it holds {self} for an argument of type {kind}: {advice}"))
    }

    /// The format of `kind`, if it is a float whose bits an element could be.
    fn float_of_its_width(self, kind: Kind) -> Option<Format> {
        let Type::Float(format) = type_of(kind) else { return None };
        (self.size * 8 == kind.bits() as usize).then_some(format)
    }

    /// The bits in the first [`size`](Self::size) bytes.
    pub fn bits(self, bytes: &[u8]) -> u64 {
        let (bytes, append) =
            (bytes[..self.size].iter(), |bits, &byte| bits << 8 | u64::from(byte));
        if self.is_big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) }
    }

    /// An element as a `kind` that it suits, and whether that rounded it.
    pub fn value(self, bits: u64, kind: Kind) -> Result<(Value, bool), String> {
        if self.class == Class::Float(kind) || self.is_bits_of(kind) {
            return Ok((Value { kind, bits }, false));
        }
        let unused = 64 - 8 * self.size;
        let whole = match self.class {
            Class::Float(own) => {
                let element = Value { kind: own, bits };
                return Value::nearest(kind, element.exact()).map_err(|cause| {
                    format!("{} is not a valid {kind}: {cause}", element.decimal())
                });
            }
            Class::Signed => i128::from((bits << unused) as i64 >> unused),
            _ => i128::from(bits),
        };
        // As bits, a smaller one would be a subnormal or a NaN.
        let may_be_bits = |format: Format| whole.abs() >> format.fraction_bits() != 0;
        if self.float_of_its_width(kind).is_some_and(may_be_bits) {
            return Err(format!("the {self} {whole}, for type {kind}, {}", ambiguity(kind)));
        }
        Value::nearest(kind, Quad::from_i128(whole).value)
            .map_err(|cause| format!("{whole} is not a valid {kind}: {cause}"))
    }
}

/// What is wrong with integers for a float of their width, and the remedy.
fn ambiguity(kind: Kind) -> String {
    let bits = if kind == Kind::BF16 { "uint16".into() } else { format!("float{}", kind.bits()) };
    format!("may mean bits or numbers; save .view('{bits}') for bits, or .astype('float64')")
}

/// NumPy's name.
impl Display for Element {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let class = match self.class {
            Class::Float(Kind::BF16) => "bfloat",
            Class::Float(_) => "float",
            Class::Complex(_) => "complex",
            Class::Bool => return write!(f, "bool"),
            Class::Signed => "int",
            Class::Unsigned => "uint",
            Class::Void => "void",
        };
        write!(f, "{class}{}", 8 * self.size)
    }
}
