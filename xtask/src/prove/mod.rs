//! Proofs of correct rounding, by trying every input on an NVIDIA GPU.

mod narrow_pairs;
mod rounding;

use std::path::PathBuf;

use crate::Failure;

/// Prove correct rounding on all inputs; it needs an NVIDIA GPU and NVRTC
#[derive(clap::Subcommand)]
pub enum Prove {
    /// The cr_ functions
    Rounding {
        /// Symbols, families or globs [default: all]
        patterns: Vec<String>,
        /// Write the inputs nearest to midpoints to this case file
        #[arg(long, value_name = "FILE")]
        hardest: Option<PathBuf>,
    },
    /// The 16-bit pow, pown and atan2
    NarrowPairs,
}

impl Prove {
    /// Tells whether the proof holds.
    pub fn run(self) -> Result<bool, Failure> {
        match self {
            Self::Rounding { patterns, hardest } => rounding::prove(&patterns, hardest.as_deref()),
            Self::NarrowPairs => narrow_pairs::prove(),
        }
    }
}
