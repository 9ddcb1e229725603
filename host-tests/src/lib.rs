//! The MPFR oracle, and the tests that need no device.

mod oracle;
pub mod tools;

pub use oracle::{Answer, Oracle, oracle};

/// CUDA C++ with an f64 function for each of imf's stems, to screen f32 results on a GPU.
pub const CUDA_REFERENCE: &str = include_str!("reference.cuh");
