//! One module a command.

pub mod bench;
pub mod build;
pub mod check;
pub mod compare;
pub mod contexts;
pub mod devices;
pub mod eval;
pub mod list;
pub mod merge;
pub mod show;
pub mod sync;

use imf_gpu::catalogue::{self, Definition};

use crate::status::Stop;

/// The functions that a command works on.
#[derive(clap::Args)]
struct Selection {
    /// A symbol, a family or a glob such as 'fadd_*' [default: every function]
    #[arg(value_name = "PATTERN")]
    patterns: Vec<String>,
}

impl Selection {
    /// The math functions, for a command that has no use for the others.
    fn definitions(&self) -> Result<Vec<&'static Definition>, Stop> {
        let is_sync_alone = |&pattern: &&String| {
            catalogue::select(&[pattern]).is_err() && !imf_sync::select(&[pattern]).is_empty()
        };
        match self.patterns.iter().find(is_sync_alone) {
            Some(pattern) => Err(format!("`{pattern}` {}", imf_sync::HAS_NO_VALUE).into()),
            None => Ok(catalogue::select(&self.patterns)?),
        }
    }
}
