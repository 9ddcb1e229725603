//! One module a command.

pub mod audit;
pub mod bench;
pub mod build;
pub mod check;
pub mod compare;
pub mod contexts;
pub mod devices;
pub mod diff;
pub mod env;
pub mod eval;
pub mod list;
pub mod merge;
mod rounding;
pub mod run;
pub mod show;

use imf_catalogue::{Definition, NameError, Row};

/// The functions that a command works on.
#[derive(clap::Args)]
struct Selection {
    /// A symbol, a family or a glob such as 'fadd_*' [default: every function]
    #[arg(value_name = "PATTERN")]
    patterns: Vec<String>,
}

impl Selection {
    fn rows(&self) -> Result<Vec<Row>, NameError> {
        imf_catalogue::select_rows(&self.patterns)
    }

    /// For a command that has no use for effects.
    fn definitions(&self) -> Result<Vec<&'static Definition>, NameError> {
        imf_catalogue::select(&self.patterns)
    }
}
