//! `imf show`.

use std::io::Write;

use imf_package::{Form, Options, Ptx};

use crate::output::Output;
use crate::status::{Status, Stop};

/// Print one function's code
#[derive(clap::Args)]
pub struct Show {
    /// Any exported name; __imf_ may be left off
    symbol: String,
    /// The language to print it in
    #[arg(long = "as", value_enum, default_value_t = Language::Ir)]
    language: Language,
    /// The NVIDIA architecture of the PTX and the LLVM IR
    #[arg(long, value_name = "sm_NN", default_value_t = Options::default().arch)]
    arch: Ptx,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Ir,
    Spirv,
    Ptx,
    Llvm,
    C,
}

impl Show {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let form = match self.language {
            Language::Ir => Form::Ir,
            Language::Spirv => Form::Spirv,
            Language::Ptx => Form::Ptx,
            Language::Llvm => Form::Llvm,
            Language::C => Form::C,
        };
        let (row, export) = imf_catalogue::find_row(&self.symbol)?;
        let options = Options { arch: self.arch, ..Options::default() };
        let code = imf_package::show(row, export, form, &options)?;
        writeln!(out, "{}", code.trim_end())?;
        Ok(Status::Success)
    }
}
