//! Intel's CPU runtime, behind a loader that plants a fault.

use std::collections::BTreeSet;
use std::env;
use std::io::{self, Write};
use std::path::PathBuf;

use tempfile::TempDir;

use crate::{Ran, command, shared_library};

const LOADER: &str = "libOpenCL.so.1";

pub struct Faulty {
    folder: TempDir,
    runtime: PathBuf,
}

impl Faulty {
    /// None, after saying so, outside `scripts/with-tools`.
    pub fn new() -> Option<Self> {
        let drivers = env::var_os("OCL_ICD_FILENAMES").unwrap_or_default();
        let Some(runtime) = env::split_paths(&drivers).find(|it| it.ends_with("libintelocl.so"))
        else {
            assert!(env::var("IMF_REQUIRE_TOOLS").as_deref() != Ok("1"), "no OpenCL runtime");
            io::stderr().write_all(b"skipped: Intel's OpenCL runtime is not installed\n").unwrap();
            return None;
        };
        let words = include_str!("../../../../runtime/src/opencl/loader.rs")
            .split(|letter: char| !letter.is_ascii_alphanumeric());
        let is_entry = |word: &&str| word.starts_with("cl") && word.contains(char::is_uppercase);
        let names = BTreeSet::from_iter(words.filter(is_entry));
        let entries = String::from_iter(names.iter().map(|name| format!("FORWARD({name})\n")));
        let (folder, source) = (TempDir::new().unwrap(), include_str!("faulty_loader.c"));
        shared_library(&folder, LOADER, &format!("{source}{entries}"), &["-ldl"]);
        Some(Self { folder, runtime })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs the program in its folder, with the runtime as the only GPU or OpenCL device.
    pub fn run(&self, fault: &str, line: &str) -> Ran {
        let tools = self.runtime.parent().unwrap();
        let mut command = command(line);
        command.env("LD_LIBRARY_PATH", env::join_paths([self.folder.path(), tools]).unwrap());
        command.env("OCL_ICD_FILENAMES", &self.runtime).env("OCL_ICD_VENDORS", self.path("none"));
        command.env("REAL", tools.join(LOADER)).env("FAULT", fault).env("CUDA_VISIBLE_DEVICES", "");
        Ran::of(command.current_dir(&self.folder))
    }
}
