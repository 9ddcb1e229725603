//! A scratch folder in which a test builds as a user does.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::tools::{require, run, tool};

/// A path in the checkout, which `IMF_REPOSITORY` names for a test that was built elsewhere.
pub fn repository(path: &str) -> PathBuf {
    let built_in = || Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    env::var_os("IMF_REPOSITORY").map_or_else(built_in, PathBuf::from).join(path)
}

/// A folder in which commands run. It goes when this is dropped.
pub struct Project {
    folder: TempDir,
    dist: PathBuf,
    has_sycl: bool,
}

impl Project {
    /// An empty one, for a test that needs `tools`. With `icpx`, scripts get its runtime.
    pub fn new(tools: &[&str]) -> Self {
        tools.iter().copied().for_each(require);
        let folder = TempDir::new().unwrap();
        Self { dist: folder.path().join("dist"), folder, has_sycl: tools.contains(&"icpx") }
    }

    /// The same, with a library from outside it as `$DIST`.
    pub fn using(self, dist: &Path) -> Self {
        Self { dist: dist.into(), ..self }
    }

    /// The same, with these files in it.
    pub fn holding(self, files: &[(&str, &str)]) -> Self {
        files.iter().for_each(|(name, text)| self.write(name, text));
        self
    }

    /// Where a file of it is.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file, and the folders that lead to it.
    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// A program with arguments that are set apart by spaces.
    pub fn tool(&self, program: &str, arguments: &str) -> Command {
        let mut command = tool(program);
        command.current_dir(&self.folder).args(arguments.split_whitespace());
        command
    }

    /// The standard output of one that must succeed.
    pub fn run_tool(&self, program: &str, arguments: &str) -> String {
        run(&mut self.tool(program, arguments))
    }

    /// A script that stops at its first error, with `$DIST` and `$REPOSITORY` set.
    pub fn shell(&self, script: &str) -> Command {
        let launcher = if self.has_sycl { repository("scripts/with-sycl") } else { "env".into() };
        let mut command = Command::new(launcher);
        command.args(["sh", "-ec", script]).current_dir(&self.folder);
        command.env("DIST", &self.dist).env("REPOSITORY", repository(""));
        command
    }

    /// The standard output of one that must succeed.
    pub fn run(&self, script: &str) -> String {
        run(&mut self.shell(script))
    }

    /// All that one prints that must fail.
    pub fn failure(&self, script: &str) -> String {
        let output = self.shell(script).output().unwrap();
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(!output.status.success(), "{script} succeeded:\n{printed}");
        printed
    }
}
