//! Compares recordings: digests say whether results differ, and stored results say how.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use imf_abi::PREFIX;
use imf_gpu::NUMERICS_VERSION;
use imf_gpu::catalogue::{self, Definition};
use rayon::prelude::*;

use super::tally::{Rows, Tally};
use super::truth::is_exact;
use super::{Detail, Finding, Side, Standing, State, pairs};
use crate::inputs::Domain;
use crate::record::{Content, Entry, Fingerprint, Inputs, Results, sample_inputs, with_one_nan};
use crate::subject::Host;
use crate::{Batch, Progress};

/// How many calls are plotted of a function for which every side has the evaluator's results.
const AGREED_ROWS: u64 = 1 << 13;

/// A finding for each of `symbols`, from each side's `entries`.
pub fn compare_recordings(
    sides: &[Side],
    entries: &[&[Entry]],
    symbols: &[String],
    detail: Detail,
    progress: &(dyn Fn(Progress) + Sync),
) -> Vec<Finding> {
    let by_symbol = Vec::from_iter(entries.iter().map(|entries| by_symbol(entries)));
    let done = AtomicUsize::new(0);
    let finding = |symbol: &String| {
        let entries = Vec::from_iter(by_symbol.iter().map(|it| it.get(symbol.as_str()).copied()));
        let done = done.fetch_add(1, Ordering::Relaxed);
        progress(Progress { done, total: symbols.len(), doing: symbol });
        compare(symbol, sides, &entries, detail)
    };
    symbols.par_iter().map(finding).collect()
}

pub(super) fn by_symbol(entries: &[Entry]) -> HashMap<&str, &Entry> {
    entries.iter().map(|entry| (entry.symbol.as_str(), entry)).collect()
}

/// A side's results for a function, or why it has none.
pub(super) fn results_of(entry: Option<&Entry>) -> Result<&Results, &str> {
    match entry.map(|entry| &entry.content) {
        Some(Content::Ran(results)) => Ok(results),
        Some(Content::Skipped(why)) => Err(why),
        None => Err("it is not in the record"),
    }
}

fn compare(symbol: &str, sides: &[Side], entries: &[Option<&Entry>], detail: Detail) -> Finding {
    let name = symbol.strip_prefix(PREFIX);
    let definition = catalogue::definitions().iter().find(|it| Some(&*it.symbol.name) == name);
    let standing = |&entry: &Option<&Entry>| Standing {
        skipped: results_of(entry).err().map(str::to_owned),
        failures: entry.map(|entry| entry.failures.clone()).unwrap_or_default(),
        ..Standing::default()
    };
    let mut finding = Finding::new(symbol, definition, entries.iter().map(standing).collect());
    let results = Vec::from_iter(entries.iter().map(|&entry| results_of(entry).ok()));
    let present = Vec::from_iter(results.iter().flatten().copied());
    let [first, _, ..] = present[..] else { return finding };
    if present.iter().any(|other| !other.all.has_inputs_of(first.all)) {
        return Finding { state: State::DifferentInputs, ..finding };
    }

    let differs = |pair: &[usize; 2]| {
        let [Some(a), Some(b)] = pair.map(|side| results[side]) else { return false };
        a.results != b.results || a.sweep.zip(b.sweep).is_some_and(|(a, b)| a != b)
    };
    finding.differing_pairs = pairs(sides.len()).filter(differs).collect();
    let is_swept = present.iter().all(|results| results.sweep.is_some());
    finding.inputs = if is_swept { 1 << 32 } else { first.all.rows };
    let is_identical = finding.differing_pairs.is_empty();
    finding.state = if is_identical { State::Identical } else { State::Differs };

    let has_no_error = first.stored.is_none() && definition.is_some_and(is_exact);
    if is_identical && (!detail.plots || has_no_error) {
        return finding;
    }
    let tally = definition
        .ok_or("this imf does not have the function")
        .and_then(|definition| tally(definition, sides, &results, is_identical, detail));
    finding.note = match tally.map(|tally| tally.finish(&mut finding)) {
        _ if is_identical => None,
        Err(why) => Some(format!("the digests differ, but no input can be shown: {why}")),
        Ok(seen) => unseen(&finding, &seen, sides, &results),
    };
    finding
}

/// What to say of a pair of sides whose digests differ although their stored results agree.
fn unseen(
    finding: &Finding,
    seen: &[[usize; 2]],
    sides: &[Side],
    results: &[Option<&Results>],
) -> Option<String> {
    let pair = finding.differing_pairs.iter().find(|pair| !seen.contains(pair))?;
    let [a, b] = pair.map(|side| results[side].map(|it| it.results));
    let scope = if a == b { "the sweep of 2^32 inputs" } else { "the whole sample" };
    let [a, b] = pair.map(|side| &sides[side].label);
    let stored = finding.counted;
    Some(format!("{a} and {b} agree on the {stored} stored inputs, but differ in {scope}"))
}

/// Restores and counts the results that every side has stored.
fn tally<'a>(
    definition: &'static Definition,
    sides: &'a [Side],
    results: &[Option<&Results>],
    is_identical: bool,
    detail: Detail,
) -> Result<Tally<'a>, &'static str> {
    let present = Vec::from_iter(results.iter().flatten());
    let stored = present.iter().map(|results| results.restorable());
    let stored = stored.min_by_key(|calls| calls.rows).unwrap_or_default();
    if sides.iter().any(|side| side.inputs == Inputs::File) {
        return Err("give the recorded inputs with --file");
    } else if present.iter().any(|other| other.all.baseline != present[0].all.baseline) {
        return Err("the sides were recorded by builds of imf that differ in this function");
    }
    // Such a side only lends its name to a plot of the evaluator, so a few calls will do.
    let is_evaluator = is_identical
        && present[0].stored.is_none()
        && sides.iter().all(|side| side.numerics_version == NUMERICS_VERSION);
    let rows = if is_evaluator { AGREED_ROWS } else { stored.rows };
    let inputs = sample_inputs(&Domain::of(definition), rows);
    let baseline = Host::default().evaluate(definition, &inputs).map_err(|_| EVALUATOR_STOPPED)?;
    let (baseline, mut own) = (with_one_nan(definition, baseline), Fingerprint::default());
    own.add(&inputs, &baseline);
    if !is_evaluator && !own.has_inputs_of(stored) {
        return Err("this imf gives the function other inputs than the one that recorded it");
    } else if !is_evaluator && own != stored {
        return Err("this imf has other last bits than the one that recorded it");
    }

    let restore = |results: &Results| results.decoder()?.restore(&baseline);
    let restored = results.iter().map(|results| results.map(restore).transpose());
    let results: Vec<Option<Batch>> = restored.collect::<Result<_, _>>()?;
    let mut tally = Tally::new(definition, sides, detail);
    let rows = Rows { inputs: &inputs, baseline: &baseline, results: &results, lines: &[] };
    tally.add(&rows).map_err(|_| EVALUATOR_STOPPED)?;
    Ok(tally)
}

const EVALUATOR_STOPPED: &str = "the evaluator stopped";
