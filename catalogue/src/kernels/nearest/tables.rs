//! The tables of the first paths, cut from the longer ones of the accurate paths.

use imf_ir::Format::F64;
use imf_ir::build::{Float, Int};

use crate::kernels::pieces::columns;

/// Row `index` of a table that has `row(numbers)` for each `width` numbers.
pub(crate) fn read<const N: usize>(
    name: &str,
    (numbers, width): (&[f64], usize),
    index: Int,
    row: impl Fn(&[f64]) -> [f64; N],
) -> [Float; N] {
    let rows = Vec::from_iter(numbers.chunks(width).map(row));
    let rows = Vec::from_iter(rows.iter().map(|row| &row[..]));
    let words = columns::read(&format!("cr_{name}"), F64, index, &rows);
    std::array::from_fn(|i| words[i])
}

/// The nearest number of 21 bits, which takes one word of a table.
pub(super) fn short(x: f64) -> f64 {
    f64::from_bits((x.to_bits() + (1 << 31)) >> 32 << 32)
}

/// The next such number above a positive x, which fits in an instruction.
pub(crate) fn short_above(x: f64) -> f64 {
    f64::from_bits(((x.to_bits() >> 32) + 1) << 32)
}

/// A sum of words as a multiple of 2^-`bits` and the rest, so that such multiples add exactly.
pub(super) fn aligned(words: &[f64], bits: i32) -> [f64; 2] {
    let high = (words[0] * 2f64.powi(bits)).round() * 2f64.powi(-bits);
    [high, words[0] - high + words[1]]
}

/// The coefficients of a series, each of `width` words.
pub(super) fn coefficients(words: &[f64], width: usize) -> Vec<&[f64]> {
    words.chunks(width).collect()
}
