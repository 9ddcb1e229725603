//! GPU math functions with the same bits on every device, evaluated on the CPU.
//!
//! A [`Function`] gives the bits that the `__imf_*` function of that name gives on a GPU, so it
//! serves as the reference in a test of device code. There are two exceptions: the `fast_`
//! functions use each device's own approximations, and the sign and payload of a NaN result are
//! not promised.
//!
//! ```
//! use imf_gpu::Function;
//!
//! // 1 - 10⁻¹⁰, rounded down.
//! let add_down = Function::find("fadd_rd")?;
//! let sum: f32 = add_down.call((1.0f32, -1e-10f32))?;
//! assert_eq!(sum, 1.0f32.next_down());
//!
//! // Many calls at a time are far faster.
//! let mut sums = [0.0f32; 3];
//! add_down.map((&[1.0f32, 2.0, 4.0], -1e-10f32), &mut sums)?;
//! assert_eq!(sums, [1.0f32, 2.0, 4.0].map(f32::next_down));
//! # Ok::<(), imf_gpu::Error>(())
//! ```
//!
//! Values have exactly the types that `imf list` shows, and none is converted. A bare `1.0` is an
//! `f64` to Rust, so write `1.0f32`.
//!
//! ```
//! use imf_gpu::{ErrorKind, Function, half::f16};
//!
//! let narrow = Function::find("__imf_float2half_rz")?;
//! assert_eq!(narrow.call(1e9f32), Ok(f16::MAX));
//! assert_eq!(narrow.call::<f16>(1e9).unwrap_err().kind(), ErrorKind::Signature);
//! # Ok::<(), imf_gpu::Error>(())
//! ```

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
