//! Kernels for the correctly rounded f32 functions, which compute in f64.
//!
//! Each makes an [`estimate`]. Where that is too near a midpoint to [`decide`] the result, it
//! computes again in pairs of f64, by the kernels in [`accurate`].

pub(crate) mod accurate;
pub(crate) mod bracket;
pub(crate) mod decide;
pub(crate) mod estimate;
pub(crate) mod sine;
