//! `imf env`.

use std::io::Write;

use imf_run::{Options, Settings};

use super::rounding::CorrectRounding;
use crate::output::{Output, note};
use crate::status::{Status, Stop};

/// Print the settings of `imf run` as `export` lines, for eval "$(imf env)"
#[derive(clap::Args)]
pub struct Env {
    #[command(flatten)]
    choices: Choices,
}

/// The options that `imf env` and `imf run` share.
#[derive(clap::Args)]
pub struct Choices {
    /// Leave __expf, native_exp and their kin to the hardware, where they differ between devices
    #[arg(long)]
    fast: bool,
    #[command(flatten)]
    rounding: CorrectRounding,
}

impl Choices {
    pub fn options(&self) -> Options {
        Options { fast: self.fast, correctly_rounded: self.rounding.coverage() }
    }

    /// Fills the cache if need be, and says what is set.
    pub fn prepare(&self) -> Result<Settings, Stop> {
        let settings = imf_run::prepare(self.options(), |cache| {
            note(format_args!("imf: building the library once, in {}", cache.display()));
        })?;
        let flags = [if self.fast { " --fast" } else { "" }, self.rounding.as_typed()].concat();
        note(format_args!("imf{flags}: {}", settings.summary()));
        Ok(settings)
    }
}

impl Env {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        for (name, value) in self.choices.prepare()?.variables() {
            writeln!(out, "export {name}='{}'", value.replace('\'', r"'\''"))?;
        }
        Ok(Status::Success)
    }
}
