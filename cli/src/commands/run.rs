//! `imf run`.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::os::unix::process::CommandExt;
use std::process::{self, Command};

use super::env::Choices;
use crate::output::note;
use crate::status::{Status, Stop};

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
        let (program, arguments) = (&self.command[0], &self.command[1..]);
        let failure = Command::new(program).args(arguments).envs(settings.variables()).exec();
        note(format_args!("error: cannot run {}: {failure}", program.display()));
        process::exit(if failure.kind() == ErrorKind::NotFound { 127 } else { 126 })
    }
}
