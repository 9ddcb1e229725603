//! `imf run`.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Command};

use super::env::Choices;
use crate::output::note;
use crate::status::{Status, Stop};

const REBUILD: &str =
    "Rebuild all of it under imf run, as with `make -B` or `cmake --build . --clean-first`.";

/// Run a build or a program so that all under it gets imf's math and IEEE arithmetic
#[derive(clap::Args)]
#[command(after_help = "\
Exit status: the command's; 126 if it cannot be started; 127 if it is not found;
2 if the settings cannot be made.")]
pub struct Run {
    #[command(flatten)]
    choices: Choices,
    /// The command and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Run {
    /// Becomes the command, so that its status, signals and streams are the caller's.
    pub fn run(self) -> Result<Status, Stop> {
        let settings = self.choices.prepare()?;
        for stale in imf_run::stale(&self.command, self.choices.options()) {
            note(format_args!("imf: warning: {stale}. {REBUILD}"));
        }
        let (program, arguments) = (&self.command[0], &self.command[1..]);
        let failure = Command::new(program).args(arguments).envs(settings.variables()).exec();
        note(format_args!("error: cannot run {}: {failure}", program.display()));
        process::exit(if failure.kind() == ErrorKind::NotFound { 127 } else { 126 })
    }
}

/// Does a compiler's or linker's work, for a script of the cache. The words are that script and its
/// arguments, which are none of imf's to parse.
pub fn stand_in(script: &Path, arguments: &[OsString]) -> u8 {
    imf_run::stand_in(script, arguments).unwrap_or_else(|error| {
        note(format_args!("imf: error: {error}"));
        1
    })
}
