//! Runs functions on the CPU, many calls at a time.
//!
//! It interprets the [masked form](crate::masked) over registers of [`LANES`] lanes, one lane a
//! call, and skips code that no lane needs. The instructions of
//! [`Plain`](crate::Plain) are vector loops; any other runs lane by lane from its declared meaning,
//! so every target's lowering can be evaluated.

mod allocate;
mod machine;
mod memory;
mod registers;
mod seeds;
mod vector;

use std::ops::Range;

pub use registers::{Column, ColumnMut};
pub use seeds::SeedError;

use crate::Validated;
use crate::masked::Masked;
use machine::Machine;

/// How many calls run together.
pub const LANES: usize = 256;

/// Why an evaluation stopped.
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum Fault {
    /// The entry point, or a function that it calls, has no body in the module.
    #[error("`{0}` is not defined")]
    Undefined(String),
    /// A load or store missed every buffer and variable, or a lookup its table.
    #[error("an access is out of bounds")]
    OutOfBounds,
    /// The code has an effect that involves other threads.
    #[error("the evaluator has no warps, blocks or atomics")]
    Parallel,
}

/// The value of a global or generic pointer to byte `offset` of `memory[buffer]`.
pub fn address(buffer: usize, offset: usize) -> u64 {
    memory::address(memory::FIRST_BUFFER + buffer, offset)
}

/// A function, ready to run.
#[derive(Clone, Debug)]
pub struct Evaluator {
    code: Masked,
    seed_error: Option<SeedError>,
}

impl Evaluator {
    /// Prepares the function `entry` of `module`.
    pub fn new(module: &Validated, entry: &str) -> Result<Self, Fault> {
        let mut code = Masked::whole(module, entry)?;
        allocate::share_registers(&mut code);
        Ok(Self { code, seed_error: None })
    }

    /// Makes every seed as wrong as `error` says, to show that no result depends on it. The
    /// approximate `exp2` and `log2` move too.
    pub fn with_seed_error(self, error: SeedError) -> Self {
        Self { seed_error: Some(error), ..self }
    }

    /// Makes call i, for each i of `threads`, with i as its thread index. Row 0 of the columns
    /// belongs to the first call. Pointers come from [`address`].
    ///
    /// # Panics
    ///
    /// If the columns do not match the signature in number, or are too short.
    pub fn run(
        &self,
        threads: Range<usize>,
        arguments: &[Column],
        results: &mut [ColumnMut],
        memory: &mut [&mut [u8]],
    ) -> Result<(), Fault> {
        assert_eq!(arguments.len(), self.code.parameters.len(), "one column an argument");
        assert_eq!(results.len(), self.code.results.len(), "one column a result");
        let mut machine = Machine::new(self, threads.len().min(LANES), memory);
        for first in threads.clone().step_by(LANES) {
            let row = first - threads.start;
            machine.run_block(first, row..threads.len().min(row + LANES), arguments, results)?;
        }
        Ok(())
    }

    /// Makes one call that touches no buffer.
    pub fn call(&self, arguments: &[u64]) -> Result<Vec<u64>, Fault> {
        let arguments: Vec<Column> = arguments.iter().map(|&bits| Column::Same(bits)).collect();
        let mut results = vec![0; self.code.results.len()];
        let mut columns: Vec<ColumnMut> = results.chunks_mut(1).map(ColumnMut::Bits64).collect();
        self.run(0..1, &arguments, &mut columns, &mut [])?;
        Ok(results)
    }
}
