//! CUDA, SYCL and OpenCL programs, built against a fresh `dist` as a user builds them.
//!
//! No test here loads a driver into this process, whose environment the programs inherit.

mod cuda_examples;
mod directed;
mod interval_example;
mod opencl_example;
mod sycl_calls;
mod sycl_catalogue;
mod sycl_example;
mod sycl_intel_gpu;
mod sycl_linking;

use std::path::{Path, PathBuf};
use std::process::Output;
use std::sync::LazyLock;

use imf_catalogue::definitions;
use imf_host_tests::Project;
use imf_package::{Options, files, write};

fn dist() -> &'static Path {
    static DIST: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("programs-dist");
        write(&folder, &files(&Vec::from_iter(definitions()), &Options::default())).unwrap();
        folder
    });
    &DIST
}

/// A folder whose scripts have the whole library as `$DIST`.
fn workshop(tools: &[&str]) -> Project {
    Project::new(tools).using(dist())
}

/// What an example prints.
fn example(compiler: &str, invocation: &str) -> String {
    workshop(&[compiler]).run(&format!("\"$REPOSITORY\"/examples/{invocation}"))
}

fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

/// Runs an OpenCL example with each form of the library that `platform` takes.
fn opencl_example_prints(invocation: &str, platform: &str, expected: &str) {
    for library in ["src/imf.cl"].into_iter().chain((platform != "NVIDIA").then_some("lib/imf.spv"))
    {
        assert_eq!(
            example("cc", &format!("{invocation} {library} {platform}")),
            expected,
            "{library}"
        );
    }
}
