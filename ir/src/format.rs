//! Binary floating-point formats.

use crate::Integer;

/// A binary floating-point format with subnormals, infinities and NaNs as in IEEE 754.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Format {
    /// binary16.
    F16,
    /// The upper half of a binary32.
    BF16,
    /// binary32.
    F32,
    /// binary64.
    F64,
}

impl Format {
    /// The width of an encoding.
    pub const fn bits(self) -> u32 {
        match self {
            Self::F16 | Self::BF16 => 16,
            Self::F32 => 32,
            Self::F64 => 64,
        }
    }

    /// The stored bits of the significand: the precision less one.
    pub const fn fraction_bits(self) -> i32 {
        match self {
            Self::F16 => 10,
            Self::BF16 => 7,
            Self::F32 => 23,
            Self::F64 => 52,
        }
    }

    /// The exponent of the largest finite value, which is also the bias.
    pub const fn max_exponent(self) -> i32 {
        (1 << (self.bits() as i32 - self.fraction_bits() - 2)) - 1
    }

    /// The exponent of the smallest normal value.
    pub const fn min_exponent(self) -> i32 {
        1 - self.max_exponent()
    }

    /// The smallest positive normal value.
    pub fn min_normal(self) -> f64 {
        2f64.powi(self.min_exponent())
    }

    /// The sign bit.
    pub const fn sign_mask(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// All bits but the sign.
    pub const fn magnitude_mask(self) -> u64 {
        self.sign_mask() - 1
    }

    /// The bits of the stored significand.
    pub const fn fraction_mask(self) -> u64 {
        (1 << self.fraction_bits()) - 1
    }

    /// The encoding of +∞, which is also the mask of the exponent.
    pub const fn infinity(self) -> u64 {
        self.magnitude_mask() & !self.fraction_mask()
    }

    /// The lowest encoding of a quiet NaN.
    pub const fn quiet_nan(self) -> u64 {
        self.infinity() | 1 << (self.fraction_bits() - 1)
    }

    /// The encoding of 2^`exponent`, for a normal exponent.
    pub const fn power_of_two(self, exponent: i32) -> u64 {
        ((exponent + self.max_exponent()) as u64) << self.fraction_bits()
    }

    /// The floats between which a cast to `word` is defined, as bits.
    pub fn cast_range(self, word: Integer) -> [u64; 2] {
        let top = self.power_of_two((word.bits - u32::from(word.signed)) as i32);
        [if word.signed { top | self.sign_mask() } else { 0 }, top]
    }

    /// The unsigned integer type of the same width.
    pub const fn unsigned(self) -> Integer {
        Integer { bits: self.bits(), signed: false }
    }

    /// Whether every value of `other` is a value of this format.
    pub const fn holds(self, other: Self) -> bool {
        self.fraction_bits() >= other.fraction_bits() && self.max_exponent() >= other.max_exponent()
    }
}
