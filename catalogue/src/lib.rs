//! Every function of imf: its body, its contract, and a way to evaluate it by name.
//!
//! The crate `imf-gpu` is generated from this one, and is the one to depend on: nothing here is stable.

// Each module uses only those after it, in the order: api, catalogue, effects, functions,
// definition, kernels, fitted.
mod api;
mod catalogue;
mod definition;
mod effects;
mod fitted;
mod functions;
mod kernels;

pub use api::{Error, ErrorKind, Function, Input, Inputs, Output, Outputs, Results, Scalar};
pub use catalogue::{
    HostFunction, NameError, Row, definitions, effects, find, find_row, rows, select, select_rows,
};
pub use definition::{
    Accuracy, Approximations, Body, Bound, Coverage, Definition, Effect, Envelope,
    NUMERICS_VERSION, Need, StandIn, WorstCase, mix, passed_as, space, type_of,
};
/// The crate of the 16-bit floats, [`half::f16`] and [`half::bf16`].
pub use half;
