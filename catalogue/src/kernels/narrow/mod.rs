//! Kernels for the f16 and bf16 math functions, which compute in f32 and round once more.
//!
//! A few have a [`short`] body of their own, and some of those a [`seeded`] one too. The other
//! functions of one argument take the f32 result with a [`correction`], and those of two arguments
//! settle each [`midpoint`].

pub(crate) mod correction;
#[rustfmt::skip]
pub(crate) mod corrections;
pub(crate) mod lanes;
pub(crate) mod midpoint;
pub(crate) mod seeded;
pub(crate) mod short;
