//! Turns one function's results into its entry.

use super::deviations::{DEVIATIONS_LIMIT, Encoder};
use super::{Digest, Fingerprint, Results, Stored};
use crate::Batch;

/// Digests all the calls that it is given, and stores the first of them, a batch at a time.
pub(crate) struct Recorder {
    all: Fingerprint,
    results: Digest,
    stored: Fingerprint,
    encoder: Encoder,
    budget: usize,
}

/// One that stores as much as a record may hold.
impl Default for Recorder {
    fn default() -> Self {
        Self::within(DEVIATIONS_LIMIT)
    }
}

impl Recorder {
    /// One that stores at most `budget` bytes, before compression.
    pub fn within(budget: usize) -> Self {
        let (all, results, stored, encoder) = Default::default();
        Self { all, results, stored, encoder, budget }
    }

    pub fn add(&mut self, inputs: &Batch, baseline: &Batch, results: &Batch) {
        let is_stored = self.is_complete() && self.encoder.add(baseline, results, self.budget);
        self.results += Digest::of(self.all.rows, results);
        self.all.add(inputs, baseline);
        if is_stored {
            self.stored = self.all;
        }
    }

    /// Whether every call so far is stored.
    pub fn is_complete(&self) -> bool {
        self.stored.rows == self.all.rows
    }

    pub fn finish(self) -> Results {
        let stored = (self.results != self.all.baseline)
            .then(|| Stored { calls: self.stored, deviations: self.encoder.finish() });
        Results { all: self.all, results: self.results, sweep: None, stored }
    }
}
