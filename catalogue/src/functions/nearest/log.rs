//! The logarithms.

use imf_ir::build::{Bool, Float};

use super::nan;
use crate::fitted::nearest::{LOG2_E, LOG10_E};
use crate::kernels::Pair;
use crate::kernels::nearest::log::{self, Cell, LIMIT, accurate_log};
use crate::kernels::nearest::range::{capped, is_between, two_to};
use crate::kernels::nearest::tables::short_above;
use crate::kernels::nearest::{Estimate, Paths, Wide};
use crate::kernels::rough::is_within;

pub(super) fn log(x: Float) -> Paths {
    Paths::new(is_ordinary(x), log::log(x), move || limits(x), move || accurate_log(x).into())
        .or_else(move || (Bool::new(true), [log::log_of_any(x)]))
}

pub(super) fn log2(x: Float) -> Paths {
    log_times(x, LOG2_E)
}

pub(super) fn log10(x: Float) -> Paths {
    log_times(x, LOG10_E)
}

fn log_times(x: Float, factor: [f64; 3]) -> Paths {
    let times = move |Estimate { value, size, doubt, .. }| {
        let value = value * Pair::constant(x.format(), [factor[0], factor[1]]);
        Estimate::new(value, size, short_above(doubt * factor[0]))
    };
    let accurate = move || (accurate_log(x) * Wide::constant(&factor)).into();
    Paths::new(is_ordinary(x), times(log::log(x)), move || limits(x), accurate)
        .or_else(move || (Bool::new(true), [times(log::log_of_any(x))]))
}

pub(super) fn log1p(x: Float) -> Paths {
    let sum = Pair::sum(x, 1.0);
    let cell = Cell::of(sum.high);
    // In the cell of 1, r is x itself.
    let is_small = is_within(x, two_to(-9));
    let (r, low) = (is_small.select(x, cell.rest(sum.high)), (!is_small).select(sum.low, 0.0));
    let holds = is_ordinary(sum.high) & !is_within(x, two_to(-54));
    // Below 2^-54 the result rounds to x.
    let special = move || {
        let (is_tiny, (is_limit, limit)) = (x.abs().lt(two_to(-54)), limits(sum.high));
        (is_tiny | is_limit, is_tiny.select(x, limit))
    };
    let accurate = move || {
        let (w, n) = capped(x);
        log::accurate(w.into(), n).into()
    };
    Paths::new(holds, cell.log(r, Some(low)), special, accurate)
}

pub(super) fn is_ordinary(x: Float) -> Bool {
    is_between(x, f64::MIN_POSITIVE, LIMIT)
}

/// Whether x has no finite logarithm, and what it has.
fn limits(x: Float) -> (Bool, Float) {
    let value = x.eq(0.0).select(x.literal(f64::NEG_INFINITY), x.gt(0.0).select(x, nan()));
    (!(x.gt(0.0) & x.is_finite()), value)
}
