//! One device's share of `imf check`.

use std::collections::HashMap;
use std::io::Write;
use std::time::Instant;

use imf_conformance::record::{Content, Entry, Origin};
use imf_conformance::{Report, Verdict};
use imf_gpu::catalogue::Definition;

use super::journal::Journal;
use super::report;
use crate::device::Wanted;
use crate::output::Output;
use crate::status::Stop;
use crate::worker::{Finished, Task, Worker};

/// The work that every device gets.
pub struct Job {
    pub definitions: Vec<&'static Definition>,
    pub task: Task,
    /// A shard may well hold nothing that a device can run.
    pub is_shard: bool,
    pub journal: Option<Journal>,
}

/// What one device gives.
pub struct Yield {
    pub origin: Origin,
    /// None if nothing was checked.
    pub report: Option<Report>,
    pub entries: Vec<Entry>,
}

impl Job {
    /// Runs on one device and prints its report; or gives the reason that it has no results.
    pub fn run_on(
        &mut self,
        device: &Wanted,
        out: &mut Output,
    ) -> Result<Result<Yield, String>, Stop> {
        let (label, start) = (device.title(), Instant::now());
        let mut worker = match device.start() {
            Ok(worker) => worker,
            Err(why) => return Ok(Err(why)),
        };
        writeln!(out, "{label}: {}", worker.description)?;
        let found = match self.finish_all(&mut worker, out)? {
            Ok(finished) => gather(worker.origin, finished, self.task.exhaustive),
            Err(why) => return Ok(Err(why)),
        };

        let (has_run, verdict) = if let Some(report) = &found.report {
            let library = device.library.as_ref().map(ToString::to_string);
            let name = found.origin.side.device;
            report::print(report, name, self.task.exhaustive, library.as_deref(), out)?;
            let ran = report.outcomes.iter().any(|it| !matches!(it.verdict, Verdict::Skipped(_)));
            (ran || !report.passed(), if report.passed() { "passed" } else { "FAILED" })
        } else {
            let ran = found.entries.iter().filter(|it| matches!(it.content, Content::Ran(_)));
            let (ran, all) = (ran.count(), found.entries.len());
            writeln!(out, "  {}: {ran} ran, {} skipped", found.origin.library, all - ran)?;
            (ran > 0, "done")
        };
        let has_results = found.entries.iter().any(|it| matches!(it.content, Content::Ran(_)));
        if has_run {
            writeln!(out, "{label}: {verdict} in {:.1} s", start.elapsed().as_secs_f64())?;
        } else if self.is_shard || has_results {
            writeln!(out, "{label}: nothing was checked")?;
        } else {
            return Ok(Err("it can run none of these functions".into()));
        }
        Ok(Ok(found))
    }

    /// Every function, in order: from the journal, or else from the device.
    fn finish_all(
        &mut self,
        worker: &mut Worker,
        out: &mut Output,
    ) -> Result<Result<Vec<Finished>, String>, Stop> {
        let origin = worker.origin.clone();
        let earlier = self.journal.iter().flat_map(|journal| journal.finished_on(&origin));
        let mut finished: HashMap<String, Finished> =
            earlier.map(|function| (function.symbol.clone(), function.clone())).collect();
        let mut remaining = self.definitions.clone();
        remaining.retain(|definition| !finished.contains_key(&definition.symbol.primary_name()));
        if let Some(journal) = self.journal.as_ref().filter(|_| !finished.is_empty()) {
            let (all, path) = (self.definitions.len(), journal.path().display());
            writeln!(
                out,
                "  resuming: {} of {all} functions are in {path}",
                all - remaining.len()
            )?;
        }
        out.flush()?;

        let task = Task { checks: self.task.checks && !origin.side.is_vendors(), ..self.task };
        let ending = worker.run(&remaining, task, |function| {
            self.journal.iter_mut().try_for_each(|journal| journal.add(&origin, &function))?;
            finished.insert(function.symbol.clone(), function);
            Ok::<_, String>(())
        })?;
        let names = self.definitions.iter().map(|definition| definition.symbol.primary_name());
        Ok(ending.map(|()| names.filter_map(|name| finished.remove(&name)).collect()))
    }
}

fn gather(origin: Origin, finished: Vec<Finished>, exhaustive: bool) -> Yield {
    let (mut whole, mut entries) = (None::<Report>, Vec::new());
    for Finished { report, entry, .. } in finished {
        let failures = |report| report::failures(report, origin.side.device, exhaustive, None);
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
    Yield { origin, report: whole, entries }
}
