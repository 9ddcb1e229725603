//! Prints imf's IR as safe Rust that needs only `core`.
//!
//! A function's first parameter is a `Cpu`, with the methods that [`Rust`]'s table names, and it
//! gives a tuple. `rarely`, `choose32`, `choose64` and the crate `libm` must be in scope. A pointer is a slice, which can
//! only be read, and both 16-bit float formats are `u16`.

mod body;
mod table;

use imf_ir::{Instruction, Support, Target};

pub use body::{function, table};

/// The instructions that it prints.
#[derive(Clone, Copy, Debug)]
pub struct Rust;

impl Target for Rust {
    fn support(&self, instruction: Instruction) -> Support {
        table::expression(instruction).map_or(Support::Missing, |_| Support::Native)
    }

    /// Rust itself never fuses, but the guards against LLVM's other faults come with this.
    fn fuses(&self) -> bool {
        true
    }
}
