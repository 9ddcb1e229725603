//! Proofs of correct rounding, by trying inputs on an NVIDIA GPU.

mod bounds;
mod narrow_pairs;
mod rounding;

use std::path::PathBuf;

use crate::Failure;

/// Prove correct rounding, or test its bounds; it needs an NVIDIA GPU and NVRTC
#[derive(clap::Subcommand)]
pub enum Prove {
    /// The cr_ functions of one f32
    Rounding {
        /// Symbols, families or globs [default: all]
        patterns: Vec<String>,
        /// Write the inputs nearest to midpoints to this case file
        #[arg(long, value_name = "FILE")]
        hardest: Option<PathBuf>,
    },
    /// The error bounds of the other cr_ functions' first paths, on random inputs
    Bounds {
        /// Symbols, families or globs [default: all]
        patterns: Vec<String>,
        /// How many inputs each function gets
        #[arg(long, default_value_t = 1e10)]
        inputs: f64,
    },
    /// The 16-bit pow, pown and atan2
    NarrowPairs,
}

impl Prove {
    /// Tells whether the proof holds.
    pub fn run(self) -> Result<bool, Failure> {
        match self {
            Self::Rounding { patterns, hardest } => rounding::prove(&patterns, hardest.as_deref()),
            Self::Bounds { patterns, inputs } => bounds::prove(&patterns, inputs as u64),
            Self::NarrowPairs => narrow_pairs::prove(),
        }
    }
}
