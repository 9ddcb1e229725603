//! One device's share of `imf check`.

use std::io::{self, Write};

use imf_catalogue::Row;
use imf_compare::Journal;
use imf_compare::record::{Plan, Recording, Shard};
use imf_conformance::Digests;
use imf_worker::{Finished, Lost, Task};

use super::functions::{Ran, Run};
use crate::device::Wanted;
use crate::output::Output;
use crate::status::{Status, Stop};

/// The work that every device gets.
pub struct Job {
    /// The chosen functions, over all shards.
    pub rows: Vec<Row>,
    /// That of the values among them, which every device has.
    pub plan: Plan,
    pub task: Task,
    pub journal: Option<Journal<Finished>>,
}

/// What one device gives.
#[derive(Default)]
pub struct Yield {
    pub status: Status,
    /// Whether it was given something that it can run, or its record is needed all the same.
    pub has_results: bool,
    pub recording: Option<Recording>,
    pub digests: Digests,
}

impl Job {
    /// Runs on one device, and prints its report or the reason that it has none.
    pub fn run_on(&mut self, device: &Wanted, out: &mut Output) -> Result<Yield, Stop> {
        let worker = match device.start() {
            Ok(worker) => worker,
            Err(lost) => return Ok(Yield::without_results(device, &lost, out)?),
        };
        let (origin, Plan { inputs, shard, .. }) = (worker.origin.clone(), self.plan.clone());
        // The effects come last, so the values' shards are the same with them or without.
        let (mut rows, lack) = (self.rows.clone(), origin.side.lacks_effects());
        rows.retain(|row| lack.is_none() || row.value().is_some());
        let left_out = lack.filter(|_| rows.len() < self.rows.len());
        let left_out = left_out.map(|why| format!("warps, atomics and reductions: {why}"));
        if let (Some(why), []) = (&left_out, &rows[..]) {
            return Ok(Yield::without_results(device, &Lost::Unable(why.clone()), out)?);
        }
        let plan = Plan::of_names(rows.iter().map(|row| row.primary_name()), inputs, shard);
        let run = Run { device, task: self.task, journal: self.journal.as_mut() };
        let Ran { status, excuse, entries, digests } = run.run(worker, &shard.pick(rows), out)?;
        if let Some(why) = left_out.filter(|_| !origin.side.is_vendors()) {
            writeln!(out, "{}: skipped: {why}", device.label)?;
        }

        // `imf merge` needs every shard, even one with nothing that the device can run.
        let is_needed = self.task.records && shard != Shard::WHOLE;
        if let Some(why) = excuse.filter(|_| !is_needed) {
            return Ok(Yield::without_results(device, &Lost::Unable(why), out)?);
        }
        let recording = entries.map(|entries| Recording { origin, plan, entries });
        Ok(Yield { status, has_results: true, recording, digests })
    }
}

impl Yield {
    fn without_results(device: &Wanted, lost: &Lost, out: &mut Output) -> io::Result<Self> {
        match device.skipped(lost) {
            Some(line) => writeln!(out, "{line}").map(|()| Self::default()),
            None => out.flush().map(|()| Self { status: device.lost(lost), ..Self::default() }),
        }
    }
}
