//! Runs functions on one device, past crashes and from where a journal ends.

use std::collections::HashMap;
use std::io::Write;
use std::time::Instant;

use imf_catalogue::Row;
use imf_compare::Journal;
use imf_compare::record::{Content, Entry, Origin};
use imf_conformance::{DeviceName, Digests, Report, Verdict};
use imf_worker::{Finished, Lost, Task, Worker};

use super::report;
use crate::device::Wanted;
use crate::output::Output;
use crate::progress;
use crate::status::{Status, Stop};

/// How often a run goes on after a function has crashed. Each time may cost a whole compile.
const MOST_CRASHES: usize = 16;

pub struct Run<'a> {
    pub device: &'a Wanted,
    pub task: Task,
    pub journal: Option<&'a mut Journal<Finished>>,
}

/// What a [`Run`] gives.
pub struct Ran {
    pub status: Status,
    /// Why nothing ran, if nothing did and the device has not failed.
    pub excuse: Option<String>,
    /// None unless every function has one.
    pub entries: Option<Vec<Entry>>,
    pub digests: Digests,
}

/// A failure of the device or library, and the function that it was running, if any.
struct Crash {
    symbol: Option<String>,
    lost: Lost,
}

impl Run<'_> {
    /// Prints the report.
    pub fn run(mut self, worker: Worker, rows: &[Row], out: &mut Output) -> Result<Ran, Stop> {
        let (label, start) = (self.device.title(), Instant::now());
        let Worker { origin, description, .. } = &worker;
        writeln!(out, "{label}: {description}")?;
        let origin = origin.clone();
        let (finished, crashes) = self.finish_all(worker, &origin, rows, out)?;
        let unfinished = rows.len() - finished.len();
        let (report, entries) = gather(origin.side.device, finished, self.task.exhaustive);

        let recorded = entries.iter().filter(|it| matches!(it.content, Content::Ran(_))).count();
        let (has_run, mut status) = if let Some(report) = &report {
            let library = self.device.library.as_ref().map(ToString::to_string);
            let name = origin.side.device;
            report::print(report, name, self.task.exhaustive, library.as_deref(), out)?;
            let ran = report.outcomes.iter().any(|it| !matches!(it.verdict, Verdict::Skipped(_)));
            (ran, if report.passed() { Status::Success } else { Status::Differs })
        } else {
            if !entries.is_empty() {
                let skipped = entries.len() - recorded;
                writeln!(out, "  {}: {recorded} ran, {skipped} skipped", origin.library)?;
            }
            (recorded > 0, Status::Success)
        };
        if !crashes.is_empty() {
            writeln!(out, "  not checked: {unfinished} of {} functions", rows.len())?;
            out.flush()?;
        }
        for Crash { symbol, lost } in &crashes {
            let place = symbol.as_ref().map(|symbol| format!("in {symbol}: ")).unwrap_or_default();
            status.raise(self.device.lost(&Lost::Failed(format!("{place}{lost}"))));
        }
        let seconds = start.elapsed().as_secs_f64();
        match status {
            Status::Success if !has_run => writeln!(out, "{label}: nothing was checked"),
            Status::Success if report.is_some() => {
                writeln!(out, "{label}: passed in {seconds:.1} s")
            }
            Status::Success => writeln!(out, "{label}: done in {seconds:.1} s"),
            _ => writeln!(out, "{label}: FAILED in {seconds:.1} s"),
        }?;
        let is_empty = status == Status::Success && !has_run && recorded == 0;
        Ok(Ran {
            status,
            excuse: is_empty.then(|| match rows {
                [] => "this shard holds none of these functions".into(),
                _ => "it can run none of these functions".into(),
            }),
            entries: completed(rows, entries),
            digests: report.map(|report| report.digests).unwrap_or_default(),
        })
    }

    /// The functions that were finished, in order: from the journal, or else from the device.
    fn finish_all(
        &mut self,
        worker: Worker,
        origin: &Origin,
        rows: &[Row],
        out: &mut Output,
    ) -> Result<(Vec<Finished>, Vec<Crash>), Stop> {
        let earlier = self.journal.iter().flat_map(|journal| journal.finished_on(origin));
        let mut finished: HashMap<String, Finished> =
            earlier.map(|function| (function.symbol.clone(), function.clone())).collect();
        let mut remaining = rows.to_vec();
        remaining.retain(|row| !finished.contains_key(&row.primary_name()));
        if let Some(journal) = self.journal.as_ref().filter(|_| !finished.is_empty()) {
            let (all, path) = (rows.len(), journal.path().display());
            let done = all - remaining.len();
            writeln!(out, "  resuming: {done} of {all} functions are in {path}")?;
        }
        out.flush()?;

        let task = Task { checks: self.task.checks && !origin.side.is_vendors(), ..self.task };
        let (mut worker, mut crashes) = (Some(worker), Vec::new());
        while let Some(running) = &mut worker {
            let ending = progress::with_bar(origin.side, |show| {
                running.run(&remaining, task, show, |function| {
                    self.journal
                        .iter_mut()
                        .try_for_each(|journal| journal.add(origin, &function))?;
                    finished.insert(function.symbol.clone(), function);
                    Ok::<_, String>(())
                })
            })?;
            let Err(lost) = ending else { break };
            remaining.retain(|it| !finished.contains_key(&it.primary_name()));
            let has_culprit = remaining.first().is_some_and(|it| it.name() == running.doing);
            let symbol = has_culprit.then(|| remaining.remove(0).primary_name());
            let goes_on =
                has_culprit && !matches!(lost, Lost::Hung(_)) && crashes.len() < MOST_CRASHES;
            crashes.push(Crash { symbol, lost });
            // A fault may have ruined the driver, so the rest get a new process.
            drop(worker);
            worker = goes_on.then(|| self.device.start().ok()).flatten();
        }
        let names = rows.iter().map(|row| row.primary_name());
        Ok((names.filter_map(|name| finished.remove(&name)).collect(), crashes))
    }
}

/// An entry for each of `rows`. An effect that the device did not finish is recorded as failed, so
/// that the values' results are kept; nothing can stand in for those.
fn completed(rows: &[Row], entries: Vec<Entry>) -> Option<Vec<Entry>> {
    let mut entries = entries.into_iter().peekable();
    let entry = |row: &Row| {
        let symbol = row.primary_name();
        entries.next_if(|entry| entry.symbol == symbol).or_else(|| {
            let failures = vec![format!("FAILED: {symbol}: the device failed")];
            row.effect().map(|_| Entry { symbol, content: Content::Checked {}, failures })
        })
    };
    rows.iter().map(entry).collect()
}

/// One report, if anything was checked, and the entries with their failures.
fn gather(
    device: DeviceName,
    finished: Vec<Finished>,
    exhaustive: bool,
) -> (Option<Report>, Vec<Entry>) {
    let (mut whole, mut entries) = (None::<Report>, Vec::new());
    for Finished { report, entry, .. } in finished {
        let failures = |report| report::failures(report, device, exhaustive, None);
        let failures = report.iter().flat_map(failures).map(|[what, how]| format!("{what}; {how}"));
        if let Some(mut entry) = entry {
            entry.failures.extend(failures);
            entries.push(entry);
        }
        match (&mut whole, report) {
            (Some(whole), Some(next)) => whole.append(next),
            (None, first) => whole = first,
            _ => {}
        }
    }
    (whole, entries)
}
