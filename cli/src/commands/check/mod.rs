//! `imf check`.

mod device_run;
mod digest_file;
mod functions;
mod report;

use std::io::Write;
use std::path::PathBuf;

use device_run::Job;
use digest_file::DigestFile;
use imf_catalogue::Row;
use imf_compare::Journal;
use imf_compare::record::{Inputs, Plan, Recording, Shard};
use imf_worker::{Finished, Task};

use super::Selection;
use crate::destination::Outputs;
use crate::device::{self, Choice, Patience};
use crate::output::{Output, join, note};
use crate::record_file::RecordFile;
use crate::status::{Status, Stop};

/// Run the conformance suite, and record results for `imf compare`
#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    selection: Selection,
    /// host, cuda[:N], opencl[:N], xe:bmg, xe:pvc, xe:dg2, gpu or all; several with commas. With --record, also DEVICE/vendor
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
    /// Let --record and --save-digests replace a file of another kind, or a record of other devices
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    patience: Patience,
}

impl Check {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        if let Some(side) = Choice::first_vendors(&self.on).filter(|_| self.record.is_none()) {
            let why = "the suite does not judge a vendor's library";
            return Err(
                format!("{why}; add --record FILE, or run `imf compare host {side}`").into()
            );
        }
        let outputs = &mut Outputs::new([], self.force);
        let digests = self.save_digests.as_ref().map(|path| DigestFile::new(outputs, path));
        let mut digests = digests.transpose()?;
        let record = self.record.as_ref().map(|path| RecordFile::new(outputs, path)).transpose()?;
        let mut job = self.job(outputs)?;
        let devices = device::wanted_for(&self.on, &self.library, self.patience)?;
        if let Some(record) = &record {
            record.admits(|| {
                devices.iter().filter_map(|it| Some(it.start().ok()?.origin)).collect()
            })?;
        }

        let (mut status, mut recordings, mut tried) = (Status::Success, Vec::new(), Vec::new());
        for device in devices {
            let found = job.run_on(&device, out)?;
            status.raise(found.status);
            if digests.as_mut().is_some_and(|file| !file.add(&found.digests)) {
                writeln!(out, "{}: FAILED: another device has other digests", device.label)?;
                status.raise(Status::Differs);
            }
            recordings.extend(found.recording);
            tried.push((device, found.has_results));
            out.flush()?;
        }
        status.raise(device::require_results(tried, "checked"));

        match digests {
            Some(file) if status == Status::Success => {
                file.save()?;
                writeln!(out, "digests saved in {file}")?;
            }
            Some(file) => writeln!(out, "{file} is left as it was")?,
            None => {}
        }
        if let Some(file) = record {
            status.raise(save(&file, &recordings, out)?);
        }
        match job.journal.filter(|journal| journal.length() > 0) {
            Some(journal) if status <= Status::Differs => journal.remove(),
            Some(kept) => writeln!(out, "the same command resumes from {}", kept.path().display())?,
            None => {}
        }
        Ok(status)
    }

    fn job(&self, outputs: &mut Outputs) -> Result<Job, Stop> {
        // Only values have digests, other libraries and results to record.
        let is_for_values =
            self.save_digests.is_some() || !self.library.is_empty() || self.no_suite;
        let rows = match is_for_values {
            true => self.selection.definitions()?.into_iter().map(Row::Value).collect(),
            false => self.selection.rows()?,
        };
        let inputs = if self.exhaustive { Inputs::Exhaustive } else { Inputs::Sample };
        let plan = Plan::new(&Row::split(&rows).0, inputs, self.shard.unwrap_or(Shard::WHOLE));
        let task = Task {
            checks: !self.no_suite,
            records: self.record.is_some(),
            exhaustive: self.exhaustive,
            saving: self.save_digests.is_some(),
        };
        let resumable = self.record.as_deref().filter(|_| self.exhaustive);
        let open = |record| {
            outputs.claim(&Journal::<Finished>::path_for(record))?;
            Journal::open(record, &plan, task)
        };
        let journal = resumable.map(open).transpose()?;
        Ok(Job { rows, plan, task, journal })
    }
}

fn save(file: &RecordFile, recordings: &[Recording], out: &mut Output) -> Result<Status, Stop> {
    let sides = join(recordings.iter().map(|recording| recording.origin.side), ", ");
    let saved = (!recordings.is_empty()).then(|| file.save(recordings)).transpose();
    match saved {
        Ok(Some(())) => writeln!(out, "recorded {sides} in {file}")?,
        _ => writeln!(out, "{file} is left as it was")?,
    }
    out.flush()?;
    Ok(saved
        .inspect_err(|why| note(format_args!("error: {why}")))
        .map_or(Status::Usage, |_| Status::Success))
}
