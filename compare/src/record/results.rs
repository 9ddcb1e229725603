//! What a record holds of one function's results.

use serde::{Deserialize, Serialize};

use super::{Block, Digest, Fingerprint, StoredCalls};

/// One function's results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    /// All the calls.
    #[serde(flatten)]
    pub all: Fingerprint,
    /// The digest of their results.
    pub results: Digest,
    /// The digest of the sweep.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Digest>,
    /// The digest of the suite's sample, if the sweep goes on from it and it is not the record's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep_inputs: Option<Digest>,
    /// Absent only if every result is the evaluator's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stored: Option<Stored>,
}

/// The results of the first calls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stored {
    /// Those calls.
    #[serde(flatten)]
    pub calls: Fingerprint,
    /// What is held of them.
    #[serde(flatten)]
    pub values: Values,
}

/// The ways in which results are held.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Values {
    /// On the sample: some calls whole. The others gave the evaluator's results.
    Calls(StoredCalls),
    /// On a user's file: every result.
    Blocks(Vec<Block>),
    /// In format version 1: how they deviate from the evaluator's.
    Deviations(String),
}

impl Results {
    /// With no sweep and nothing stored.
    pub(super) fn new(all: Fingerprint, results: Digest) -> Self {
        Self { all, results, sweep: None, sweep_inputs: None, stored: None }
    }

    /// Whether every result is that of the evaluator that recorded it.
    pub(crate) fn is_baseline(&self) -> bool {
        self.results == self.all.baseline
    }

    /// The calls whose results can be restored.
    pub(crate) fn restorable(&self) -> Fingerprint {
        self.stored.as_ref().map_or(self.all, |stored| stored.calls)
    }

    pub(crate) fn values(&self) -> Option<&Values> {
        self.stored.as_ref().map(|stored| &stored.values)
    }

    /// The digests of both sweeps, if they are of the same inputs.
    pub(crate) fn sweeps_with(&self, other: &Self) -> Option<(Digest, Digest)> {
        self.sweep.zip(other.sweep).filter(|_| self.sweep_inputs == other.sweep_inputs)
    }
}
