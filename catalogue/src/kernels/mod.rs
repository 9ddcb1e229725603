//! What several math functions share, each for `F32` and `F64` unless its folder says otherwise.
//!
//! In error bounds, u is half a ULP of 1: 2^-24 or 2^-53.

mod by_format;
pub(crate) mod cr;
pub(crate) mod exp;
pub(crate) mod exp_range;
pub(crate) mod exp_table;
pub(crate) mod log;
pub(crate) mod log_range;
pub(crate) mod log_series;
mod log_table;
pub(crate) mod narrow;
pub(crate) mod nearest;
mod pair;
pub(crate) mod pieces;
pub(crate) mod reduce;
pub(crate) mod rough;
mod row;
pub(crate) mod sincos;
pub(crate) mod sine_table;
pub(crate) mod slope_table;

pub(crate) use by_format::ByFormat;
pub(crate) use pair::Pair;
