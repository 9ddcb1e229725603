//! What single values mean.

use std::fmt::{self, Display, Formatter};

/// The meaning of one value, which also fixes its C type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "most names spell their type")]
pub enum Kind {
    /// C's `bool`: one byte that holds 0 or 1.
    Bool,
    I8,
    /// An `I8` that C spells `char`.
    Char,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    /// An `I64` that C spells `long`.
    Long,
    U64,
    /// A `U64` that C spells `unsigned long`.
    ULong,
    F16,
    BF16,
    F32,
    F64,
    /// Two `F16` in a `U32`.
    F16x2,
    /// Two `BF16` in a `U32`.
    BF16x2,
    /// The bits of an `F32` with 10 bits of fraction, in a `U32`.
    Tf32,
    /// Two 8-bit floats with 3 bits of fraction and no infinity, in a `U16`.
    E4m3x2,
    /// Two 8-bit floats with 2 bits of fraction, in a `U16`.
    E5m2x2,
    /// Two 6-bit floats with 3 bits of fraction, each in a byte of a `U16`. Like the next three it
    /// has no [`Lane`]: with no choice of NaNs, its values are compared as integers.
    E2m3x2,
    /// The same with 2 bits of fraction.
    E3m2x2,
    /// Two 4-bit floats, in the low byte of a `U16`.
    E2m1x2,
    /// Two powers of two, each a byte of biased exponent, in a `U16`.
    Ue8m0x2,
    /// What a `void *` points to: bytes, to the IR.
    Void,
    /// A `void *` that is returned. It points into the same address space as the parameters.
    Pointer,
    /// Several values of one kind, which C passes as one.
    Vector(&'static Kind, u8),
    /// An exact sum of `F32` or `F64` values: a struct of `I64` words, always behind a pointer.
    Sum(&'static Kind),
}

/// The encoding of each float in a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    /// The width.
    pub bits: u32,
    /// The bits below the exponent.
    pub fraction_bits: u32,
    /// Without infinities, the highest magnitude is the only NaN.
    pub has_infinity: bool,
}

impl Kind {
    /// The width of a value.
    pub const fn bits(self) -> u32 {
        match self {
            Self::Bool | Self::I8 | Self::Char | Self::U8 | Self::Void => 8,
            Self::I16 | Self::U16 | Self::F16 | Self::BF16 | Self::E4m3x2 | Self::E5m2x2 => 16,
            Self::E2m3x2 | Self::E3m2x2 | Self::E2m1x2 | Self::Ue8m0x2 => 16,
            Self::I32 | Self::U32 | Self::F32 | Self::F16x2 | Self::BF16x2 | Self::Tf32 => 32,
            Self::I64 | Self::Long | Self::U64 | Self::ULong | Self::F64 | Self::Pointer => 64,
            Self::Vector(element, length) => element.bits() * length as u32,
            Self::Sum(Self::F32) => 32 * 64,
            Self::Sum(_) => 200 * 64,
        }
    }

    /// Itself, one element of a vector, or one word of a sum.
    pub const fn scalar(self) -> Self {
        match self {
            Self::Vector(element, _) => *element,
            Self::Sum(_) => Self::I64,
            scalar => scalar,
        }
    }

    /// How many scalars it is to the IR.
    pub const fn length(self) -> u8 {
        if let Self::Vector(_, length) = self { length } else { 1 }
    }

    /// The plain kind that holds the bits.
    pub const fn storage(self) -> Self {
        match self {
            Self::Char => Self::I8,
            Self::Long => Self::I64,
            Self::ULong => Self::U64,
            Self::F16x2 | Self::BF16x2 | Self::Tf32 => Self::U32,
            Self::E4m3x2 | Self::E5m2x2 => Self::U16,
            Self::E2m3x2 | Self::E3m2x2 | Self::E2m1x2 | Self::Ue8m0x2 => Self::U16,
            plain => plain,
        }
    }

    /// The format of the floats that fill a value, if any do. A plain float is one lane.
    pub const fn lane(self) -> Option<Lane> {
        let (bits, fraction_bits) = match self {
            Self::E4m3x2 => (8, 3),
            Self::E5m2x2 => (8, 2),
            Self::F16 | Self::F16x2 => (16, 10),
            Self::BF16 | Self::BF16x2 => (16, 7),
            Self::F32 | Self::Tf32 => (32, 23),
            Self::F64 => (64, 52),
            _ => return None,
        };
        Some(Lane { bits, fraction_bits, has_infinity: !matches!(self, Self::E4m3x2) })
    }
}

impl Lane {
    /// The sign bit.
    pub const fn sign_mask(self) -> u64 {
        1 << (self.bits - 1)
    }

    /// All bits but the sign.
    pub const fn magnitude_mask(self) -> u64 {
        self.sign_mask() - 1
    }

    /// The lowest magnitude that is a NaN.
    pub const fn lowest_nan(self) -> u64 {
        let nans = if self.has_infinity { (1 << self.fraction_bits) - 1 } else { 1 };
        self.sign_mask() - nans
    }

    /// The lowest magnitude that is a quiet NaN.
    pub const fn quiet_nan(self) -> u64 {
        self.sign_mask() - if self.has_infinity { 1 << (self.fraction_bits - 1) } else { 1 }
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Char | Self::Long | Self::ULong => self.storage().fmt(f),
            Self::Vector(element, length) => f.pad(&format!("{element}x{length}")),
            Self::Sum(format) => f.pad(if *format == Self::F32 { "sumf" } else { "sum" }),
            _ => f.pad(&format!("{self:?}").to_lowercase()),
        }
    }
}
