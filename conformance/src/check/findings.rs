//! What the launches of one function in one form add up to.

use super::{Failure, Verdict};
use crate::Batch;
use crate::subject::{Contrary, Found};

#[derive(Default)]
pub(super) struct Findings {
    undecided: Option<Verdict>,
}

impl Findings {
    /// The first result that is wrong whatever the hardware does. One that is right under only one
    /// reading of an interpreted device is noted as undecided.
    pub fn judge(
        &mut self,
        found: Found,
        wrong_rows: impl Fn(&Batch) -> Vec<usize>,
        failure: impl Fn(&Batch, usize) -> Failure,
    ) -> Option<Failure> {
        let (other, Found { results, contrary }) = (found.other(), found);
        let (found, wrong) = (&results, wrong_rows(&results));
        let Some((contrary, other)) = contrary.zip(other) else {
            return wrong.first().map(|&row| failure(found, row));
        };
        let also_wrong = wrong_rows(&other);
        if let Some(&row) = wrong.iter().find(|row| also_wrong.binary_search(row).is_ok()) {
            return Some(failure(found, row));
        }
        let first = wrong.first().map(|&row| failure(found, row));
        if let Some(first) = first.or_else(|| also_wrong.first().map(|&row| failure(&other, row))) {
            self.leave_open((wrong.len() + also_wrong.len()) as u64, contrary, Some(first));
        }
        None
    }

    pub fn leave_open(&mut self, count: u64, contrary: Contrary, first: Option<Failure>) {
        match &mut self.undecided {
            Some(Verdict::Undecided { results, .. }) => *results += count,
            none => {
                *none = Some(Verdict::Undecided {
                    results: count,
                    questions: contrary.questions,
                    first,
                })
            }
        }
    }

    /// The verdict, if nothing failed on this many inputs.
    pub fn verdict(self, inputs: u64) -> Verdict {
        self.undecided.unwrap_or(Verdict::Passed { inputs })
    }
}
