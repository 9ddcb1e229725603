//! Calls of the sample, stored whole: their inputs, the device's results and imf's.

use imf_catalogue::Definition;
use imf_conformance::Batch;
use imf_conformance::inputs::Domain;
use serde::{Deserialize, Serialize};

use super::block::{Block, DAMAGED};

/// The first calls, and each later one in which the device departs from imf.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredCalls {
    /// How many of the first calls are all there.
    pub leading: usize,
    /// For each call: how many were passed over before it, its inputs, its results, and the
    /// exclusive or of those and imf's.
    #[serde(flatten)]
    table: Block,
}

/// Some calls of the sample.
pub(crate) struct Excerpt {
    /// The place of each in the sample, ascending.
    pub places: Vec<usize>,
    pub inputs: Batch,
    pub results: Batch,
    /// What imf gave when they were recorded.
    pub baseline: Batch,
}

fn exclusive_or(a: &[Vec<u64>], b: &[Vec<u64>]) -> Vec<Vec<u64>> {
    a.iter().zip(b).map(|(a, b)| a.iter().zip(b).map(|(a, b)| a ^ b).collect()).collect()
}

impl StoredCalls {
    pub(super) fn new(leading: usize, excerpt: Excerpt) -> Self {
        let Excerpt { places, inputs, results, baseline } = excerpt;
        let starts = [0].into_iter().chain(places.iter().map(|place| place + 1));
        let gaps = places.iter().zip(starts).map(|(place, start)| (place - start) as u64).collect();
        let changes = exclusive_or(&results.columns, &baseline.columns);
        let columns = [vec![gaps], inputs.columns, results.columns, changes].concat();
        Self { leading, table: Block::of(&Batch { rows: places.len(), columns }) }
    }

    pub(crate) fn unpack(&self, definition: &Definition) -> Result<Excerpt, &'static str> {
        let Batch { rows, columns } = self.table.unpack()?;
        let types = Domain::of(definition).types();
        let results = definition.symbol.signature.results().len();
        let (gaps, columns) = columns.split_first().ok_or(DAMAGED)?;
        let leads = gaps.iter().take_while(|&&gap| gap == 0).count() >= self.leading;
        if columns.len() != types.len() + 2 * results
            || !leads
            || gaps.iter().any(|gap| gap >> 32 > 0)
        {
            return Err(DAMAGED);
        }
        let places = gaps.iter().scan(0, |next, &gap| {
            *next += gap as usize + 1;
            Some(*next - 1)
        });
        let (inputs, columns) = columns.split_at(types.len());
        if inputs.iter().zip(types).any(|(values, ty)| values.iter().any(|&it| it > ty.mask())) {
            return Err(DAMAGED);
        }
        let (results, changes) = columns.split_at(results);
        let [inputs, results, baseline] =
            [inputs.to_vec(), results.to_vec(), exclusive_or(results, changes)]
                .map(|columns| Batch { rows, columns });
        Ok(Excerpt { places: places.collect(), inputs, results, baseline })
    }
}
