//! The conformance suite and timing kernels of imf.
//!
//! Inputs, digests and kernels are written once, in the IR, and run on every [`Subject`]: the
//! evaluator, an OpenCL device or a CUDA device.

mod answers;
mod batch;
mod bench;
mod check;
mod context;
mod digests;
pub mod effects;
mod error;
pub mod inputs;
mod kernels;
mod nans;
mod observe;
mod screen;
mod subject;
pub mod vendor;

pub use answers::{Answer, answers};
pub use batch::Batch;
pub use bench::{
    BenchOptions, Counted, Counting, Speed, Timing, Timings, Workload, bench, timing_ptx,
};
pub use check::{
    CheckOptions, Failure, Outcome, Report, SAMPLE_ROWS, Verdict, check, check_each, first_failure,
    first_failure_with, is_fast,
};
pub use context::contexts_source;
pub use digests::Digests;
pub use error::Error;
pub use nans::Nans;
pub use screen::{Screened, screen};
pub use subject::{
    DeviceName, Found, Library, Probe, SideName, Source, Subject, Tamper, UNDECIDED, baseline,
    present,
};

/// How far a long job has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The steps finished.
    pub done: usize,
    /// All steps.
    pub total: usize,
    /// The step under way.
    pub doing: &'a str,
}
