//! The intermediate representation of imf: scalar SSA with structured control flow.
//!
//! - [`Function`] and [`Module`] are plain data; [`Op`] declares each operation, and
//!   [`Effect`] each effect.
//! - [`build`] turns ordinary Rust expressions into functions.
//! - [`Module::validate`] gives the [`Validated`] module that backends take.
//! - [`Target`] says which instructions a backend has.
//! - [`masked`] turns branches into masks, for many calls at a time.
//! - [`eval`] runs a module on the CPU.

mod archive;
pub mod build;
mod dead_code;
pub mod eval;
mod flow;
mod form;
mod format;
mod function;
mod machine;
pub mod masked;
pub mod matrix;
mod meaning;
mod op;
mod parallel;
mod target;
mod text;
mod types;
mod typing;
mod validate;

pub use flow::Flow;
pub use form::{Core, Estimate, Form, Layout, Modifiers, Narrow};
pub use format::Format;
pub use function::{Action, Block, Effect, Function, Linkage, Module, Statement, Table, Value};
pub use machine::{Extremum, Machine, Reading, Window};
pub use op::{Approximation, Comparison, Grade, Instruction, NanTo, Op, Rounding, Seed, Tie};
pub use parallel::{Axis, Cache, Index, Order, Parallel, Scope, Shuffle, Update, Vote};
pub use target::{Plain, Support, Target};
pub use types::{Element, Integer, Space, Type};
pub use validate::{Invalid, Validated};
