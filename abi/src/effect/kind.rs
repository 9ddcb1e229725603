//! The types of Clang's builtins, which tell `long` from `long long` and have vectors.

use std::fmt::{self, Display, Formatter};

/// What a scalar, or each element of a vector, holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names spell their type")]
pub enum Element {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F16x2,
    F32,
    F64,
}

impl Element {
    fn bits(self) -> u32 {
        match self {
            Self::Bool | Self::I8 | Self::U8 => 8,
            Self::I16 | Self::U16 | Self::F16 => 16,
            Self::I32 | Self::U32 | Self::F16x2 | Self::F32 => 32,
            Self::I64 | Self::U64 | Self::F64 => 64,
        }
    }
}

/// A scalar or a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    /// The type of the scalar, or of each element.
    pub element: Element,
    /// 1, 2 or 4.
    pub length: u8,
    /// Clang's abbreviation of the element, with which the names of its builtins end.
    pub(super) letters: &'static str,
    scalar: &'static str,
    /// CUDA's name for a vector of it, less the length.
    stem: &'static str,
}

impl Kind {
    pub(super) const BOOL: Self = Self::new(Element::Bool, "b", "bool", "");
    pub(super) const CHAR: Self = Self::new(Element::I8, "c", "char", "char");
    pub(super) const SCHAR: Self = Self::new(Element::I8, "sc", "signed char", "char");
    pub(super) const UCHAR: Self = Self::new(Element::U8, "uc", "unsigned char", "uchar");
    pub(super) const SHORT: Self = Self::new(Element::I16, "s", "short", "short");
    pub(super) const USHORT: Self = Self::new(Element::U16, "us", "unsigned short", "ushort");
    pub(super) const INT: Self = Self::new(Element::I32, "i", "int", "int");
    pub(super) const UINT: Self = Self::new(Element::U32, "ui", "unsigned", "uint");
    pub(super) const LONG: Self = Self::new(Element::I64, "l", "long", "long");
    pub(super) const ULONG: Self = Self::new(Element::U64, "ul", "unsigned long", "ulong");
    pub(super) const LLONG: Self = Self::new(Element::I64, "ll", "imf_longlong", "longlong");
    pub(super) const ULLONG: Self = Self::new(Element::U64, "ull", "imf_ulonglong", "ulonglong");
    pub(super) const HALF: Self = Self::new(Element::F16, "h", "imf_sync_f16", "");
    /// As among the other builtins, a pair of f16 is an `unsigned`.
    pub(super) const HALVES: Self = Self::new(Element::F16x2, "h2", "unsigned", "");
    pub(super) const FLOAT: Self = Self::new(Element::F32, "f", "float", "float");
    pub(super) const DOUBLE: Self = Self::new(Element::F64, "d", "double", "double");

    const fn new(
        element: Element,
        letters: &'static str,
        scalar: &'static str,
        stem: &'static str,
    ) -> Self {
        Self { element, length: 1, letters, scalar, stem }
    }

    /// The scalar, and each vector of it that is at most 16 bytes long.
    pub(super) fn with_vectors(self) -> impl Iterator<Item = Self> {
        let exists = move |&length: &u8| {
            length == 1 || !self.stem.is_empty() && self.element.bits() * u32::from(length) <= 128
        };
        [1, 2, 4].into_iter().filter(exists).map(move |length| Self { length, ..self })
    }

    /// One element of it.
    pub(super) fn scalar(self) -> Self {
        Self { length: 1, ..self }
    }

    /// The type as every dialect of C reads it; `imf-sync.h` defines the `imf_` ones.
    pub fn c_type(self) -> String {
        if self.length == 1 {
            self.scalar.into()
        } else {
            format!("imf_{}{}", self.stem, self.length)
        }
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let element = format!("{:?}", self.element).to_lowercase();
        match self.length {
            1 => f.write_str(&element),
            length => write!(f, "{element}x{length}"),
        }
    }
}
