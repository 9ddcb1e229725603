//! Intel's CPU runtime, behind a loader that plants a fault.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::{Ran, command, shared_library};

const LOADER: &str = "libOpenCL.so.1";

pub struct Faulty {
    folder: TempDir,
    runtime: PathBuf,
}

impl Faulty {
    pub fn new() -> Self {
        let drivers = env::var_os("OCL_ICD_FILENAMES").unwrap_or_default();
        let runtime = env::split_paths(&drivers).find(|it| it.ends_with("libintelocl.so"));
        let runtime = runtime.expect("Intel's OpenCL runtime, as scripts/with-tools names it");
        let words = include_str!("../../../../runtime/src/opencl/loader.rs")
            .split(|letter: char| !letter.is_ascii_alphanumeric());
        let is_entry = |word: &&str| word.starts_with("cl") && word.contains(char::is_uppercase);
        let names = BTreeSet::from_iter(words.filter(is_entry));
        let entries = String::from_iter(names.iter().map(|name| format!("FORWARD({name})\n")));
        let (folder, source) = (TempDir::new().unwrap(), include_str!("faulty_loader.c"));
        shared_library(&folder, LOADER, &format!("{source}{entries}"), &["-ldl"]);
        Self { folder, runtime }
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
