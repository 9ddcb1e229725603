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

use imf_device_tests::skipped;
use imf_gpu::catalogue::definitions;
use imf_host_tests::tools::tool;
use imf_package::{Options, files, write};
use tempfile::TempDir;

/// The exit status of an example that finds no device.
const NO_DEVICE: i32 = 3;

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
    /// `None`, reported as skipped, if one of `tools` is missing. With `icpx` comes its runtime.
    fn with(tools: &[&str]) -> Option<Self> {
        let new = || Self { folder: TempDir::new().unwrap(), has_sycl: tools.contains(&"icpx") };
        tools.iter().all(|name| tool(name).is_some()).then(new)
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

    /// Holds an example to `expected`. Whether it found its device; if not, it is skipped.
    fn example_prints(&self, invocation: &str, expected: &str) -> bool {
        let output = self.command(&format!("\"$REPOSITORY\"/examples/{invocation}")).output();
        let output = output.unwrap();
        if output.status.code() == Some(NO_DEVICE) {
            skipped(&format!("{invocation} is built but not run: {}", printed(&output).trim()));
            return false;
        }
        assert!(output.status.success(), "{invocation}: {}\n{}", output.status, printed(&output));
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{invocation}");
        true
    }
}

fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

/// Runs an OpenCL example with each form of the library, on each platform that takes it.
fn opencl_example_prints(invocation: &str, expected: &str) {
    let Some(shop) = Workshop::with(&["cc"]) else { return };
    let required = std::env::var("IMF_REQUIRE_TOOLS").is_ok_and(|value| value == "1");
    for (library, platform) in [
        ("lib/imf.spv", "Intel"),
        ("src/imf.cl", "Intel"),
        ("lib/imf.spv", "Portable"),
        ("src/imf.cl", "Portable"),
        ("src/imf.cl", "NVIDIA"),
    ] {
        let ran = shop.example_prints(&format!("{invocation} {library} {platform}"), expected);
        assert!(ran || !required || platform != "Intel", "Intel's OpenCL runtime is missing");
    }
}
