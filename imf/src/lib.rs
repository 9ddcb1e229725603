//! GPU math functions with the same bits on every device, on the CPU.
//!
//! Each function gives the bits that the `__imf_*` function of that name gives on a GPU, so it
//! serves as the reference in a test of device code. There are two exceptions: the `fast_`
//! functions use each device's own approximations, and the sign and payload of a NaN result are
//! not promised.
//!
//! ```
//! // 1 - 10⁻¹⁰, rounded down.
//! assert_eq!(imf_gpu::fadd_rd(1.0, -1e-10), 1.0f32.next_down());
//!
//! // What C stores through pointers follows the return value.
//! assert_eq!(imf_gpu::frexpf(10.0), (0.625, 4));
//!
//! // Slices go through vector instructions.
//! let mut powers = [0.0; 3];
//! imf_gpu::slice::exp2(&[-1.0, 0.0, 10.0], &mut powers);
//! assert_eq!(powers, [0.5, 1.0, 1024.0]);
//! ```
//!
//! Only the functions that you call become machine code. Built with `-C target-feature=+fma`, or
//! for AArch64, they are inlined; otherwise they choose their instructions at run time.
//!
//! Without default features the crate is `no_std`, with the same bits. The feature `std` brings the
//! processor's own fma, and `by-name` brings `Function` too.
//!
#![cfg_attr(feature = "by-name", doc = include_str!("by_name.md"))]
#![cfg_attr(not(any(feature = "std", test)), no_std)]

#[cfg(all(target_arch = "x86", not(target_feature = "sse2")))]
compile_error!("imf: floats must have no excess precision; enable the target feature sse2");

mod columns;
#[cfg_attr(clippy, allow(dead_code, reason = "Clippy sees none of the bodies that call it"))]
mod cpu;
mod dispatch;

/// The crate of the 16-bit floats, [`half::f16`] and [`half::bf16`].
pub use half;
#[cfg(feature = "by-name")]
pub use imf_catalogue::{
    Error, ErrorKind, Function, Input, Inputs, Output, Outputs, Results, Scalar,
};
pub use scalar::*;

#[allow(clippy::all, unused, non_snake_case, non_upper_case_globals, reason = "generated")]
mod bodies {
    use crate::cpu::{Cpu, choose32, choose64, rarely};

    include!(concat!(env!("OUT_DIR"), "/bodies.rs"));
}

#[allow(clippy::all, non_snake_case, reason = "generated")]
mod scalar {
    use crate::{bodies, dispatch};

    include!(concat!(env!("OUT_DIR"), "/scalar.rs"));
}

/// Each function on slices: one for each argument, then one for each result.
///
/// All of them panic, with nothing written, if the slices differ in length.
#[allow(clippy::all, non_snake_case, reason = "generated")]
pub mod slice {
    use crate::{bodies, columns, scalar};

    include!(concat!(env!("OUT_DIR"), "/slice.rs"));
}
