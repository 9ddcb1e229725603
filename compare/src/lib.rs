//! Records of a device's results; where the results of several sides differ, and which is right.

mod difference;
mod finding;
mod journal;
mod numerics;
mod own_inputs;
pub mod page;
mod plot;
pub mod record;
mod recorded;
mod restore;
mod tally;
#[cfg(test)]
mod tests;
mod truth;

use serde::Serialize;

pub use difference::Difference;
pub use finding::{Answer, Example, Finding, Shown, Standing, State};
pub use journal::Journal;
pub use own_inputs::{Calls, OwnInputs, Reply};
pub use recorded::compare_recordings;

use crate::record::{Inputs, Origin};

/// One of the things that are compared.
#[derive(Clone, Debug, Serialize)]
pub struct Side {
    /// Its name in a report.
    pub label: String,
    /// What ran, and where.
    #[serde(flatten)]
    pub origin: Origin,
    /// That of the program that ran it.
    pub numerics_version: u32,
    /// Which inputs it got.
    pub inputs: Inputs,
}

/// How much a comparison says about each function.
#[derive(Clone, Copy, Debug)]
pub struct Detail {
    /// The most examples of each kind of difference.
    pub examples: usize,
    /// Whether errors are plotted.
    pub plots: bool,
}

/// Every pair among `count` sides, in order.
pub fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| [a, b]))
}
