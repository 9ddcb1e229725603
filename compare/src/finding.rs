//! What a comparison finds for one function.

use std::collections::BTreeMap;

use imf_abi::Lane;
use imf_cases::Value;
use imf_catalogue::Definition;
use serde::Serialize;

use crate::Difference;
use crate::plot::Plot;

/// How the sides stand on one function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// All that ran it gave the same results.
    Identical,
    /// Some did not.
    Differs,
    /// Fewer than two ran it.
    #[default]
    NotCompared,
    /// They ran it on different inputs.
    DifferentInputs,
    /// A record's results on a user's file cannot be restored.
    Unreadable,
}

/// What a comparison finds for one function.
#[derive(Debug, Default, Serialize)]
pub struct Finding {
    /// Its primary name.
    pub symbol: String,
    /// Its family, unless only a later imf has it.
    pub family: Option<&'static str>,
    /// Its accuracy class in imf, likewise.
    pub accuracy: Option<String>,
    /// The outcome.
    pub state: State,
    /// How many inputs `state` rests on.
    pub inputs: u64,
    /// How many of them were compared one by one. All counts are out of these.
    pub counted: u64,
    /// How many of those the counts of results that are not right are out of, if fewer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judged: Option<u64>,
    /// On how many the sides do not all agree.
    pub differing: u64,
    /// The largest distance between two sides' floats, in steps.
    pub largest_ulp: Option<u64>,
    /// How many inputs show each kind of difference. Among three sides one may show several.
    pub kinds: BTreeMap<Difference, u64>,
    /// The pairs of sides that differ, by their places.
    pub differing_pairs: Vec<[usize; 2]>,
    /// Those of them that differ because they are imf in different numerics versions.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub numerics_pairs: Vec<[usize; 2]>,
    /// Where right values come from, if there are any.
    pub right_from: Option<String>,
    /// What the counts do not tell.
    pub note: Option<String>,
    /// One for each side.
    pub sides: Vec<Standing>,
    /// The farthest differences of each kind.
    pub examples: Vec<Example>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) plot: Option<Plot>,
}

impl Finding {
    pub(super) fn new(symbol: &str, definition: Option<&Definition>, sides: Vec<Standing>) -> Self {
        Self {
            symbol: symbol.to_owned(),
            family: definition.map(|it| it.symbol.family),
            accuracy: definition.map(|it| it.accuracy.to_string()),
            sides,
            ..Self::default()
        }
    }

    /// Whether the function was compared between the sides at these two places.
    pub fn compares(&self, pair: [usize; 2]) -> bool {
        matches!(self.state, State::Identical | State::Differs)
            && pair.iter().all(|&side| self.sides[side].skipped.is_none())
    }

    /// Whether imf lets the function differ between devices.
    pub fn is_fast(&self) -> bool {
        self.accuracy.as_deref() == Some("fast")
    }

    /// Whether it differs, and only because numerics versions do.
    pub fn differs_by_numerics(&self) -> bool {
        !self.numerics_pairs.is_empty() && self.numerics_pairs == self.differing_pairs
    }

    /// Drops the plot, which only a page shows.
    pub fn drop_plot(&mut self) {
        self.plot = None;
    }
}

/// How one side does on one function.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Standing {
    /// Why it has no results.
    pub skipped: Option<String>,
    /// How many of its results are not the right value, if there are right values.
    pub not_right: Option<u64>,
    /// Its largest error in ULP, where both it and the right value are finite floats.
    pub largest_error: Option<f64>,
    /// What the conformance suite found wrong when it was recorded.
    pub failures: Vec<String>,
}

/// One call on which the sides differ.
#[derive(Debug, Serialize)]
pub struct Example {
    /// How they differ.
    pub kind: Difference,
    /// By how many steps, between floats.
    pub ulp: Option<u64>,
    /// Its line in the user's file, or its row in their array.
    pub line: Option<u64>,
    /// The inputs.
    pub arguments: Vec<Shown>,
    /// The right results, if imf can tell.
    pub right: Option<Vec<Shown>>,
    /// One for each side that ran it.
    pub answers: Vec<Answer>,
}

/// What one side gives in an example.
#[derive(Debug, Serialize)]
pub struct Answer {
    /// The side's label.
    pub side: String,
    /// Its results.
    pub results: Vec<Shown>,
    /// Whether they are the right ones, if imf can tell.
    pub is_right: Option<bool>,
    /// What makes the same call on that side's machine.
    pub command: String,
}

/// A value as strings: JSON's numbers hold neither infinities nor every 64-bit integer.
#[derive(Debug, Serialize)]
pub struct Shown {
    #[serde(rename = "type")]
    kind: String,
    /// In decimal.
    pub value: String,
    /// In hexadecimal.
    pub bits: String,
}

impl Shown {
    /// Libraries part ways on signalling NaNs, so an argument says that it is one.
    pub(super) fn argument(value: Value) -> Self {
        let shown = Self::from(value);
        let is_quiet = |lane: Lane| value.bits & lane.quiet_nan() == lane.quiet_nan();
        let signals = shown.value == "nan" && !value.kind.lane().is_some_and(is_quiet);
        if signals { Self { value: "signalling nan".into(), ..shown } } else { shown }
    }
}

impl From<Value> for Shown {
    fn from(value: Value) -> Self {
        Self { kind: value.kind.to_string(), value: value.decimal(), bits: value.hex() }
    }
}
