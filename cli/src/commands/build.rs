//! `imf build`.

use std::io::Write;
use std::path::PathBuf;

use imf_package::{Options, Overwrite, Ptx};

use super::Selection;
use super::rounding::CorrectRounding;
use crate::output::Output;
use crate::status::{Status, Stop};

/// Write the library
#[derive(clap::Args)]
pub struct Build {
    #[command(flatten)]
    selection: Selection,
    /// Where to write it
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,
    /// The oldest NVIDIA architecture that the PTX runs on; newer ones have faster forms
    #[arg(long, value_name = "sm_NN", default_value_t = Options::default().arch)]
    arch: Ptx,
    /// Give the SPIR-V libraries libdevice's __nv_* names too, as the LLVM files have
    #[arg(long)]
    nv_names: bool,
    #[command(flatten)]
    rounding: CorrectRounding,
    /// Replace files in DIR that no earlier build wrote, or that were edited since
    #[arg(long)]
    force: bool,
}

impl Build {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let mut rows = imf_package::with_essentials(&self.selection.rows()?);
        if let Some(coverage) = self.rounding.coverage() {
            rows.iter_mut().for_each(|row| *row = row.correctly_rounded(coverage));
        }
        let options = Options { arch: self.arch, nv_names: self.nv_names };
        let overwrite = if self.force { Overwrite::Anything } else { Overwrite::OwnFiles };
        let built = imf_package::build(&self.out, &rows, &options, overwrite)?;
        out.table(&Vec::from_iter(built.files.iter().map(|file| {
            [
                self.out.join(&file.path).display().to_string(),
                format!("{:>9} bytes", file.bytes.len()),
            ]
        })))?;
        for path in built.removed {
            writeln!(out, "removed {}, left by an earlier build", self.out.join(path).display())?;
        }
        if let Some(why) = built.no_fatbin {
            let fatbin = self.out.join("lib/imf.fatbin");
            writeln!(out, "skipped {}: {why}", fatbin.display())?;
            if fatbin.exists() {
                writeln!(out, "kept {}, which is not from this build", fatbin.display())?;
            }
        }
        let count = rows.len();
        let plural = if count == 1 { "" } else { "s" };
        writeln!(out, "{count} function{plural}; PTX for {} and up", self.arch)?;
        Ok(Status::Success)
    }
}
