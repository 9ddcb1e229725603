//! log x = k·ln 2 - log c + log(1 + r), with r = x·c/2^k - 1 and c from a table of 128 cells.

use imf_ir::Format::F64;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Int};

use super::range::{shifted, split, two_to, whole};
use super::tables::{aligned, coefficients, read};
use super::{Estimate, Wide};
use crate::fitted::nearest::{CELLS, LN_2, LOG, LOG_DOUBT, LOG_SERIES, ROUGH_LOG};
use crate::kernels::Pair;
use crate::kernels::rough::upper_word;

/// The upper word at which the first cell starts, near √½.
const FIRST_CELL: u32 = 0x3fe6_b000;

/// A bound on |r|.
const RADIUS: f64 = 0.006;

/// From here on c/2^k may be subnormal.
pub(crate) const LIMIT: f64 = 1e307;

/// k, and the index of the cell.
fn locate(x: Float) -> (Int, Int) {
    let word = upper_word(x) - FIRST_CELL;
    (word.signed() >> 20, (word >> 13) & 127)
}

/// The cell of a positive normal number below [`LIMIT`].
pub(crate) struct Cell {
    /// c/2^k.
    inverse: Float,
    /// Less its logarithm, with a high word that is a multiple of 2^-42.
    log: Pair,
}

impl Cell {
    pub fn of(x: Float) -> Self {
        Self::of_scaled(x, whole(0))
    }

    /// That of x, for the logarithm of x·2^n.
    fn of_scaled(x: Float, n: Int) -> Self {
        let (k, index) = locate(x);
        let row = |cell: &[f64]| [cell[0], aligned(&cell[1..], 42)[0], aligned(&cell[1..], 42)[1]];
        let [c, high, low] = read("cells", (&CELLS, 4), index, row);
        let (times, ln_2) = ((k + n).to_float(F64, Nearest), aligned(&LN_2, 42));
        let log = Pair::new(times.mul_add(ln_2[0], high), times.mul_add(ln_2[1], low));
        Self { inverse: shifted(c, -k), log }
    }

    /// The r of an x in this cell, exactly.
    pub fn rest(&self, x: Float) -> Float {
        x.mul_add(self.inverse, -1.0)
    }

    /// The logarithm of the number that has this r, plus `low`, which is within 2^-50 of it.
    ///
    /// Its size is |r³| and a share of the result, which is larger for an argument that is a pair.
    pub fn log(&self, r: Float, low: Option<Float>) -> Estimate {
        let leading = Pair::ordered_mul_add(r.exact_mul(-0.5), r, r);
        // The sum is exact in this order, since the first term is a multiple of the second's ULP.
        let mut sum = self.log.plus_smaller(leading);
        let (square, cube) = (r * r, r * r * r);
        if let Some(low) = low {
            // δ/(1 + r) = δ·(1 - r)·(1 + r²).
            let first_order = (low * self.inverse).mul_add(-r, low * self.inverse);
            sum = sum.plus_low(first_order.mul_add(square, first_order));
        }
        let value = Pair::new(sum.high, cube.mul_add(r.polynomial(&LOG), sum.low));
        let share = two_to(if low.is_some() { -20 } else { -30 });
        Estimate::new(value, sum.high.abs().mul_add(share, cube.abs()), LOG_DOUBT)
    }
}

/// log x, for a positive normal x below [`LIMIT`].
pub(crate) fn log(x: Float) -> Estimate {
    let cell = Cell::of(x);
    cell.log(cell.rest(x), None)
}

/// The same for any positive finite x.
pub(crate) fn log_of_any(x: Float) -> Estimate {
    let (m, n) = split(x);
    let cell = Cell::of_scaled(m, n);
    cell.log(cell.rest(m), None)
}

/// log x in one word, for a positive normal x below [`LIMIT`].
pub(crate) fn rough(x: Float) -> Float {
    let (k, index) = locate(x);
    let [c, log] = read("rough_cells", (&CELLS, 4), index, |cell| [cell[0], cell[1]]);
    let r = x.mul_add(shifted(c, -k), -1.0);
    k.to_float(F64, Nearest).mul_add(LN_2[0], log) + (r * r).mul_add(r.polynomial(&ROUGH_LOG), r)
}

/// [`log`] for a pair within 2^-98 whose logarithm is at least 2^-26.
pub(crate) fn log_of_pair(x: Pair) -> Estimate {
    let cell = Cell::of(x.high);
    cell.log(cell.rest(x.high), Some(x.low))
}

/// log(2^n·(1 + w)) within 2^-147, relative, for w below 2^1000. Next to 0, r is w itself.
pub(crate) fn accurate(w: Wide, n: Int) -> Wide {
    let (k, index) = locate(w.high() + 1.0);
    let c = Wide::<1>::read("cell_inverses", CELLS.chunks(4), index).high();
    let inverse = shifted(c, -k);
    let r = w * inverse + Pair::sum(inverse, -1.0);
    let of_rest = r.plus_smaller(r.series("log_series", 2, &coefficients(&LOG_SERIES, 3), RADIUS));
    let of_cell = Wide::read("cell_logs", CELLS.chunks(4).map(|cell| &cell[1..]), index);
    of_rest.plus(of_cell) + Wide::constant(&LN_2) * (k + n).to_float(F64, Nearest)
}

/// log x likewise, for a positive finite x.
pub(crate) fn accurate_log(x: Float) -> Wide {
    let (m, n) = split(x);
    // With 1 + w in the first binade of cells, no multiple of ln 2 cancels.
    let (k, _) = locate(m);
    accurate((shifted(m, -k) - 1.0).into(), n + k)
}
