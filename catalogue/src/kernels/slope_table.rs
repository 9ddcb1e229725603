//! Arctangents in `F64`, from a table of 32 slopes: atan s = atan c + atan((s - c)/(1 + s·c)).
//!
//! The first cell ends at 1/16, and has c = 0. Four follow to each binade, and the last has no end.

use imf_ir::Format::F64;
use imf_ir::build::{Float, Int};

use super::rough::{upper_fraction_bits, upper_word};
use super::row::{self, ROWS};
use crate::fitted::trig::CELL_SLOPES;

/// A slope, and its angle within 2^-8 ULP. That is a multiple of 2^-20.
pub(crate) struct Direction {
    pub slope: Float,
    pub angle: Float,
}

impl Direction {
    /// The one that leaves at most 1/16 of a slope that is not negative.
    pub fn near(a: Float) -> Self {
        Self::in_cell(upper_word(a).signed())
    }

    /// One that leaves at most 1/10 of rise/run, which is below 2^1000. Neither is negative, and the
    /// larger is normal.
    pub fn near_quotient(rise: Float, run: Float) -> Self {
        // Encodings are nearly logarithms. Their difference overstates a quotient by up to 1/8.
        let offset = word_of(1.0) - (1 << (upper_fraction_bits(F64) - 4));
        Self::in_cell((upper_word(rise) - upper_word(run)).signed() + offset)
    }

    /// For the upper word of a slope. The low bits of its cell's number name the row.
    fn in_cell(word: Int) -> Self {
        let width = upper_fraction_bits(F64) - 2;
        let first = (word_of(1.0 / 16.0) >> width) - 1;
        let number = (word >> width).max(first).min(first + ROWS as i32 - 1);
        let cell = |row: usize| (row as i32 - first).rem_euclid(ROWS as i32) as usize;
        let entries = |row| [0, 1].map(|place| CELL_SLOPES[2 * cell(row) + place]);
        let [slope, angle] = row::read("slopes", number, entries);
        Self { slope, angle }
    }
}

fn word_of(value: f64) -> i32 {
    (value.to_bits() >> 32) as i32
}
