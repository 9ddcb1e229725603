//! The interpreter on kernels with no imf in them, against plain Rust.

mod control;
mod errors;
mod floats;
mod harness;
mod integers;
mod questions;
