//! External programs that some tests need.

use std::env;
use std::process::Command;

/// Panics unless the program `name` is on `PATH`. Where it is not, `#[needs]` ignores the test.
#[track_caller]
pub fn require(name: &str) {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_found = env::split_paths(&path).any(|folder| folder.join(name).is_file());
    assert!(is_found, "{name} is not installed");
}

/// The program `name` from `PATH`; see [`require`].
#[track_caller]
pub fn tool(name: &str) -> Command {
    require(name);
    Command::new(name)
}

/// Runs `command` and gives its standard output.
///
/// # Panics
///
/// With all its output, if it fails.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    stdout.into_owned()
}
