//! Logarithms, from x = 2^k·m with m near 1: by one polynomial in `F32`, and by a table in `F64` and
//! wherever a pair is wanted.

use imf_ir::Format::F32;
use imf_ir::build::{Bool, Float, Int, unless_rare};

use super::Pair;
use super::log_series::Series;
use super::log_table::Cell;
use super::rough::{is_in_binades, upper_fraction_bits, upper_word};

/// log x within 2^-33 or 2^-65, relative, for a positive normal x. The low word is within 1 ULP.
pub(crate) fn fine_log(x: Float) -> Pair {
    Reduced::new(x).fine_log()
}

/// Whether [`Reduced::new`] takes x.
pub(crate) fn is_positive_normal(x: Float) -> Bool {
    is_in_binades(x, x.format().min_exponent(), x.format().max_exponent() + 1)
}

/// The argument of a logarithm, with an exponent that may be beyond the format's.
#[derive(Clone, Copy)]
pub(crate) struct Reduced {
    /// The argument times a power of two, of either sign.
    pub(super) normal: Float,
    /// The argument's upper word, were the exponent field wide enough.
    pub(super) word: Int,
}

impl Reduced {
    /// Of a positive normal number.
    pub fn new(x: Float) -> Self {
        Self { normal: x, word: upper_word(x) }
    }

    /// Of |x|, for a normal x.
    pub fn of_magnitude(x: Float) -> Self {
        Self { normal: x, word: upper_word(x) & i32::MAX }
    }

    /// Of a positive finite number, subnormal or not.
    pub fn of_any(x: Float) -> Self {
        let lift = x.format().fraction_bits();
        let lifted = || {
            let Self { normal, word } = Self::new(x * 2f64.powi(lift)).scaled(-lift);
            (normal, word)
        };
        let is_tiny = x.lt(x.format().min_normal());
        let (normal, word) = unless_rare(!is_tiny, || (x, upper_word(x)), lifted);
        Self { normal, word }
    }

    /// The argument times 2^n.
    pub fn scaled(self, n: i32) -> Self {
        let field = n << upper_fraction_bits(self.normal.format());
        Self { word: self.word + field as u32, ..self }
    }

    /// The natural logarithm, within 0.86 or 0.54 ULP.
    pub fn log(self) -> Float {
        match self.normal.format() {
            F32 => Series::of(self).log(),
            _ => Cell::of(self).log().round(),
        }
    }

    /// The same plus a·b, which is at most 2^-4 of it.
    pub fn log_plus_product(self, a: Float, b: Float) -> Float {
        match self.normal.format() {
            F32 => Series::of(self).log_plus_product(a, b),
            _ => Cell::of(self).plus_product(a, b).log().round(),
        }
    }

    /// The natural logarithm times a constant pair, within 0.56 ULP.
    pub fn log_times(self, factor: [f64; 2]) -> Float {
        Cell::of(self).log().rounded_product(Pair::constant(self.normal.format(), factor))
    }

    /// See [`fine_log`].
    pub fn fine_log(self) -> Pair {
        Cell::of(self).fine_log()
    }

    /// How far the encoding is above that of `start`. For an m from there on, k is in the exponent
    /// field.
    pub(super) fn above(self, start: f64) -> Int {
        (self.word - upper_word(Float::nearest(self.normal.format(), start))).signed()
    }
}

/// log(1 + x), but for the sign of a zero. In `F64`, 1 + x must be positive and below 2^1021.
pub(crate) fn log_of_one_plus(x: Float) -> Float {
    if x.format() == F32 {
        return Series::of_one_plus(x).log();
    }
    let sum = x + 1.0;
    Cell::of(Reduced::new(sum)).log_with_low_word(x - (sum - 1.0)).round()
}
