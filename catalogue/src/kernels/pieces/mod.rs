//! Piecewise polynomials, from the tables that `catalogue/coefficients/pieces.include` lays out.

pub(crate) mod columns;

use imf_ir::Format;
use imf_ir::build::{Any, Bool, Float, Int, Values};

use crate::kernels::exp::Whole;
use crate::kernels::rough::{from_upper_word, upper_fraction_bits, upper_word, with_upper_word};
use crate::kernels::{ByFormat, Pair};

/// A name, and a row of coefficients for each piece in `F32` and in `F64`.
pub(crate) struct Fit(pub &'static str, pub Rows, pub Rows);

type Rows = &'static [&'static [f64]];

impl Fit {
    /// The first `N` numbers of a row, and the others.
    pub fn row<const N: usize>(&self, format: Format, index: Int) -> ([Float; N], Vec<Float>) {
        let row = columns::read(self.0, format, index, format.pick(self.1, self.2));
        let (first, others) = row.split_first_chunk().expect("a long enough row");
        (*first, others.to_vec())
    }
}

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

    /// Among four pieces to each binade, downward from `top`, where one ends; and whether x is above
    /// `bottom`, where another does, and not above `top`.
    pub fn in_binades(x: Float, top: f64, bottom: f64) -> (Self, Bool) {
        let depth = |x: Float| (x.literal(top).bits() - x.bits()).as_float(x.format());
        let (word, width) = (upper_word(depth(x)), upper_fraction_bits(x.format()) - 2);
        // No depth in a table reaches the top two bits, so this lays each piece on [7/4, 2).
        let within = word | upper_word(x.literal(1.75));
        let piece = Self { index: word >> width, t: with_upper_word(depth(x), within) - 1.875 };
        (piece, word.lt(upper_word(depth(x.literal(bottom)))))
    }

    /// The same piece, in a table where it stands so many rows later.
    pub fn moved(self, rows: i32) -> Self {
        Self { index: self.index + rows as u32, ..self }
    }

    /// The same piece if it is among the first `rows`, and else the last of those.
    pub fn clamped(self, rows: i32) -> Self {
        Self { index: self.index.min(rows - 1), ..self }
    }

    /// A rough value that takes no load: `first` in row 0, with an encoding that rises by so many
    /// `binades` in each row.
    pub fn ramp(self, first: f64, binades: f64) -> Float {
        let format = self.t.format();
        let step = (binades * 2f64.powi(upper_fraction_bits(format))) as i32;
        from_upper_word(self.index * step as u32 + upper_word(self.t.literal(first)), format)
    }

    /// `then` if the condition holds, else `otherwise`.
    pub fn select(condition: Bool, then: Self, otherwise: Self) -> Self {
        let index = condition.select(then.index, otherwise.index);
        Self { index, t: condition.select(then.t, otherwise.t) }
    }

    /// The first `N` numbers of the row, and the polynomial that has the others as coefficients.
    pub fn evaluate<const N: usize>(self, fit: &Fit) -> ([Float; N], Float) {
        let (first, coefficients) = fit.row(self.t.format(), self.index);
        (first, horner(self.t, &coefficients))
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
}

impl Values for Piece {
    fn to_vec(&self) -> Vec<Any> {
        (self.index, self.t).to_vec()
    }

    fn refill(&self, source: &mut dyn Iterator<Item = Any>) -> Self {
        let (index, t) = (self.index, self.t).refill(source);
        Self { index, t }
    }
}

/// c₀ + c₁·t + c₂·t² + …
pub(crate) fn horner(t: Float, coefficients: &[Float]) -> Float {
    coefficients.iter().copied().rev().reduce(|sum, c| sum.mul_add(t, c)).expect("a coefficient")
}

/// |x|, or about `limit` if that is less or x is a NaN.
pub(crate) fn limited(x: Float, limit: f64) -> Float {
    if x.format() == Format::F32 {
        return x.abs().min(limit);
    }
    with_upper_word(x, (upper_word(x) & i32::MAX).min(upper_word(x.literal(limit))))
}

/// |x|, or `limit` if that is less. A NaN stays one.
pub(crate) fn at_most(x: Float, limit: f64) -> Float {
    x.abs().gt(limit).select(x.literal(limit), x.abs())
}
