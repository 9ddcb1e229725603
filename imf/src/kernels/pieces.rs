//! Piecewise polynomials, from the tables that `imf/coefficients/pieces.include` lays out.
//!
//! The lanes of a GPU read a table at full speed as long as they stay within one cache line. So a
//! table is stored by columns of 32-bit words, and 32 pieces serve most arguments.

use std::sync::Arc;

use imf_ir::build::{Bool, Float, Int, lookup};
use imf_ir::{Format, Table, Type};

use crate::kernels::exp::Whole;
use crate::kernels::rough::{from_upper_word, upper_fraction_bits, upper_word, with_upper_word};
use crate::kernels::{ByFormat, Pair};

/// The words in a cache line.
const LINE: usize = 32;

/// A name, and a row of coefficients for each piece in `F32` and in `F64`.
pub(crate) struct Fit(pub &'static str, pub Rows, pub Rows);

type Rows = &'static [&'static [f64]];

/// Where an argument lies.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    index: Int,
    /// The variable of the piece's polynomial, which is 0 at its centre.
    pub t: Float,
}

impl Piece {
    /// Among pieces centred on the multiples of 1/`density`. The table must reach `a`.
    pub fn even(a: Float, density: f64) -> Self {
        let nearest = Whole::nearest(a, density);
        Self { index: nearest.int().unsigned(), t: a.mul_add(density, -nearest.float) }
    }

    /// Of a·`factor`, from 0 to below 29.875, among eight pieces to each binade of that plus 17/8.
    pub fn widening(a: Float, factor: [f64; 2]) -> Self {
        const SHIFT: f64 = 2.125;
        let (format, Pair { high, low }) = (a.format(), Pair::constant(a.format(), factor));
        let word = upper_word(a.mul_add(high, SHIFT));
        let width = upper_fraction_bits(format) - 3;
        let centre = from_upper_word(word & (u32::MAX << width) | (1 << (width - 1)), format);
        let t = a.mul_add(high, -centre + SHIFT);
        Self {
            index: (word >> width) - (upper_word(a.literal(2.0)) >> width),
            t: if factor[1] == 0.0 { t } else { a.mul_add(low, t) },
        }
    }

    /// Among four pieces to each binade, downward from the power of two `top`; and whether `fit`
    /// has that piece, which it lacks for any negative number or NaN.
    pub fn in_binades(x: Float, top: f64, fit: &Fit) -> (Self, Bool) {
        let depth = (x.literal(top).bits() - x.bits()).as_float(x.format());
        let (word, width) = (upper_word(depth), upper_fraction_bits(x.format()) - 2);
        // No depth in a table reaches the top two bits, so this lays each piece on [7/4, 2).
        let within = word | upper_word(x.literal(1.75));
        let piece = Self { index: word >> width, t: with_upper_word(depth, within) - 1.875 };
        (piece, word.lt((x.pick(fit.1, fit.2).len() as u32) << width))
    }

    /// The same piece if `fit` has it, and else its last.
    pub fn clamped(self, fit: &Fit) -> Self {
        Self { index: self.index.min(self.t.pick(fit.1, fit.2).len() as u32 - 1), ..self }
    }

    /// `then` if the condition holds, else `otherwise`, whose rows start at `start`.
    pub fn select(condition: Bool, then: Self, otherwise: Self, start: u32) -> Self {
        let index = condition.select(then.index, otherwise.index + start);
        Self { index, t: condition.select(then.t, otherwise.t) }
    }

    /// The high words of the first `PAIRED` coefficients, and the polynomial less their terms.
    pub fn evaluate<const PAIRED: usize>(self, fit: &Fit) -> ([Float; PAIRED], Float) {
        let row = self.row(fit);
        let (highs, rest) = row.split_first_chunk().expect("high words");
        let sum = rest.iter().copied().rev().reduce(|sum, c| sum.mul_add(self.t, c));
        (*highs, sum.expect("a coefficient"))
    }

    /// The value of a fit with one paired coefficient. The low word may be a third of the high one.
    pub fn value(self, fit: &Fit) -> Pair {
        let ([high], rest) = self.evaluate(fit);
        Pair::new(high, rest)
    }

    /// The value of a fit with two paired coefficients. The low word holds the curvature.
    pub fn fine_value(self, fit: &Fit) -> Pair {
        let ([constant, slope], rest) = self.evaluate(fit);
        Pair::ordered_mul_add(self.t, slope, constant).plus_low(rest)
    }

    /// The piece's coefficients. A column of words that are all zero is not stored.
    fn row(self, Fit(name, single, double): &Fit) -> Vec<Float> {
        let (format, rows) = (self.t.format(), self.t.pick(single, double));
        let words = format.bits() as usize / 32;
        let mut entries = Vec::new();
        let mut store = |place: usize| {
            let word = |row: &&[f64]| word_of(row[place / words], format, place % words);
            let (start, column) = (entries.len() as u32, Vec::from_iter(rows.iter().map(word)));
            column.iter().any(|&word| word != 0).then(|| {
                entries.extend(column);
                entries.resize(entries.len().next_multiple_of(LINE), 0);
                start
            })
        };
        let starts = Vec::from_iter((0..rows[0].len() * words).map(&mut store));
        let name = format!("{name}_{}", format.bits());
        let table = Arc::new(Table { name, element: Type::U32, entries });
        let coefficient = |starts: &[Option<u32>]| {
            let stored = starts.iter().zip([0, 32]).filter_map(|(start, shift)| {
                Some(lookup(&table, self.index + (*start)?).int().cast(format.unsigned()) << shift)
            });
            stored.fold(Int::new(format.unsigned(), 0), |bits, word| bits | word).as_float(format)
        };
        starts.chunks(words).map(coefficient).collect()
    }
}

/// 32 bits of the encoding of `value`, counted from the lowest.
fn word_of(value: f64, format: Format, place: usize) -> u64 {
    let bits = format.pick((value as f32).to_bits().into(), value.to_bits());
    (bits >> (32 * place)) & u64::from(u32::MAX)
}

/// |x|, or about `limit` if that is less or x is a NaN.
pub(crate) fn limited(x: Float, limit: f64) -> Float {
    if x.format() == Format::F32 {
        return x.abs().min(limit);
    }
    with_upper_word(x, (upper_word(x) & i32::MAX).min(upper_word(x.literal(limit))))
}
