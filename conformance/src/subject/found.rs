//! Results, with what only hardware can settle about them.

use crate::Batch;
use crate::check::differing_rows;

/// The output of a launch under the other answers to what only hardware can settle.
pub(crate) struct Contrary {
    pub(super) output: Vec<u8>,
    /// The open questions that the launch met.
    pub questions: String,
}

/// What a device gave for some calls.
pub struct Found {
    /// On an interpreted device, those under the intended answers to its open questions.
    pub results: Batch,
    pub(crate) contrary: Option<Contrary>,
}

impl From<Batch> for Found {
    fn from(results: Batch) -> Self {
        Self { results, contrary: None }
    }
}

impl Found {
    /// The results under the other answers, if they differ.
    pub(crate) fn other(&self) -> Option<Batch> {
        let words = bytemuck::pod_collect_to_vec(&self.contrary.as_ref()?.output);
        Some(Batch::of_words(self.results.rows, &words))
    }

    /// The rows that [only hardware can settle](super::UNDECIDED).
    pub fn undecided_rows(&self) -> Vec<usize> {
        self.other().map_or_else(Vec::new, |other| differing_rows(&self.results, &other).collect())
    }

    /// The results, unless there are such rows.
    pub fn decided(self) -> Option<Batch> {
        self.contrary.is_none().then_some(self.results)
    }
}
