//! Kernels for the correctly rounded functions in f64, and for those of two f32.
//!
//! Each has two [`Paths`]: an [`Estimate`] in pairs with a bound on its error, and an [`Accurate`]
//! value in [`Wide`] arithmetic for where that bound leaves the result open. The bounds are summed,
//! term by term, in `catalogue/coefficients/nearest*.sollya`.
//!
//! An estimate is computed for every input, so its table indices are in range for any. It may start
//! from a hardware seed, while an accurate value's result is the same on every device.

pub(crate) mod angle;
pub(crate) mod exp;
pub(crate) mod log;
pub(crate) mod pairs;
mod paths;
pub(crate) mod range;
mod rounding;
pub(crate) mod sine;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
mod wide;

pub(crate) use paths::Paths;
pub(crate) use rounding::{Accurate, Estimate};
pub(crate) use wide::Wide;
