//! What the operands and results of forms hold.

use crate::{Format, Integer, Type};

/// A float of 16 bits or fewer that travels in an unsigned integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Narrow {
    /// binary16.
    F16,
    /// The upper half of a binary32.
    BF16,
    /// 8 bits, 3 of them fraction. There is no infinity, and the highest magnitude is the one NaN.
    E4m3,
    /// The upper half of a binary16.
    E5m2,
    /// The low 6 bits of a byte, 3 of them fraction. Every code is a number, and a NaN becomes the
    /// highest.
    E2m3,
    /// The same with 2 bits of fraction.
    E3m2,
    /// The same in 4 bits, 1 of them fraction. A pair fills one byte.
    E2m1,
    /// 2^(n - 127) for a byte n below 255, which is the NaN. It is made of a magnitude: too small a
    /// one gives 0, and too large a one the NaN.
    Ue8m0,
}

/// What an operand or a result of a [`Form`](super::Form) holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// An integer.
    Int(Integer),
    /// A float.
    Float(Format),
    /// The bits of an `F16` in a `U16`. A NaN result is `0x7fff`.
    HalfBits,
    /// The bits of an `F32` with 10 bits of fraction, in a `U32`.
    Tf32,
    /// Two lanes in an unsigned integer.
    Pair(Narrow),
}

impl Narrow {
    /// The format, if the IR has a type for it.
    pub const fn format(self) -> Option<Format> {
        match self {
            Self::F16 => Some(Format::F16),
            Self::BF16 => Some(Format::BF16),
            _ => None,
        }
    }

    /// The bits of exponent, and those of fraction.
    pub const fn fields(self) -> (i32, i32) {
        match self {
            Self::F16 => (5, 10),
            Self::BF16 => (8, 7),
            Self::E4m3 => (4, 3),
            Self::E5m2 => (5, 2),
            Self::E2m3 => (2, 3),
            Self::E3m2 => (3, 2),
            Self::E2m1 => (2, 1),
            Self::Ue8m0 => (8, 0),
        }
    }

    /// Whether every code is a number.
    pub const fn is_all_finite(self) -> bool {
        matches!(self, Self::E2m3 | Self::E3m2 | Self::E2m1)
    }
}

impl Layout {
    /// The type that carries it.
    pub const fn ty(self) -> Type {
        match self {
            Self::Int(integer) => Type::Int(integer),
            Self::Float(format) => Type::Float(format),
            Self::Tf32 | Self::Pair(Narrow::F16 | Narrow::BF16) => Type::U32,
            Self::HalfBits | Self::Pair(_) => Type::U16,
        }
    }

    /// How many values it holds.
    pub const fn lanes(self) -> u32 {
        if matches!(self, Self::Pair(_)) { 2 } else { 1 }
    }

    /// The room that each takes.
    pub const fn lane_bits(self) -> u32 {
        if matches!(self, Self::Pair(Narrow::E2m1)) { 4 } else { self.ty().bits() / self.lanes() }
    }

    /// The format of each, if the IR has a type for it.
    pub const fn format(self) -> Option<Format> {
        match self {
            Self::Int(_) | Self::Tf32 => None,
            Self::Float(format) => Some(format),
            Self::HalfBits => Some(Format::F16),
            Self::Pair(narrow) => narrow.format(),
        }
    }

    /// Whether PTX converts to it only with `satfinite`.
    pub const fn needs_satfinite(self) -> bool {
        self.lane_bits() <= 8 && !matches!(self, Self::Int(_) | Self::Pair(Narrow::Ue8m0))
    }
}
