//! One function's results on a user's file, into a record and out of it, a batch at a time.

use imf_catalogue::{Definition, HostFunction};
use imf_conformance::Batch;

use super::block::BLOCK_ROWS;
use super::{
    Block, DAMAGED, Decoder, Digest, FILE_LIMIT, Fingerprint, Results, Stored, Values, frozen,
    with_one_nan,
};

/// Digests the results that it is given, and may store them.
#[derive(Default)]
pub(crate) struct Recorder {
    rows: u64,
    digest: Digest,
    /// None if nothing is stored.
    blocks: Option<Vec<Block>>,
    /// The results that fill no block yet.
    waiting: Batch,
}

impl Recorder {
    pub fn new(stores: bool) -> Self {
        Self { blocks: stores.then(Vec::new), ..Self::default() }
    }

    /// Takes in the next results, and gives the bytes by which the record grows.
    pub fn add(&mut self, results: &Batch) -> u64 {
        self.digest += Digest::of(self.rows, results);
        self.rows += results.rows as u64;
        let (Some(blocks), mut size) = (&mut self.blocks, 0) else { return 0 };
        self.waiting.append(results);
        while self.waiting.rows >= BLOCK_ROWS {
            let block = Block::of(&take(&mut self.waiting, BLOCK_ROWS));
            size += block.size();
            blocks.push(block);
        }
        size
    }

    /// Fails if a record of `size` bytes is too large.
    pub fn check_size(size: u64) -> Result<(), String> {
        let limit = FILE_LIMIT >> 20;
        let why =
            || format!("the results pass the limit for a record, {limit} MiB; split the file");
        if size > FILE_LIMIT { Err(why()) } else { Ok(()) }
    }

    /// The digests of the results so far, which are those of `calls`.
    pub fn digests(&self, calls: Fingerprint) -> Results {
        Results::new(calls, self.digest)
    }

    /// The same, and what is stored, which it gives up.
    pub fn take(&mut self, calls: Fingerprint) -> Results {
        let last = (self.waiting.rows > 0).then(|| Block::of(&self.waiting));
        let blocks = self.blocks.take().into_iter().flatten().chain(last).collect();
        let stored = Some(Stored { calls, values: Values::Blocks(blocks) });
        Results { stored, ..self.digests(calls) }
    }
}

/// Removes the first `rows` calls of `batch`.
fn take(batch: &mut Batch, rows: usize) -> Batch {
    batch.rows -= rows;
    Batch { rows, columns: batch.columns.iter_mut().map(|it| it.drain(..rows).collect()).collect() }
}

/// Gives the results that a record holds, in order.
pub(crate) enum Player<'a> {
    /// Blocks, and the results of earlier ones that were not yet asked for.
    Blocks(std::slice::Iter<'a, Block>, Batch),
    /// Deviations from the frozen function, or else from one whose bits never change.
    Deviations(Decoder, Option<HostFunction>),
}

impl<'a> Player<'a> {
    pub fn new(definition: &Definition, results: &'a Results) -> Result<Self, &'static str> {
        let decoder = match results.values() {
            Some(Values::Blocks(blocks)) => {
                return Ok(Self::Blocks(blocks.iter(), Batch::default()));
            }
            Some(Values::Calls(_)) => return Err(DAMAGED),
            Some(Values::Deviations(text)) => Decoder::new(text)?,
            None => Decoder::default(),
        };
        Ok(Self::Deviations(decoder, frozen::function(definition)))
    }

    /// The results of the next calls, for whose `inputs` this imf gives `baseline`.
    pub fn next(
        &mut self,
        definition: &Definition,
        inputs: &Batch,
        baseline: &Batch,
    ) -> Result<Batch, &'static str> {
        let width = baseline.columns.len();
        match self {
            Self::Blocks(blocks, waiting) => {
                while waiting.rows < inputs.rows {
                    let block = blocks.next().ok_or(DAMAGED)?.unpack()?;
                    if block.columns.len() != width {
                        return Err(DAMAGED);
                    }
                    waiting.append(&block);
                }
                Ok(take(waiting, inputs.rows))
            }
            Self::Deviations(decoder, Some(frozen)) => {
                let baseline = inputs.through(frozen, width).map_err(|_| DAMAGED)?;
                decoder.restore(&with_one_nan(definition, baseline))
            }
            Self::Deviations(decoder, None) => decoder.restore(baseline),
        }
    }
}
