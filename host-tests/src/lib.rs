//! The MPFR oracle, and the tests that need no device.

mod complex_inputs;
mod oracle;
mod project;
pub mod tools;
mod zeros;

pub use complex_inputs::aimed_complex;
pub use oracle::{Answer, Oracle, oracle};
pub use project::{Project, repository};
pub use zeros::beside_zeros;
