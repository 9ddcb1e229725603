//! One device's share of `imf check`.

use std::io::{self, Write};

use imf_compare::Journal;
use imf_compare::record::{Entry, Plan, Recording, Shard};
use imf_conformance::Digests;
use imf_gpu::catalogue::Definition;

use super::{math_run, sync_run};
use crate::device::Wanted;
use crate::output::Output;
use crate::status::{Status, Stop};
use crate::worker::{Finished, Lost, Task};

/// The work that every device gets.
pub struct Job {
    /// The chosen functions of both catalogues, over all shards.
    pub math: Vec<&'static Definition>,
    pub sync: Vec<&'static imf_sync::Definition>,
    /// That of the math.
    pub plan: Plan,
    pub task: Task,
    pub journal: Option<Journal<Finished>>,
}

/// What one device gives for one catalogue.
#[derive(Default)]
pub struct Part {
    pub status: Status,
    /// Why nothing ran, if nothing did and the device has not failed.
    pub excuse: Option<String>,
    /// None unless every function has one.
    pub entries: Option<Vec<Entry>>,
    pub digests: Digests,
}

/// What one device gives in all.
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
        let (origin, mut plan, shard) = (worker.origin.clone(), self.plan.clone(), self.plan.shard);
        let forms = if origin.side.is_vendors() { Vec::new() } else { worker.sync_forms.clone() };
        let (mut worker, mut parts) = (Some(worker), Vec::new());
        if !self.math.is_empty() {
            let definitions = shard.pick(self.math.iter().copied());
            let run = math_run::Run { device, task: self.task, journal: self.journal.as_mut() };
            parts.push(run.run(&mut worker, &definitions, out)?);
        }
        let has_sync = !self.sync.is_empty() && !origin.side.is_vendors();
        if has_sync && forms.is_empty() {
            parts.push(sync_run::without_forms(device, !parts.is_empty(), out)?);
        } else if has_sync && worker.is_some() {
            // They are dealt after the math, whose shards are thus the same with them or without.
            let places = shard.pick(0..self.math.len() + self.sync.len()).into_iter();
            let share =
                places.filter_map(|place| Some(self.sync[place.checked_sub(self.math.len())?]));
            let math = self.math.iter().map(|it| it.symbol.primary_name());
            let names = math.chain(self.sync.iter().map(|it| it.primary_name()));
            plan = Plan::of_names(names, plan.inputs, shard);
            parts.push(sync_run::run(device, &mut worker, &forms, &Vec::from_iter(share), out)?);
        }

        // `imf merge` needs every shard, even one with nothing that the device can run.
        let is_needed = self.task.records && shard != Shard::WHOLE && plan.functions > 0;
        if !is_needed && parts.iter().all(|part| part.excuse.is_some()) {
            let why = parts.into_iter().find_map(|part| part.excuse);
            let why =
                why.unwrap_or_else(|| "a vendor's library has none of these functions".into());
            return Ok(Yield::without_results(device, &Lost::Unable(why), out)?);
        }
        let (mut found, mut entries) =
            (Yield { has_results: true, ..Yield::default() }, Vec::new());
        for part in parts {
            found.status.raise(part.status);
            found.digests.merge(&part.digests);
            entries.push(part.entries);
        }
        let entries = entries.into_iter().collect::<Option<Vec<_>>>();
        let recording =
            entries.map(|entries| Recording { origin, plan, entries: entries.concat() });
        Ok(Yield { recording, ..found })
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
