//! Compares recordings: digests say whether results differ, and stored results say how.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use imf_abi::PREFIX;
use imf_catalogue::Definition;
use imf_conformance::{Batch, Error, Progress};
use rayon::prelude::*;

use crate::record::{Content, Entry, Inputs, Results, frozen, with_one_nan};
use crate::restore::{self, Restored};
use crate::tally::{Rows, Tally};
use crate::truth::{is_exact, is_right_itself};
use crate::{Detail, Finding, Side, Standing, State, numerics, pairs};

/// How many calls are plotted of a function for which version 1 has stored nothing on any side.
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
        let name = symbol.strip_prefix(PREFIX);
        let definition =
            imf_catalogue::definitions().iter().find(|it| Some(&*it.symbol.name) == name);
        compare(symbol, definition, sides, &entries, detail)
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
        Some(Content::Checked {}) => Err("the record has only a verdict on it"),
        None => Err("it is not in the record"),
    }
}

pub(super) fn compare(
    symbol: &str,
    definition: Option<&'static Definition>,
    sides: &[Side],
    entries: &[Option<&Entry>],
    detail: Detail,
) -> Finding {
    let is_checked =
        |entry: Option<&Entry>| entry.is_some_and(|it| it.content == Content::Checked {});
    let has_verdicts = entries.iter().any(|&entry| is_checked(entry))
        && entries.iter().all(|&entry| results_of(entry).is_err());
    let standing = |&entry: &Option<&Entry>| Standing {
        skipped: results_of(entry)
            .err()
            .filter(|_| !(has_verdicts && is_checked(entry)))
            .map(str::to_owned),
        failures: entry.map(|entry| entry.failures.clone()).unwrap_or_default(),
        ..Standing::default()
    };
    let mut finding = Finding::new(symbol, definition, entries.iter().map(standing).collect());
    if has_verdicts {
        return by_verdicts(finding);
    }
    let results = Vec::from_iter(entries.iter().map(|&entry| results_of(entry).ok()));
    let present = Vec::from_iter(results.iter().flatten().copied());
    let [first, _, ..] = present[..] else { return finding };
    if present.iter().any(|other| !other.all.has_inputs_of(first.all)) {
        return Finding { state: State::DifferentInputs, ..finding };
    }

    // A vendor's entry may show a call of its sweep that is not imf's, which the other side lacks.
    let has_witness = |vendors: usize, own: usize| {
        let [is_vendors, is_other] =
            [vendors, own].map(|side| sides[side].origin.side.is_vendors());
        is_vendors && !is_other && !finding.sides[vendors].failures.is_empty()
    };
    let differs = |&[one, other]: &[usize; 2]| {
        let (Some(a), Some(b)) = (results[one], results[other]) else { return false };
        let is_witnessed = a.all == b.all && (has_witness(one, other) || has_witness(other, one));
        a.results != b.results || a.sweeps_with(b).map_or(is_witnessed, |(a, b)| a != b)
    };
    finding.differing_pairs = pairs(sides.len()).filter(differs).collect();
    let is_swept = present.iter().all(|results| results.sweeps_with(first).is_some());
    finding.inputs = if is_swept { 1 << 32 } else { first.all.rows };
    let is_identical = finding.differing_pairs.is_empty();
    finding.state = if is_identical { State::Identical } else { State::Differs };
    numerics::explain(&mut finding, definition, sides, &results);
    if is_identical && !is_swept && present.iter().all(|results| results.sweep.is_some()) {
        finding.note = Some("the sweeps had different inputs, so only the sample counts".into());
    }

    let has_no_error = first.is_baseline() && definition.is_some_and(is_exact);
    if is_identical && (!detail.plots || has_no_error) {
        return finding;
    }
    let tally = definition
        .ok_or("this imf does not have the function")
        .and_then(|definition| tally(definition, sides, &results, is_identical, detail));
    finding.note = match tally.map(|tally| tally.finish(&mut finding)) {
        _ if is_identical => finding.note.take(),
        Err(why) => Some(format!("the digests differ, but no input can be shown: {why}")),
        Ok(seen) => unseen(&finding, &seen, sides, &results),
    };
    finding
}

/// Sides that passed the suite gave what it requires, and so the same.
fn by_verdicts(mut finding: Finding) -> Finding {
    let ran = |pair: &[usize; 2]| pair.iter().all(|&side| finding.sides[side].skipped.is_none());
    let failed = |pair: &[usize; 2]| pair.iter().any(|&it| !finding.sides[it].failures.is_empty());
    let compared = Vec::from_iter(pairs(finding.sides.len()).filter(ran));
    finding.differing_pairs = compared.iter().copied().filter(failed).collect();
    if !compared.is_empty() {
        let has_passed = finding.differing_pairs.is_empty();
        finding.state = if has_passed { State::Identical } else { State::Differs };
    }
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
    if sides.iter().any(|side| side.inputs == Inputs::File) {
        return Err("give the recorded inputs with --file");
    }
    // Such sides only lend their names to a plot of the frozen function, so a few calls will do.
    let is_frozen = is_identical
        && results.iter().flatten().all(|results| results.stored.is_none())
        && sides.iter().all(|side| side.numerics_version == frozen::VERSION);
    let few = is_frozen.then(|| restore::as_frozen(definition, results, AGREED_ROWS)).flatten();
    let restored = few.map_or_else(|| restore::restore(definition, results), Ok)?;
    let mut tally = Tally::new(definition, sides, detail);
    count(definition, restored, &mut tally).map_err(|_| "the evaluator stopped")?;
    Ok(tally)
}

fn count(
    definition: &'static Definition,
    Restored { inputs, mut baseline, results, leading, covered }: Restored,
    tally: &mut Tally,
) -> Result<(), Error> {
    let mut are_right = false;
    // A function may have become correctly rounded since it was recorded.
    if is_right_itself(definition) {
        let right = with_one_nan(definition, imf_conformance::baseline(definition, &inputs)?);
        are_right = right == baseline;
        baseline = right;
    }
    for (rows, is_leading) in [(0..leading, true), (leading..inputs.rows, false)] {
        let part = |batch: &Batch| batch.part(rows.clone());
        let results = Vec::from_iter(results.iter().map(|side| side.as_ref().map(part)));
        let (inputs, baseline) = (&part(&inputs), &part(&baseline));
        let rows = Rows { inputs, baseline, results: &results, lines: &[] };
        if is_leading {
            tally.add(&rows)
        } else {
            tally.add_departures(&rows, covered, are_right)
        }?;
    }
    Ok(())
}
