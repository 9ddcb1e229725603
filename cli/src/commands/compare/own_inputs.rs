//! A comparison on the inputs of `--file`.

use std::path::Path;

use imf_cases::{Case, Source};
use imf_compare::record::{Inputs, Plan, Recording, Shard};
use imf_compare::{Calls, Detail, Finding, OwnInputs, Reply};

use super::Filter;
use super::sides::Sides;
use crate::output::{join, note};
use crate::progress::Occasional;
use crate::record_file::RecordFile;
use crate::records;
use crate::status::{Status, Stop};

pub fn open(path: &Path, only: &[String]) -> Result<Source, Stop> {
    let symbol = if let [symbol] = only { Some(symbol.as_str()) } else { None };
    Ok(Source::open(path, symbol)?)
}

pub fn compare(
    mut source: Source,
    sides: &mut Sides,
    filter: &Filter,
    detail: Detail,
    record: Option<&RecordFile>,
) -> Result<Vec<Finding>, Stop> {
    let described = sides.described();
    let is_live = Vec::from_iter(sides.members.iter().map(|member| member.live.is_some()));
    let entries =
        Vec::from_iter(sides.members.iter_mut().map(|it| std::mem::take(&mut it.entries)));
    let records = entries.iter().zip(&is_live).map(|(it, is_live)| (!is_live).then_some(&it[..]));
    let mut own = OwnInputs::new(&described, &Vec::from_iter(records), detail, record.is_some());

    let (progress, mut left_out, mut has_expected) = (Occasional::new(), 0, false);
    loop {
        let mut cases = source.batch()?;
        source.notes().into_iter().for_each(note);
        let Some(&Case { line, .. }) = cases.last() else { break };
        has_expected |= cases.iter().any(|case| !case.expected.is_empty());
        let mut calls = Calls::gather(&std::mem::take(&mut cases));
        calls.retain(|calls| {
            let is_taken = filter.takes(calls.definition);
            left_out += if is_taken { 0 } else { calls.inputs.rows };
            is_taken
        });
        let replies =
            (0..is_live.len()).map(|side| is_live[side].then(|| ask(sides, side, &calls)));
        let mut replies = Vec::from_iter(replies.map(|it| it.unwrap_or_default().into_iter()));
        for calls in &calls {
            own.add(calls, replies.iter_mut().map(Iterator::next).collect())?;
        }
        progress.note(format_args!("compare: at line {line}"));
    }
    match (own.definitions().is_empty(), left_out) {
        (true, 0) => return Err("the file holds no cases".into()),
        (true, _) => return Err("the file holds no case of the chosen functions".into()),
        (_, 0) => {}
        _ => note(format_args!("note: {left_out} rows are of functions that were not chosen")),
    }
    if has_expected {
        note("note: the file's expected results are not compared; `imf eval --file` checks them");
    }
    if let Some(destination) = record {
        save(&mut own, sides, destination);
    }
    Ok(own.finish())
}

/// A device's reply to each of `calls`. Once it is lost, every reply says so.
fn ask(sides: &mut Sides, side: usize, calls: &[Calls]) -> Vec<Reply> {
    if let Some((device, mut worker)) = sides.members[side].live.take() {
        match worker.evaluate(calls) {
            Ok(replies) => {
                sides.members[side].live = Some((device, worker));
                return replies;
            }
            Err(why) => sides.lose(&device, why),
        }
    }
    vec![Err("the device was lost".into()); calls.len()]
}

fn save(own: &mut OwnInputs, sides: &mut Sides, destination: &RecordFile) {
    let (plan, mut recordings) =
        (Plan::new(&own.definitions(), Inputs::File, Shard::WHOLE), vec![]);
    for (side, member) in sides.members.iter().enumerate().filter(|it| it.1.live.is_some()) {
        let (origin, plan) = (member.side.origin.clone(), plan.clone());
        recordings.push(Recording { origin, plan, entries: own.take_entries(side) });
    }
    let mut entries = recordings.iter().flat_map(|recording| &recording.entries);
    if !entries.any(records::has_run) {
        note(format_args!("error: no device gave a result, so {destination} is left as it was"));
        sides.status.raise(Status::Device);
    } else if let Err(why) = destination.save(&recordings) {
        note(format_args!("error: {why}"));
        sides.status.raise(Status::Usage);
    } else {
        let names = recordings.iter().map(|recording| recording.origin.side);
        note(format_args!("recorded {} in {destination}", join(names, ", ")));
    }
}
