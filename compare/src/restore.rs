//! From the sides' entries for one function to calls for which each side's results are known.

use std::collections::BTreeMap;

use imf_catalogue::{Definition, HostFunction};
use imf_conformance::Batch;

use crate::record::{
    DAMAGED, Decoder, Excerpt, Fingerprint, Generator, Results, Values, frozen, with_one_nan,
};

/// Calls of the sample, with the results of every side that ran the function.
pub(super) struct Restored {
    pub inputs: Batch,
    /// What imf gave when the first side was recorded.
    pub baseline: Batch,
    pub results: Vec<Option<Batch>>,
    /// How many of them are the first of the sample. In each of the others, a side is not imf.
    pub leading: usize,
    /// How many calls they stand for. In those left out, every side gave imf's results.
    pub covered: u64,
}

/// What one side has stored.
struct Held<'a> {
    results: &'a Results,
    /// Its whole calls, and how many of them are the first of the sample.
    calls: Option<(Excerpt, usize)>,
}

/// Some calls, and the results of one numerics version for them.
struct Basis {
    places: Vec<usize>,
    inputs: Batch,
    baseline: Batch,
}

/// Sides of format version 2 that share imf's results need only what they have stored, so their
/// report stays as it is. Any others meet on the first calls that can be restored for all.
pub(super) fn restore(
    definition: &Definition,
    results: &[Option<&Results>],
) -> Result<Restored, &'static str> {
    let held = results.iter().map(|it| it.map(|it| Held::new(definition, it)).transpose());
    let held: Vec<Option<Held>> = held.collect::<Result<_, _>>()?;
    let mut groups: Vec<Vec<&Held>> = Vec::new();
    for side in held.iter().flatten() {
        match groups.iter_mut().find(|group| group[0].is_akin(side)) {
            Some(group) => group.push(side),
            None => groups.push(vec![side]),
        }
    }
    let has_deviations =
        |side: &&Held| matches!(side.results.values(), Some(Values::Deviations(_)));
    let (bases, leading, covered) = match &groups[..] {
        [group] if leading(group) > 0 && !group.iter().any(has_deviations) => {
            let covered = shortest(group).rows;
            (vec![Basis::stored(group, covered)], leading(group).min(covered as usize), covered)
        }
        _ => {
            let basis = |group: &Vec<&Held>| {
                let stored =
                    || Basis::stored(group, shortest(group).rows.min(leading(group) as u64));
                Basis::evaluated(definition, shortest(group)).unwrap_or_else(stored)
            };
            let bases = Vec::from_iter(groups.iter().map(basis));
            let rows = bases.iter().map(|basis| basis.places.len()).min().unwrap_or(0);
            (bases.into_iter().map(|basis| basis.first(rows)).collect(), rows, rows as u64)
        }
    };
    if covered == 0 {
        return Err("the record has only deviations from results that this imf cannot give");
    }
    let results_of = |side: &Held| {
        let basis = groups.iter().zip(&bases).find(|(group, _)| group[0].is_akin(side));
        side.results_on(basis.expect("each side is in a group").1)
    };
    let results = held.iter().map(|side| side.as_ref().map(results_of).transpose());
    let results = results.collect::<Result<_, _>>()?;
    let Basis { inputs, baseline, .. } = bases.into_iter().next().expect("a side ran");
    Ok(Restored { inputs, baseline, results, leading, covered })
}

/// The first `rows` calls, for sides that all gave the results of numerics version 2.
pub(super) fn as_frozen(
    definition: &Definition,
    results: &[Option<&Results>],
    rows: u64,
) -> Option<Restored> {
    let inputs = Generator::of(definition).first(rows);
    let baseline = baselines(definition, &inputs).next()?;
    let results = results.iter().map(|side| side.map(|_| baseline.clone())).collect();
    Some(Restored { leading: inputs.rows, covered: inputs.rows as u64, inputs, baseline, results })
}

/// The results of each numerics version that this imf can give, the frozen one first.
fn baselines(definition: &Definition, inputs: &Batch) -> impl Iterator<Item = Batch> {
    let present = std::iter::once_with(|| HostFunction::new(definition));
    frozen::function(definition).into_iter().chain(present).filter_map(|function| {
        let results = inputs.through(&function, definition.symbol.signature.results().len());
        Some(with_one_nan(definition, results.ok()?))
    })
}

fn shortest(group: &[&Held]) -> Fingerprint {
    let stored = group.iter().map(|side| side.results.restorable());
    stored.min_by_key(|calls| calls.rows).unwrap_or_default()
}

fn leading(group: &[&Held]) -> usize {
    group.iter().filter_map(|side| Some(side.calls.as_ref()?.1)).max().unwrap_or(0)
}

impl<'a> Held<'a> {
    fn new(definition: &Definition, results: &'a Results) -> Result<Self, &'static str> {
        let calls = match results.values() {
            Some(Values::Calls(calls)) => Some((calls.unpack(definition)?, calls.leading)),
            Some(Values::Blocks(_)) => return Err(DAMAGED),
            Some(Values::Deviations(_)) | None => None,
        };
        Ok(Self { results, calls })
    }

    /// Whether imf gave the same results when both were recorded.
    fn is_akin(&self, other: &Self) -> bool {
        self.results.all.baseline == other.results.all.baseline
    }

    fn results_on(&self, basis: &Basis) -> Result<Batch, &'static str> {
        if let Some(Values::Deviations(text)) = self.results.values() {
            return Decoder::new(text)?.restore(&basis.baseline);
        }
        let mut results = basis.baseline.clone();
        let Some((own, _)) = &self.calls else { return Ok(results) };
        for (own_row, place) in own.places.iter().enumerate() {
            let Ok(row) = basis.places.binary_search(place) else { continue };
            for (column, values) in results.columns.iter_mut().zip(&own.results.columns) {
                column[row] = values[own_row];
            }
        }
        Ok(results)
    }
}

impl Basis {
    /// Each call before `end` that a side of `group` has stored.
    fn stored(group: &[&Held], end: u64) -> Self {
        let (mut rows, mut inputs, mut baseline) = <(BTreeMap<_, _>, Batch, Batch)>::default();
        for (excerpt, _) in group.iter().flat_map(|side| &side.calls) {
            rows.extend(excerpt.places.iter().copied().zip(inputs.rows..));
            inputs.append(&excerpt.inputs);
            baseline.append(&excerpt.baseline);
        }
        let (places, rows): (_, Vec<usize>) = rows.range(..end as usize).unzip();
        Self { places, inputs: inputs.picked(&rows), baseline: baseline.picked(&rows) }
    }

    /// All of `calls`, if this imf can give their inputs and results.
    fn evaluated(definition: &Definition, calls: Fingerprint) -> Option<Self> {
        let inputs = Generator::of(definition).first(calls.rows);
        let is_recorded = |baseline: &Batch| Fingerprint::of(&inputs, baseline) == calls;
        let baseline = baselines(definition, &inputs).find(is_recorded)?;
        Some(Self { places: (0..inputs.rows).collect(), inputs, baseline })
    }

    fn first(mut self, rows: usize) -> Self {
        self.places.truncate(rows);
        Self { inputs: self.inputs.head(rows), baseline: self.baseline.head(rows), ..self }
    }
}
