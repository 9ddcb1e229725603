//! Every function's body and accuracy. For imf's own crates: no part of it is stable.

mod all;
mod host;
mod select;

pub use all::definitions;
pub use host::HostFunction;
pub use select::{UnknownName, find, select};

pub use crate::definition::{
    Accuracy, Approximations, Body, Bound, Definition, Envelope, NUMERICS_VERSION, StandIn,
    WorstCase, space, type_of,
};
