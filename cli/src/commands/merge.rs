//! `imf merge`.

use std::io::Write;
use std::path::PathBuf;

use imf_compare::record::{Filed, Recording};

use crate::destination::Outputs;
use crate::output::{Output, note};
use crate::record_file::RecordFile;
use crate::records::{self, plain};
use crate::status::{Status, Stop};

/// Join the shards of `imf check --shard` into the record that one run would give
#[derive(clap::Args)]
pub struct Merge {
    /// The record of each shard, in any order
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// The record to write
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Replace FILE even if it is no record, or one of other devices
    #[arg(long)]
    force: bool,
}

impl Merge {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let paths = || self.shards.iter().map(PathBuf::as_path);
        let destination = RecordFile::new(&mut Outputs::new(paths(), self.force), &self.out)?;
        let filed = records::load(paths().enumerate())?;
        for (place, next) in filed.iter().enumerate() {
            let is_doubled = |it: &&Filed| it.recording.origin == next.recording.origin;
            if let Some(Filed { file, .. }) = filed[..place].iter().find(is_doubled) {
                let (other, side) = (&next.file, next.recording.origin.side);
                return Err(
                    format!("{side} is doubled: {file} and {other} each give all of it").into()
                );
            }
        }
        let recordings = Vec::from_iter(filed.into_iter().map(|filed| filed.recording));
        destination.save(&recordings)?;
        let mut status = Status::Success;
        for Recording { origin, entries, .. } in &recordings {
            let side = origin.side;
            writeln!(out, "{side}: {} functions recorded in {destination}", entries.len())?;
            // A vendor's entries tell where it parts from imf, which is no failure.
            for failure in entries.iter().flat_map(|it| &it.failures).filter(|_| !side.is_vendors())
            {
                writeln!(out, "  {}", plain(failure))?;
                status.raise(Status::Differs);
            }
        }
        let mut entries = recordings.iter().flat_map(|recording| &recording.entries);
        if status == Status::Success && !entries.any(records::has_run) {
            note("error: nothing ran in any shard");
            status = Status::Device;
        }
        Ok(status)
    }
}
