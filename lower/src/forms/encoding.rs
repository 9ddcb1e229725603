//! Floats of any width as bits in an integer, so that a lane needs no type of its own.

use imf_ir::Format::F32;
use imf_ir::build::{Bool, Float, Int};
use imf_ir::{Layout, NanTo, Narrow, Rounding, Type};

/// The fields of one lane.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    pub bits: u32,
    pub fraction_bits: i32,
    has_infinity: bool,
    has_nan: bool,
}

impl Encoding {
    pub fn of(layout: Layout) -> Self {
        let Layout::Pair(narrow) = layout else {
            let fraction_bits = layout.format().unwrap_or(F32).fraction_bits();
            return Self {
                bits: layout.lane_bits(),
                fraction_bits,
                has_infinity: true,
                has_nan: true,
            };
        };
        let ((exponent_bits, fraction_bits), has_nan) = (narrow.fields(), !narrow.is_all_finite());
        let bits = (1 + exponent_bits + fraction_bits) as u32;
        Self { bits, fraction_bits, has_infinity: has_nan && narrow != Narrow::E4m3, has_nan }
    }

    pub fn sign_mask(self) -> u64 {
        1 << (self.bits - 1)
    }

    /// The NaN with every bit set but the sign.
    pub fn nan(self) -> u64 {
        self.sign_mask() - 1
    }

    pub fn min_normal(self) -> u64 {
        1 << self.fraction_bits
    }

    /// The highest magnitude that is no NaN.
    pub fn highest(self) -> u64 {
        let nans = if self.has_infinity { self.min_normal() - 1 } else { self.has_nan.into() };
        self.sign_mask() - 1 - nans
    }

    pub fn bias(self) -> i32 {
        (1 << (self.bits as i32 - self.fraction_bits - 2)) - 1
    }

    pub fn magnitude(self, x: Int) -> Int {
        x & self.nan()
    }

    pub fn is_nan(self, x: Int) -> Bool {
        self.magnitude(x).gt(self.highest())
    }

    pub fn quiet(self, x: Int) -> Int {
        self.is_nan(x).select(x.literal(self.nan()), x)
    }

    pub fn zero_if(self, condition: Bool, x: Int) -> Int {
        condition.select(x & self.sign_mask(), x)
    }

    pub fn flush(self, x: Int) -> Int {
        self.zero_if(self.magnitude(x).lt(self.min_normal()), x)
    }

    /// Negative numbers and NaNs are the encodings above that of +∞.
    pub fn saturate(self, x: Int) -> Int {
        x.le(self.highest()).select(x.min((self.bias() as u64) << self.fraction_bits), 0)
    }

    pub fn relu(self, x: Int) -> Int {
        (x - self.sign_mask()).gt(self.highest()).select(x, 0)
    }

    /// An infinity becomes the finite number next to it.
    pub fn finite(self, x: Int) -> Int {
        self.magnitude(x).eq(self.highest()).select(x - 1, x)
    }

    /// A narrow float as an `F32`. With its fields moved into place, it is too small by the
    /// difference of the biases.
    pub fn widen(self, x: Int) -> Float {
        let sign = (x & self.sign_mask()) << (32 - self.bits);
        if self.bias() == F32.max_exponent() {
            return (x << (32 - self.bits)).as_float(F32);
        }
        let moved = self.magnitude(x) << (F32.fraction_bits() - self.fraction_bits);
        let finite = moved.as_float(F32).exact_mul(2f64.powi(F32.max_exponent() - self.bias()));
        let is_finite = self.magnitude(x).le(self.largest());
        (is_finite.select(finite.bits(), moved | F32.infinity()) | sign).as_float(F32)
    }

    /// The highest finite magnitude.
    fn largest(self) -> u64 {
        self.highest() - u64::from(self.has_infinity)
    }

    /// An `F32` rounded to nearest or toward zero, for a format with a smaller range. An 8-bit
    /// result is clamped to the finite range.
    pub fn narrow(self, x: Float, rounding: Rounding) -> Int {
        let (magnitude, dropped) = (x.magnitude_bits(), F32.fraction_bits() - self.fraction_bits);
        let (increment, limit) = match rounding {
            Rounding::Nearest => {
                let limit = if self.bits == 8 { self.largest() } else { self.highest() };
                (((magnitude >> dropped) & 1) + ((1 << (dropped - 1)) - 1), x.bits().literal(limit))
            }
            Rounding::Zero => {
                let largest = magnitude.literal(self.largest());
                (magnitude.literal(0), x.is_finite().select(largest, self.highest()))
            }
            _ => panic!("no narrow float is rounded {rounding:?}"),
        };
        let normal = (magnitude + increment - F32.power_of_two(-self.bias())) >> dropped;
        let steps = x.abs().exact_mul(2f64.powi(self.bias() - 1 + self.fraction_bits));
        let subnormal = steps.to_int(Type::U32, rounding, NanTo::Zero);
        let is_normal = magnitude.ge(F32.power_of_two(1 - self.bias()));
        self.signed_as(x, is_normal.select(normal.min(limit), subnormal))
    }

    /// A magnitude with the sign of an `F32`; or the NaN, if that is one.
    pub fn signed_as(self, x: Float, magnitude: Int) -> Int {
        let signed = magnitude | x.sign_bits() >> (32 - self.bits);
        x.is_nan().select(signed.literal(self.nan()), signed)
    }
}
