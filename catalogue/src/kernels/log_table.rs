//! log x = k·ln 2 - log c + log(1 + r), for x = 2^k·m and r = m·c - 1.
//!
//! A table has a c for each of 32 cells of m. It is so short that r is exact, and 1 around m = 1.

use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Int};

use super::exp::scale_normal;
use super::log::Reduced;
use super::pieces::columns;
use super::rough::{upper_fraction_bits, with_upper_word};
use super::{ByFormat, Pair};
use crate::fitted::exp::LN_2;
use crate::fitted::log::{
    CELL_INVERSES, CELL_LOG_F64, CELL_LOGS, CELLS_START, FINE_CELL_LOG_F32, FINE_CELL_LOG_F64,
};

#[derive(Clone, Copy)]
pub(super) struct Cell {
    k: Int,
    c: Float,
    /// Within ±0.02.
    r: Float,
    /// k·ln 2 - log c. The high word is 0, or larger than r.
    base: Pair,
}

impl Cell {
    pub fn of(x: Reduced) -> Self {
        let format = x.normal.format();
        let (above, width) = (x.above(CELLS_START[0]), upper_fraction_bits(format));
        let k = above >> width;
        let m = with_upper_word(x.normal, x.word - (k.unsigned() << width));
        // High words on this grid have an exact sum, for any k.
        let grid = 2f64.powi(format.pick(17, 21));
        let split = |high: f64, low: f64| {
            let short = (high * grid).round() / grid;
            (short, high - short + low)
        };
        let rows =
            Vec::from_iter(CELL_INVERSES.iter().zip(CELL_LOGS.chunks(2)).map(|(&c, log)| {
                let (high, low) = split(log[0], log[1]);
                [c, high, low]
            }));
        // The top bits of the fraction number the cell.
        let cells = rows.len() as u32;
        let index = (above.unsigned() >> (width - cells.ilog2() as i32)) & (cells - 1);
        let row =
            columns::read("logs", format, index, &Vec::from_iter(rows.iter().map(|it| &it[..])));
        let (c, high, low) = (row[0], row[1], row[2]);
        let (whole, (short, rest)) = (k.to_float(format, Nearest), split(LN_2[0], LN_2[1]));
        let low = whole.mul_add(Float::nearest(format, rest), low);
        Self { k, c, r: m.mul_add(c, -1.0), base: Pair::new(whole.mul_add(short, high), low) }
    }

    /// With a small a·b added to the logarithm.
    pub fn plus_product(self, a: Float, b: Float) -> Self {
        Self { base: Pair::new(self.base.high, a.mul_add(b, self.base.low)), ..self }
    }

    /// Within 0.04 ULP. The low word may be 2^-6 of the high one.
    pub fn log(self) -> Pair {
        self.log_curved_at(self.r)
    }

    /// That of x + `low`, for a normal 2^-k.
    pub fn log_with_low_word(self, low: Float) -> Pair {
        // r gains `low`·c·2^-k.
        let scale = scale_normal(self.c, -self.k);
        self.plus_product(low, scale).log_curved_at(low.mul_add(scale, self.r))
    }

    /// With the terms beyond the linear one taken at `r`.
    fn log_curved_at(self, r: Float) -> Pair {
        let single = [&[-0.5], &FINE_CELL_LOG_F32[..]].concat();
        let tail =
            (r * r).mul_add(r.polynomial(r.pick_list(&single, &CELL_LOG_F64)), self.base.low);
        Pair::ordered_sum(self.base.high, self.r).plus_low(tail)
    }

    /// See [`super::log::fine_log`].
    pub fn fine_log(self) -> Pair {
        // log(1 + r) = r - r²/2 + r³·P(r).
        let Self { r, base, .. } = self;
        let series = r.pick_list(&FINE_CELL_LOG_F32, &FINE_CELL_LOG_F64);
        let (tail, half) = ((r * r * r).mul_add(r.polynomial(series), base.low), r.exact_mul(-0.5));
        let high = base.high + half.mul_add(r, r + tail);
        // Taking the terms off again, largest first, leaves what the sum lost. The first two are exact.
        Pair::new(high, half.mul_add(r, base.high - high + r) + tail)
    }
}
