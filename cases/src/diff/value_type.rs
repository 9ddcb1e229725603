//! The types of values that can be compared.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use imf_abi::Kind;

use crate::Value;
use crate::npy::{Class, Element};

/// A type, whatever its byte order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ValueType {
    pub(super) class: Class,
    size: usize,
}

/// Each with its names: imf's, NumPy's and C's.
const TYPES: [(&str, Class, usize); 15] = [
    ("f16 float16 half", Class::Float(Kind::F16), 2),
    ("bf16 bfloat16", Class::Float(Kind::BF16), 2),
    ("f32 float32 float", Class::Float(Kind::F32), 4),
    ("f64 float64 double", Class::Float(Kind::F64), 8),
    ("c64 complex64", Class::Complex(Kind::F32), 8),
    ("c128 complex128", Class::Complex(Kind::F64), 16),
    ("i8 int8", Class::Signed, 1),
    ("i16 int16", Class::Signed, 2),
    ("i32 int32 int", Class::Signed, 4),
    ("i64 int64", Class::Signed, 8),
    ("u8 uint8", Class::Unsigned, 1),
    ("u16 uint16", Class::Unsigned, 2),
    ("u32 uint32", Class::Unsigned, 4),
    ("u64 uint64", Class::Unsigned, 8),
    ("bool", Class::Bool, 1),
];

impl ValueType {
    pub(super) const BYTE: Self = Self { class: Class::Unsigned, size: 1 };

    /// An array's own type; or the stated one, where the array can only hold its bits.
    pub(super) fn of(element: Element, stated: Option<Self>) -> Result<Self, String> {
        let own = Self { class: element.class, size: element.size };
        // PyTorch hands bfloat16 to NumPy as int16.
        let holds_bits = |stated: Self| match own.class {
            Class::Signed | Class::Unsigned => stated.class == Class::Float(Kind::BF16),
            class => class == Class::Void,
        };
        match stated {
            Some(stated) if stated.size == own.size && holds_bits(stated) => Ok(stated),
            Some(stated) if stated != own => Err(format!("it holds {element}, not {stated}")),
            None if own.class == Class::Void => {
                let likely = if own.size == 2 { "bf16" } else { "u8" };
                Err(format!("it holds {element}; say what that is, as with --type {likely}"))
            }
            _ => Ok(own),
        }
    }

    /// In bytes.
    pub(super) fn size(self) -> usize {
        self.size
    }

    /// That of a complex number's parts, or of any other value.
    pub(super) fn part_size(self) -> usize {
        if matches!(self.class, Class::Complex(_)) { self.size / 2 } else { self.size }
    }

    /// The format of its floats.
    pub(super) fn float(self) -> Option<Kind> {
        match self.class {
            Class::Float(kind) | Class::Complex(kind) => Some(kind),
            _ => None,
        }
    }

    /// Whether distances are in ULP.
    pub fn is_float(self) -> bool {
        self.float().is_some()
    }

    /// An integer's value.
    pub(super) fn whole(self, bits: u64) -> i128 {
        let unused = 64 - 8 * self.size;
        match self.class {
            Class::Signed => i128::from((bits << unused) as i64 >> unused),
            _ => i128::from(bits),
        }
    }

    /// A value as a decimal, and as bits.
    pub(super) fn texts(self, [real, imaginary]: [u64; 2]) -> [String; 2] {
        let hex = |bits: u64| format!("0x{bits:00$x}", 2 * self.part_size());
        let decimal = |kind, bits| Value { kind, bits }.decimal();
        match self.class {
            Class::Float(kind) => [decimal(kind, real), hex(real)],
            Class::Complex(kind) => {
                let (a, b) = (decimal(kind, real), decimal(kind, imaginary));
                let sign = if b.starts_with('-') { "" } else { "+" };
                [format!("{a}{sign}{b}j"), format!("{}, {}", hex(real), hex(imaginary))]
            }
            _ => [self.whole(real).to_string(), hex(real)],
        }
    }
}

fn first_name(names: &str) -> &str {
    names.split(' ').next().unwrap_or_default()
}

impl FromStr for ValueType {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found =
            TYPES.iter().find(|row| row.0.split(' ').any(|it| it.eq_ignore_ascii_case(name)));
        let all = || format!("the types are {}", TYPES.map(|row| first_name(row.0)).join(", "));
        found.map(|&(_, class, size)| Self { class, size }).ok_or_else(all)
    }
}

impl Display for ValueType {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let row = TYPES.iter().find(|row| (row.1, row.2) == (self.class, self.size));
        f.write_str(row.map_or("bytes", |row| first_name(row.0)))
    }
}

impl fmt::Debug for ValueType {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}
