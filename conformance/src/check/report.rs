//! What a check finds.

use imf_catalogue::Row;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Digests, Probe};

/// The findings on one device.
#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    /// What the probe found.
    pub probe: Probe,
    /// One for each function and form.
    pub outcomes: Vec<Outcome>,
    /// The digests that were measured.
    pub digests: Digests,
}

impl Report {
    pub(super) fn new(probe: Probe) -> Self {
        Self { probe, outcomes: Vec::new(), digests: Digests::default() }
    }

    /// Adds the findings on further functions.
    pub fn append(&mut self, next: Self) {
        self.outcomes.extend(next.outcomes);
        self.digests.merge(&next.digests);
    }

    /// Whether the probe is sound and nothing failed.
    pub fn passed(&self) -> bool {
        let failed = |outcome: &Outcome| matches!(outcome.verdict, Verdict::Failed(_));
        self.probe.faults().is_empty() && !self.outcomes.iter().any(failed)
    }
}

/// The finding on one function in one form.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    /// The function.
    #[serde(rename = "definition", serialize_with = "to_name", deserialize_with = "from_name")]
    pub row: Row,
    /// Which code ran.
    pub form: String,
    /// What came of it.
    pub verdict: Verdict,
}

fn to_name<S: Serializer>(row: &Row, to: S) -> Result<S::Ok, S::Error> {
    row.primary_name().serialize(to)
}

fn from_name<'a, D: Deserializer<'a>>(from: D) -> Result<Row, D::Error> {
    let found = imf_catalogue::find_row(&String::deserialize(from)?);
    found.map(|(row, _)| row).map_err(serde::de::Error::custom)
}

/// What came of checking one function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// Every result was right.
    Passed {
        /// How many inputs were tried: for an effect, threads.
        inputs: u64,
    },
    /// The check could not run, for this reason.
    Skipped(String),
    /// No result was wrong, but some depend on what only hardware can settle.
    Undecided {
        /// How many.
        results: u64,
        /// What is open.
        questions: String,
        /// The first, as if the answer were the unfavourable one. A sweep has none.
        first: Option<Failure>,
    },
    /// A result was wrong.
    Failed(Failure),
}

/// The first wrong result. Values are bits, in the order of a case file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    /// It is not the evaluator's.
    Differs {
        /// The name that was called.
        export: String,
        /// What it was called with.
        inputs: Vec<u64>,
        /// The evaluator's results.
        expected: Vec<u64>,
        /// The device's.
        found: Vec<u64>,
    },
    /// A `fast` function is outside its bound.
    OutOfBound {
        /// The name that was called.
        export: String,
        /// What it was called with.
        inputs: Vec<u64>,
        /// The device's result.
        found: Vec<u64>,
    },
    /// A call among constants, other calls or the caller's operators is wrong.
    InContext {
        /// The expression, and what its variables were.
        call: String,
        /// The evaluator's results.
        expected: String,
        /// The device's.
        found: String,
    },
    /// An effect departs from the model, in this way.
    Model(String),
    /// The digest is not the committed one, and no single call differs from the evaluator's.
    Digest {
        /// What was expected.
        committed: Option<u64>,
        /// What was measured.
        found: u64,
    },
}
