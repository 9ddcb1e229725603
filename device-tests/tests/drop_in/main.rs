//! The drop-in headers: each redirected name reaches imf, and gives the evaluator's bits.

mod case;
mod cuda;
mod cuda_build;
mod example;
mod opencl;
mod options;
mod program;
mod reach;
mod sycl;
mod sycl_build;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use imf_gpu::catalogue::{Definition, Row, definitions, select};
use imf_host_tests::tools::{require, run};
use imf_package::{File, Options, files, with_essentials, write};
use tempfile::TempDir;

/// The library, less the large families that have no standard names.
static WHOLE: LazyLock<Vec<File>> = LazyLock::new(|| {
    let is_needed = |one: &&Definition| {
        !["cr_", "multimem", "nvvm_"].iter().any(|p| one.symbol.name.starts_with(p))
    };
    library(&Vec::from_iter(definitions().iter().filter(is_needed)))
});

fn library(definitions: &[&'static Definition]) -> Vec<File> {
    let rows = Vec::from_iter(definitions.iter().copied().map(Row::Value));
    files(&Row::split(&with_essentials(&rows)).0, &Options::default())
}

/// What `imf build PATTERN…` writes.
fn partial(patterns: &[&str]) -> Vec<File> {
    library(&select(patterns).unwrap())
}

fn bytes<'a>(library: &'a [File], path: &str) -> &'a [u8] {
    &library.iter().find(|file| file.path == Path::new(path)).expect(path).bytes
}

fn text<'a>(library: &'a [File], path: &str) -> &'a str {
    str::from_utf8(bytes(library, path)).unwrap()
}

/// The names that a header defines as macros for its own.
fn renamed(header: &str) -> impl Iterator<Item = &str> {
    let macros = header.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(' '));
    macros.filter(|(_, new)| new.starts_with("imf_drop_in_")).map(|(name, _)| name)
}

fn repository(path: &str) -> PathBuf {
    // A copy of this program can run on a machine that has a GPU and no Rust.
    let built_in = || Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    std::env::var_os("IMF_REPOSITORY").map_or_else(built_in, PathBuf::from).join(path)
}

/// A folder with a library in `dist`, and some sources.
struct Project(TempDir);

impl Project {
    fn new(compiler: &str, library: &[File], sources: &[(&str, &str)]) -> Self {
        require(compiler);
        let project = Self(TempDir::new().unwrap());
        write(&project.path("dist"), library).unwrap();
        sources.iter().for_each(|(name, text)| fs::write(project.path(name), text).unwrap());
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-ec", script]).current_dir(&self.0).env("REPOSITORY", repository(""));
        command
    }

    fn run(&self, script: &str) -> String {
        run(&mut self.shell(script))
    }

    /// Runs a command with DPC++ and its runtime.
    fn sycl(&self, command: &str) -> String {
        self.run(&format!("\"$REPOSITORY\"/scripts/with-sycl {command}"))
    }

    /// What a script that must fail prints.
    fn failure(&self, script: &str) -> String {
        self.run(&format!("! {script} 2>&1"))
    }
}
