//! What each function does, read from its name, in the plainest Rust.

pub mod block;
pub mod bytes;
pub mod matrix;
pub mod sum;
pub mod update;
pub mod warp;
