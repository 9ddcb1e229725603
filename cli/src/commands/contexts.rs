//! `imf contexts`.

use std::io::Write;

use super::Selection;
use crate::output::Output;
use crate::status::{Status, Stop};

/// Print the suite's calls in context as C++, to compile into a library for `imf check --library`
#[derive(clap::Args)]
pub struct Contexts {
    #[command(flatten)]
    selection: Selection,
}

impl Contexts {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let source = imf_conformance::contexts_source(&self.selection.definitions()?);
        out.write_all(source.as_bytes())?;
        Ok(Status::Success)
    }
}
