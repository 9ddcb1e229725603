//! What each function does, read from its name, in the plainest Rust.

pub mod update;
pub mod warp;
