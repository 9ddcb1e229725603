//! Results as format version 1 holds them: as their deviations from the evaluator's.
//!
//! For each call that deviates: how many calls before it do not, then each result minus the
//! evaluator's, zigzag-coded. The numbers are LEB128, in zlib, in Base64.

use imf_conformance::Batch;

use super::block::{DAMAGED, inflated};

/// The most bytes of one function's deviations, before compression.
const DEVIATIONS_LIMIT: usize = 1 << 25;

/// Restores results, batch after batch.
#[derive(Default)]
pub(crate) struct Decoder {
    bytes: std::vec::IntoIter<u8>,
    /// The calls before the next that deviates, if another does.
    gap: Option<u64>,
}

impl Decoder {
    pub fn new(text: &str) -> Result<Self, &'static str> {
        let mut decoder = Self { bytes: inflated(text, DEVIATIONS_LIMIT)?.into_iter(), gap: None };
        decoder.read_gap().map(|()| decoder)
    }

    fn read_gap(&mut self) -> Result<(), &'static str> {
        self.gap = if self.bytes.len() == 0 { None } else { Some(self.number()?) };
        Ok(())
    }

    fn number(&mut self) -> Result<u64, &'static str> {
        let mut number = 0;
        for (shift, byte) in (0..64).step_by(7).zip(&mut self.bytes) {
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(DAMAGED)
    }

    /// The results of the next calls, for which the evaluator gives `baseline`.
    pub fn restore(&mut self, baseline: &Batch) -> Result<Batch, &'static str> {
        let (mut results, mut row) = (baseline.clone(), 0);
        while let Some(gap) = self.gap {
            let left = (results.rows - row) as u64;
            if gap >= left {
                self.gap = Some(gap - left);
                break;
            }
            row += gap as usize;
            for column in &mut results.columns {
                let zigzag = self.number()?;
                column[row] = column[row].wrapping_add(zigzag >> 1 ^ (zigzag & 1).wrapping_neg());
            }
            row += 1;
            self.read_gap()?;
        }
        Ok(results)
    }
}
