//! SYCL and OpenCL programs, built against a fresh `dist` as a user builds them.

mod directed;
mod interval_example;
mod opencl_example;
mod sycl_calls;
mod sycl_catalogue;
mod sycl_example;
mod sycl_intel_gpu;
mod sycl_linking;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use imf_gpu::catalogue::definitions;
use imf_host_tests::tools::require;
use imf_package::{Options, files, write};
use tempfile::TempDir;

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn dist() -> &'static Path {
    static DIST: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("programs-dist");
        write(&folder, &files(&Vec::from_iter(definitions()), &Options::default())).unwrap();
        folder
    });
    &DIST
}

/// A folder in which shell commands run, with `$DIST` and `$REPOSITORY` set.
struct Workshop {
    folder: TempDir,
    has_sycl: bool,
}

impl Workshop {
    /// With `icpx` comes its runtime.
    fn with(tools: &[&str]) -> Self {
        tools.iter().copied().for_each(require);
        Self { folder: TempDir::new().unwrap(), has_sycl: tools.contains(&"icpx") }
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    fn command(&self, script: &str) -> Command {
        let launcher = if self.has_sycl { repository("scripts/with-sycl") } else { "env".into() };
        let mut command = Command::new(launcher);
        command.args(["sh", "-ec", script]).current_dir(&self.folder);
        command.env("DIST", dist()).env("REPOSITORY", repository(""));
        command
    }

    fn run(&self, script: &str) -> String {
        imf_host_tests::tools::run(&mut self.command(script))
    }

    /// What a script that must fail prints.
    fn failure(&self, script: &str) -> String {
        let output = self.command(script).output().unwrap();
        assert!(!output.status.success(), "{script} succeeded:\n{}", printed(&output));
        printed(&output)
    }

    /// What an example prints.
    fn example(&self, invocation: &str) -> String {
        self.run(&format!("\"$REPOSITORY\"/examples/{invocation}"))
    }
}

fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

/// Runs an OpenCL example with each form of the library that `platform` takes.
fn opencl_example_prints(invocation: &str, platform: &str, expected: &str) {
    let shop = Workshop::with(&["cc"]);
    for library in ["src/imf.cl"].into_iter().chain((platform != "NVIDIA").then_some("lib/imf.spv"))
    {
        assert_eq!(
            shop.example(&format!("{invocation} {library} {platform}")),
            expected,
            "{library}"
        );
    }
}
