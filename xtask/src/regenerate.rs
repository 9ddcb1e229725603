//! The files that follow from the catalogue and the oracle alone.

use std::fs;
use std::path::Path;

use clap::ValueEnum;
use imf_package::File;

use crate::{Failure, corrections, reference};

/// Rewrite the generated files that are stale, the fits aside
#[derive(clap::Args)]
pub struct Regenerate {
    /// Only these [default: all]
    files: Vec<Generated>,
    /// Write nothing, and fail if one is stale
    #[arg(long)]
    check: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Generated {
    /// Where an f32 result, rounded again to 16 bits, is wrong
    Corrections,
    /// The reference page
    Reference,
}

impl Generated {
    fn fresh(self) -> Result<File, Failure> {
        let (path, text) = match self {
            Self::Corrections => {
                ("catalogue/src/kernels/narrow/corrections.rs", corrections::source()?)
            }
            Self::Reference => ("docs/reference.md", reference::page()),
        };
        Ok(File { path: path.into(), bytes: text.into() })
    }
}

impl Regenerate {
    /// Tells whether all the files are fresh afterwards.
    pub fn run(self, root: &Path) -> Result<bool, Failure> {
        let chosen = if self.files.is_empty() { Generated::value_variants() } else { &self.files };
        let mut stale = chosen.iter().map(|it| it.fresh()).collect::<Result<Vec<_>, _>>()?;
        stale.retain(|file| !fs::read(root.join(&file.path)).is_ok_and(|old| old == file.bytes));
        if self.check {
            for file in &stale {
                eprintln!("{} is stale: run `cargo xtask regenerate`", file.path.display());
            }
            return Ok(stale.is_empty());
        }
        imf_package::write(root, &stale)?;
        stale.iter().for_each(|file| println!("rewrote {}", file.path.display()));
        Ok(true)
    }
}
