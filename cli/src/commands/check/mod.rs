//! `imf check`.

mod device_run;
mod digest_file;
mod journal;
mod report;

use std::io::Write;
use std::path::PathBuf;

use device_run::{Job, Yield};
use digest_file::DigestFile;
use imf_conformance::record::{Inputs, Plan, Recording, Shard};
use imf_gpu::catalogue::Definition;
use journal::Journal;

use super::{Selection, sync};
use crate::destination::Destination;
use crate::device::{self, Choice};
use crate::output::{Output, join};
use crate::status::{Status, Stop};
use crate::worker::Task;

/// Run the conformance suite, and record results for `imf compare`
#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    selection: Selection,
    /// host, cuda[:N], opencl[:N] or all; several with commas. With --record, also DEVICE/vendor
    #[arg(long, value_name = "DEVICE", value_delimiter = ',', default_value = "all")]
    on: Vec<Choice>,
    /// Try every input of a function of at most 32 input bits, and 2^32 inputs of the others
    #[arg(long)]
    exhaustive: bool,
    /// Run only part K of N of the functions, K from 1; `imf merge` joins the parts' records
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Write the results to FILE. With --exhaustive, the same command resumes an interrupted run
    #[arg(long, value_name = "FILE", conflicts_with = "library")]
    record: Option<PathBuf>,
    /// Only record, which is quicker: run each device's first form, and judge nothing
    #[arg(long, requires = "record", conflicts_with = "save_digests")]
    no_suite: bool,
    /// Ignore the committed digests and, if nothing fails, merge the measured ones into FILE
    #[arg(long, value_name = "FILE")]
    save_digests: Option<PathBuf>,
    /// Check FILE (.ptx, .spv, .cl or .so), built from a shipped form, instead of imf's own; repeatable
    #[arg(long, value_name = "FILE", conflicts_with = "save_digests")]
    library: Vec<PathBuf>,
}

impl Check {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        // Records, digests, shards and libraries are those of the math.
        let files = [&self.record, &self.save_digests].into_iter().flatten().chain(&self.library);
        if files.count() > 0 || self.shard.is_some() || Choice::first_vendors(&self.on).is_some() {
            return self.run_math(self.selection.definitions()?, out);
        }
        let sync::Chosen { math, sync } = self.selection.of_both_catalogues()?;
        let has_math = !math.is_empty();
        let mut status = if has_math { self.run_math(math, out)? } else { Status::Success };
        if !sync.is_empty() {
            status.raise(sync::check::run(&device::wanted(&self.on), &sync, has_math, out)?);
        }
        Ok(status)
    }

    fn run_math(&self, chosen: Vec<&'static Definition>, out: &mut Output) -> Result<Status, Stop> {
        if let Some(side) = Choice::first_vendors(&self.on).filter(|_| self.record.is_none()) {
            let why = "the suite does not judge a vendor's library";
            return Err(
                format!("{why}; add --record FILE, or run `imf compare host {side}`").into()
            );
        }
        let mut digests = self.save_digests.as_deref().map(DigestFile::new).transpose()?;
        let record = self.record.as_deref().map(Destination::new).transpose()?;
        let (plan, mut job) = self.plan(chosen)?;

        let (mut status, mut recordings, mut is_whole) = (Status::Success, Vec::new(), true);
        for device in device::wanted_for(&self.on, &self.library)? {
            let journalled = job.journal.as_ref().map(Journal::length);
            match job.run_on(&device, out)? {
                Ok(Yield { origin, report, entries }) => {
                    if report.as_ref().is_some_and(|report| !report.passed()) {
                        status.raise(Status::Differs);
                    }
                    if let (Some(file), Some(report)) = (&mut digests, &report)
                        && !file.add(&report.digests)
                    {
                        writeln!(
                            out,
                            "{}: FAILED: another device has other digests",
                            device.label
                        )?;
                        status.raise(Status::Differs);
                    }
                    recordings.push(Recording { origin, plan: plan.clone(), entries });
                }
                Err(why) if device.by_name => {
                    out.flush()?;
                    status.raise(device.lost(why));
                    is_whole = false;
                }
                Err(why) => {
                    writeln!(out, "{}", device.skipped(why))?;
                    is_whole &= journalled == job.journal.as_ref().map(Journal::length);
                }
            }
            out.flush()?;
        }
        match digests {
            Some(file) if status == Status::Success => {
                file.save()?;
                writeln!(out, "digests saved in {file}")?;
            }
            Some(file) => writeln!(out, "{file} is left as it was")?,
            None => {}
        }
        match record {
            Some(file) if recordings.is_empty() => writeln!(out, "{file} is left as it was")?,
            Some(file) => {
                file.replace_by_record(&recordings)?;
                let sides = recordings.iter().map(|recording| recording.origin.side);
                writeln!(out, "recorded {} in {file}", join(sides, ", "))?;
            }
            None => {}
        }
        match job.journal.filter(|journal| journal.length() > 0) {
            Some(journal) if is_whole => journal.remove(),
            Some(kept) => writeln!(out, "the same command resumes from {}", kept.path().display())?,
            None => {}
        }
        Ok(status)
    }

    fn plan(&self, chosen: Vec<&'static Definition>) -> Result<(Plan, Job), Stop> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let inputs = if self.exhaustive { Inputs::Exhaustive } else { Inputs::Sample };
        let plan = Plan::new(&chosen, inputs, shard);
        let task = Task {
            checks: !self.no_suite,
            records: self.record.is_some(),
            exhaustive: self.exhaustive,
            saving: self.save_digests.is_some(),
        };
        let resumable = self.record.as_deref().filter(|_| self.exhaustive);
        let journal = resumable.map(|record| Journal::open(record, &plan, task)).transpose()?;
        let is_shard = shard != Shard::WHOLE;
        Ok((plan, Job { definitions: shard.pick(chosen), task, is_shard, journal }))
    }
}
