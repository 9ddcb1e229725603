//! `imf contexts`.

use std::io::Write;

use imf_compare::record::Shard;

use super::Selection;
use crate::output::Output;
use crate::status::{Status, Stop};

/// Print the suite's calls in context as C++, to compile into a library for `imf check --library`
#[derive(clap::Args)]
pub struct Contexts {
    #[command(flatten)]
    selection: Selection,
    /// Print only those of part K of N of the functions, as `imf check --shard` deals them
    #[arg(long, value_name = "K/N", default_value_t = Shard::WHOLE, hide_default_value = true)]
    shard: Shard,
}

impl Contexts {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let all = self.selection.definitions()?;
        let source = imf_conformance::contexts_source(&self.shard.pick(all.clone()), &all);
        out.write_all(source.as_bytes())?;
        Ok(Status::Success)
    }
}
