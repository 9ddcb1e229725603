//! Results as their deviations from the evaluator's.
//!
//! For each call that deviates: how many calls before it do not, then each result minus the
//! evaluator's, zigzag-coded. The numbers are LEB128, in zlib, in Base64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::{deflate, inflate};

use crate::Batch;

/// The most bytes of one function's deviations, before compression.
pub(super) const DEVIATIONS_LIMIT: usize = 1 << 25;

const DAMAGED: &str = "its stored results are damaged";

#[derive(Default)]
pub(super) struct Encoder {
    bytes: Vec<u8>,
    /// The calls since the last that deviated.
    gap: u64,
}

impl Encoder {
    /// Adds the next calls if all of them fit in `budget` bytes, and says whether they do.
    pub fn add(&mut self, baseline: &Batch, results: &Batch, budget: usize) -> bool {
        let before = self.bytes.len();
        let pairs = || results.columns.iter().zip(&baseline.columns);
        for row in 0..results.rows {
            if pairs().all(|(found, base)| found[row] == base[row]) {
                self.gap += 1;
                continue;
            }
            let gap = std::mem::take(&mut self.gap);
            self.push(gap);
            for (found, base) in pairs() {
                let difference = found[row].wrapping_sub(base[row]) as i64;
                self.push((difference << 1 ^ difference >> 63) as u64);
            }
            if self.bytes.len() > budget {
                self.bytes.truncate(before);
                return false;
            }
        }
        true
    }

    fn push(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    pub fn finish(self) -> String {
        STANDARD.encode(deflate::compress_to_vec_zlib(&self.bytes, 6))
    }
}

/// Restores results, batch after batch.
#[derive(Default)]
pub(crate) struct Decoder {
    bytes: std::vec::IntoIter<u8>,
    /// The calls before the next that deviates, if another does.
    gap: Option<u64>,
}

impl Decoder {
    pub fn new(text: &str) -> Result<Self, &'static str> {
        let packed = STANDARD.decode(text).map_err(|_| DAMAGED)?;
        let bytes = inflate::decompress_to_vec_zlib_with_limit(&packed, DEVIATIONS_LIMIT);
        let mut decoder = Self { bytes: bytes.map_err(|_| DAMAGED)?.into_iter(), gap: None };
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
