//! Every function of imf: its body, its contract, and a way to evaluate it by name.
//!
//! The crate `imf-gpu` is generated from this one, and is the one to depend on.

// Each module uses only those after it, in the order: api, catalogue, effects, functions,
// definition, kernels, fitted.
mod api;
#[doc(hidden)]
pub mod catalogue;
mod definition;
mod effects;
mod fitted;
mod functions;
mod kernels;

pub use api::{Error, ErrorKind, Function, Input, Inputs, Output, Outputs, Results, Scalar};
/// The crate of the 16-bit floats, [`half::f16`] and [`half::bf16`].
pub use half;

/// Changes whenever the last bit of a function outside the exact and `fast` classes does.
///
/// `imf --version` and the headers carry the same number.
pub const NUMERICS_VERSION: u32 = catalogue::NUMERICS_VERSION;
