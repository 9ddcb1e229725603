//! The stable API: typed values and slices over the catalogue's columns of bits.

mod columns;
mod error;
mod function;
mod types;

pub use error::{Error, ErrorKind};
pub use function::Function;
pub use types::{Input, Inputs, Output, Outputs, Results, Scalar};
