//! Warp operations, atomics and reductions: on each device, under each compiler, and in programs.

mod compilers;
mod devices;
mod machine;
mod matrix;
mod programs;
mod sums;

use std::path::{Path, PathBuf};
use std::process::Output;
use std::sync::LazyLock;

use imf_catalogue::{Effect, Row, effects, select_rows};
use imf_host_tests::Project;
use imf_package::{Options, sync, write};

fn select(patterns: &[&str]) -> Vec<&'static Effect> {
    Row::split(&select_rows(patterns).unwrap()).1
}

/// Every `step`-th function, which is some of each family but the matrices.
fn sample(step: usize) -> Vec<&'static Effect> {
    effects().iter().filter(|one| one.symbol.tile.is_none()).step_by(step).collect()
}

fn dist() -> &'static Path {
    static DIST: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sync-dist");
        write(&folder, &sync::files(&sample(1), &Options::default())).unwrap();
        folder
    });
    &DIST
}

/// Runs a script in a fresh folder that holds `files`, with `$DIST` and `$REPOSITORY` set.
fn shell(tools: &[&str], files: &[(&str, &str)], script: &str) -> Output {
    Project::new(tools).using(dist()).holding(files).shell(script).output().unwrap()
}

/// The standard output of a script that must have succeeded.
#[track_caller]
fn printed(output: Output) -> String {
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{}\n{stdout}{stderr}", output.status);
    stdout.into_owned()
}
