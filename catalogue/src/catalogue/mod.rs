//! Every function's body and contract. For imf's own crates: no part of it is stable.

mod all;
mod host;
mod row;
mod select;

pub use all::{definitions, effects, rows};
pub use host::HostFunction;
pub use row::Row;
pub use select::{NameError, find, find_row, select, select_rows};

pub use crate::definition::{
    Accuracy, Approximations, Body, Bound, Coverage, Definition, Effect, Envelope,
    NUMERICS_VERSION, Need, StandIn, WorstCase, mix, passed_as, space, type_of,
};
