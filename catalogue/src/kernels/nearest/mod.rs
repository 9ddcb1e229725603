//! Kernels for the correctly rounded functions in f64, and for those of two f32.
//!
//! Each has two [`Paths`]: an [`Estimate`] in pairs with a bound on its error, and an [`Accurate`]
//! value in [`Wide`] arithmetic for where that bound leaves the result open. The bounds are derived
//! in `catalogue/coefficients/nearest*.sollya`, with a script in `bounds/` there for each kernel's roundings.
//!
//! An estimate is computed for every input, so its table indices are in range for any. It may start
//! from a hardware seed, while an accurate value's result is the same on every device.

mod accurate;
pub(crate) mod angle;
mod estimate;
pub(crate) mod exp;
pub(crate) mod log;
pub(crate) mod pairs;
mod paths;
pub(crate) mod range;
mod scale;
mod series;
pub(crate) mod sine;
pub(crate) mod steps;
pub(crate) mod tables;
mod tangent;
#[cfg(test)]
mod tests;
pub(crate) mod turns;
mod wide;

pub(crate) use accurate::Accurate;
pub(crate) use estimate::Estimate;
pub(crate) use paths::{Paths, only_where};
pub(crate) use wide::Wide;
