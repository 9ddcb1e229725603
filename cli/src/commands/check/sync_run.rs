//! The warp operations, atomics and reductions on one device.

use std::io::{self, Write};
use std::time::Instant;

use imf_compare::record::{Content, Entry};
use imf_conformance::DeviceName;
use imf_sync::Definition;
use imf_sync_check::Verdict;

use super::device_run::Part;
use crate::device::Wanted;
use crate::output::{Output, group_by};
use crate::status::Status;
use crate::worker::{Lost, Worker};

const TITLE: &str = "warps, atomics and reductions";

/// The part of a device that takes no form of them. Unless it `follows_math`, the caller says so.
pub fn without_forms(device: &Wanted, follows_math: bool, out: &mut Output) -> io::Result<Part> {
    let why = match device.side.as_ref().map(|side| side.device) {
        Ok(DeviceName::Xe(_)) => {
            format!("{TITLE}: the interpreter has no lanes that work together")
        }
        Ok(DeviceName::Host) => format!("{TITLE}: the host has no warps, blocks or atomics"),
        _ => format!("{TITLE}: this device has no warps, blocks or atomics"),
    };
    if follows_math {
        writeln!(out, "{}: skipped: {why}", device.label)?;
    }
    Ok(Part { excuse: Some(why), entries: Some(Vec::new()), ..Part::default() })
}

/// Checks `definitions` in each of `forms`, and prints the report. A form that takes the device
/// down fails the functions that it had not reached, and the next one starts it again.
pub fn run(
    device: &Wanted,
    worker: &mut Option<Worker>,
    forms: &[String],
    definitions: &[&Definition],
    out: &mut Output,
) -> io::Result<Part> {
    if definitions.is_empty() {
        let excuse = Some("this shard holds none of these functions".into());
        return Ok(Part { excuse, entries: Some(Vec::new()), ..Part::default() });
    }
    let (label, start, mut status) = (&device.label, Instant::now(), Status::Success);
    writeln!(out, "{label}: {TITLE}")?;
    let mut by_form = Vec::new();
    for (place, form) in forms.iter().enumerate() {
        out.flush()?;
        let mut verdicts = Vec::new();
        let ending = worker.take().map_or_else(|| device.start(), Ok).and_then(|mut running| {
            running.check_sync(definitions, place, &mut verdicts)?;
            *worker = Some(running);
            Ok(())
        });
        if let Err(lost) = &ending {
            status.raise(device.lost(&Lost::Failed(format!("in {form}: {lost}"))));
            verdicts.resize(definitions.len(), Verdict::Failed("the device failed".into()));
        }
        let outcomes = definitions.iter().copied().zip(&verdicts).collect();
        write!(out, "{}", summary(form, label, outcomes))?;
        by_form.push((form, verdicts));
        if matches!(ending, Err(Lost::Hung(_))) {
            break;
        }
    }

    let all = || by_form.iter().flat_map(|(_, verdicts)| verdicts);
    if all().any(|verdict| matches!(verdict, Verdict::Failed(_))) {
        status.raise(Status::Differs);
    }
    let excuse = excuse(all()).map(|why| format!("it can run none of these functions: {why}"));
    let seconds = start.elapsed().as_secs_f64();
    match status {
        _ if excuse.is_some() => writeln!(out, "{label}: nothing was checked"),
        Status::Success => writeln!(out, "{label}: passed in {seconds:.1} s"),
        _ => writeln!(out, "{label}: FAILED in {seconds:.1} s"),
    }?;
    let entries = definitions.iter().enumerate().map(|(row, one)| {
        entry(one, label, &Vec::from_iter(by_form.iter().map(|(form, all)| (*form, &all[row]))))
    });
    Ok(Part { status, excuse, entries: Some(entries.collect()), ..Part::default() })
}

/// The first reason, if all are skips.
fn excuse<'a>(verdicts: impl Iterator<Item = &'a Verdict>) -> Option<&'a String> {
    let reason = |verdict: &'a Verdict| match verdict {
        Verdict::Skipped(why) => Some(why),
        _ => None,
    };
    verdicts.map(reason).collect::<Option<Vec<_>>>()?.first().copied()
}

/// One function in a record: a verdict, but no results.
fn entry(one: &Definition, device: &str, verdicts: &[(&String, &Verdict)]) -> Entry {
    let symbol = one.primary_name();
    let failure = |&(form, verdict): &(&String, &Verdict)| {
        let Verdict::Failed(what) = verdict else { return None };
        Some(format!("FAILED as {form}: {symbol}: {what}; imf check {symbol} --on {device}"))
    };
    let failures = verdicts.iter().filter_map(failure).collect();
    let skipped = excuse(verdicts.iter().map(|it| it.1)).cloned().map(Content::Skipped);
    Entry { symbol, content: skipped.unwrap_or(Content::Checked {}), failures }
}

fn summary(form: &str, device: &str, outcomes: Vec<(&Definition, &Verdict)>) -> String {
    let (mut counts, mut details) = ([0; 3], String::new());
    for (verdict, group) in group_by(outcomes, |outcome| outcome.1) {
        let (count, name) = (group.len(), group[0].0.primary_name());
        match verdict {
            Verdict::Passed => counts[0] += count,
            Verdict::Failed(what) => {
                counts[1] += count;
                let others =
                    if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
                details += &format!(
                    "    FAILED: {name}{others}: {what}\n      imf check {name} --on {device}\n"
                );
            }
            Verdict::Skipped(why) => {
                counts[2] += count;
                details += &format!("    {count} skipped: {why}\n");
            }
        }
    }
    let [passed, failed, skipped] = counts;
    format!("  {form}: {passed} passed, {failed} failed, {skipped} skipped\n{details}")
}
