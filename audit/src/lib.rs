//! Reads compiled kernels, and lists what in them can differ between devices.
//!
//! `find` takes a file apart into images of device code. `ptx` and `spirv` read an image into
//! functions, each with its hazards and calls, and `report` follows the calls of each kernel.

mod bitcode;
mod builtins;
mod cubin;
mod file;
mod find;
mod flow;
mod function;
mod hazard;
mod module;
mod names;
mod ptx;
mod report;
mod spirv;
mod stale;

pub use file::Contents;
pub use hazard::Hazard;
pub use module::State;
pub use report::{Audit, Finding, KernelReport, ModuleReport};
pub use stale::{Stale, stale};

/// Why some bytes cannot be read.
type Parsed<T> = Result<T, String>;

const CUT_SHORT: &str = "it is cut short or damaged";
