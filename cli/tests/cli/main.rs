//! The real program, on `host`. No machine has a device numbered 99.

mod arrays;
mod audit;
mod build_folder;
mod check;
mod compare;
mod diff;
mod drivers;
mod eval;
mod files;
mod library;
mod old_records;
mod outputs;
mod own_library;
mod page;
mod program;
mod records;
mod report;
mod run;
mod sync;

use std::io::{Seek, Write};
use std::process::{Command, Output};

/// The program, with the words of `line` as its arguments.
fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_imf"));
    command.args(line.split_whitespace());
    command
}

fn imf(line: &str) -> Ran {
    Ran::of(&mut command(line))
}

fn imf_in(folder: impl AsRef<std::path::Path>, line: &str) -> Ran {
    Ran::of(command(line).current_dir(folder))
}

fn imf_with_input(line: &str, input: &str) -> Ran {
    Ran::of(command(line).stdin(file_of(input)))
}

fn file_of(text: &str) -> std::fs::File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text.as_bytes()).and_then(|()| file.rewind()).unwrap();
    file
}

/// Builds `source` as the shared library `name` in `folder`.
fn shared_library(folder: impl AsRef<std::path::Path>, name: &str, source: &str, flags: &[&str]) {
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-o", name, "-x", "c", "-", "-x", "none"]).args(flags);
    Ran::of(cc.current_dir(folder).stdin(file_of(source))).exits(0);
}

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), stdout, stderr }
    }
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    #[track_caller]
    fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in the output of {self:#?}");
        self
    }

    #[track_caller]
    fn warns(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in the errors of {self:#?}");
        self
    }

    #[track_caller]
    fn never_prints(self, text: &str) -> Self {
        assert!(!self.stdout.contains(text), "{text:?} is in the output of {self:#?}");
        self
    }

    /// Status 2, with the cause and no output.
    #[track_caller]
    fn refuses(self, cause: &str) {
        assert_eq!(self.exits(2).warns(cause).stdout, "");
    }

    #[track_caller]
    fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
