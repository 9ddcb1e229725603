//! The MPFR oracle, and the tests that need no device.

mod oracle;
pub mod tools;

pub use oracle::{Answer, Oracle, oracle};
