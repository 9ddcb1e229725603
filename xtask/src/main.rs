//! `cargo xtask`: regenerates the generated files, and proves the accuracy.
//!
//! The exit status is 1 if a file is stale or a result is wrong, and 2 if the task could not be done.

mod corrections;
mod errors;
mod fit;
mod prove;
mod reference;
mod regenerate;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// CUDA C++ with an f64 function for each of imf's stems, to screen f32 results on a GPU.
const CUDA_REFERENCE: &str = include_str!("reference.cuh");

/// Regenerate imf's generated files, and prove its accuracy
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Arguments {
    #[command(subcommand)]
    task: Task,
    /// The checkout whose files are regenerated
    #[arg(long, value_name = "FOLDER", default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/.."))]
    root: PathBuf,
}

#[derive(Subcommand)]
enum Task {
    Regenerate(regenerate::Regenerate),
    Fit(fit::Fit),
    Errors(errors::Errors),
    #[command(subcommand)]
    Prove(prove::Prove),
}

fn main() -> ExitCode {
    let Arguments { task, root } = Arguments::parse();
    let all_is_well = match task {
        Task::Regenerate(task) => task.run(&root),
        Task::Fit(task) => task.run(&root).map(|()| true),
        Task::Errors(task) => errors::measure(task),
        Task::Prove(task) => task.run(),
    };
    match all_is_well {
        Ok(all_is_well) => ExitCode::from(u8::from(!all_is_well)),
        Err(error) => {
            eprintln!("xtask: {error}");
            ExitCode::from(2)
        }
    }
}
