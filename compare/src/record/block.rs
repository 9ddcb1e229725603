//! A table of values, as a record holds it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use imf_conformance::Batch;
use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};

/// The most rows in a block.
pub(super) const BLOCK_ROWS: usize = 1 << 16;

const MOST_COLUMNS: usize = 1 << 8;

pub(crate) const DAMAGED: &str = "its stored results are damaged";

/// Columns of 64-bit values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    rows: usize,
    columns: usize,
    /// Base64 of zlib of each column in turn: the lowest byte of all its values, then the next.
    bytes: String,
}

impl Block {
    pub(super) fn of(batch: &Batch) -> Self {
        let mut bytes = Vec::with_capacity(8 * batch.rows * batch.columns.len());
        for column in &batch.columns {
            for shift in (0..64).step_by(8) {
                bytes.extend(column.iter().map(|value| (value >> shift) as u8));
            }
        }
        let bytes = STANDARD.encode(deflate::compress_to_vec_zlib(&bytes, 6));
        Self { rows: batch.rows, columns: batch.columns.len(), bytes }
    }

    /// About how many bytes it takes in a record.
    pub(super) fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    pub(super) fn unpack(&self) -> Result<Batch, &'static str> {
        let Self { rows, columns, .. } = *self;
        if !(1..=BLOCK_ROWS).contains(&rows) || columns > MOST_COLUMNS {
            return Err(DAMAGED);
        }
        let bytes = inflated(&self.bytes, 8 * rows * columns)?;
        let column = |planes: &[u8]| {
            let value = |row| u64::from_le_bytes(std::array::from_fn(|it| planes[it * rows + row]));
            (0..rows).map(value).collect()
        };
        let batch = Batch { rows, columns: bytes.chunks_exact(8 * rows).map(column).collect() };
        if batch.columns.len() == columns { Ok(batch) } else { Err(DAMAGED) }
    }
}

/// The bytes, at most `limit`, of which `text` is Base64 of zlib.
pub(super) fn inflated(text: &str, limit: usize) -> Result<Vec<u8>, &'static str> {
    let packed = STANDARD.decode(text).map_err(|_| DAMAGED)?;
    inflate::decompress_to_vec_zlib_with_limit(&packed, limit).map_err(|_| DAMAGED)
}
