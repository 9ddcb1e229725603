//! `imf merge`.

use std::io::Write;
use std::path::PathBuf;

use imf_conformance::record::Filed;

use crate::destination::Destination;
use crate::output::Output;
use crate::records;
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
}

impl Merge {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let paths = || self.shards.iter().map(PathBuf::as_path);
        let destination = Destination::new(&self.out)?.apart_from(paths())?;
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
        destination.replace_by_record(&recordings)?;
        for recording in recordings {
            let (side, count) = (recording.origin.side, recording.entries.len());
            writeln!(out, "{side}: {count} functions recorded in {destination}")?;
        }
        Ok(Status::Success)
    }
}
