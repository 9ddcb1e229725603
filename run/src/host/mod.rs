//! Host code: GCC's compiles, and every compiler's links.
//!
//! GCC has no variable for options, and a `specs` file would replace its built-in ones. But GCC and
//! Clang look in `COMPILER_PATH` for the programs that they run, however they were themselves
//! named. There imf *stands in* for `cc1`, `cc1plus`, `f951` and `ld`, and runs them with other
//! arguments.

mod additions;
mod archive;
mod complex;
mod folding;
mod functions;
mod gcc;
mod linker;
mod objects;
mod stand_in;
mod sycl;

use std::fs;
use std::path::Path;

pub(crate) use additions::cuda_header;
pub(crate) use complex::prelude as complex_prelude;
pub(crate) use functions::{is_replaced, names};
use imf_package::File;
pub(crate) use objects::{COMPILED, LEFT_OVER, comments, is_toolkit};
pub use stand_in::{STAND_IN, stand_in};
pub(crate) use sycl::{HEADERS as SYCL_HEADERS, header as sycl_header};

use crate::error::at;
use crate::{Error, Library, THIS_PROGRAM, Tool};

pub(crate) const TOOL: Tool = Tool {
    name: "GCC, host math",
    folder: "host",
    files,
    set: |settings, folder| {
        settings.prepend("COMPILER_PATH", ":", &format!("{folder}/bin"));
        settings.prepend("CPLUS_INCLUDE_PATH", ":", &format!("{folder}/include"));
    },
};

const ARCHIVE: &str = "lib/libimf-run.a";
const FOLDING: &str = "lib/libimf-folding.so";

/// The cache has its own copy of this program, which outlasts an upgrade.
fn files(library: &Library, folder: &Path) -> Result<Vec<File>, Error> {
    let archive = File::new(ARCHIVE, archive::build(library)?);
    let folding = File::new(FOLDING, folding::build(&archive.bytes)?);
    let cmath =
        File::new("include/cmath", concat!(include_str!("eigen.h"), include_str!("cmath.h")));
    let program = fs::read(THIS_PROGRAM).map_err(at(THIS_PROGRAM.as_ref()))?;
    let script = format!("#!/bin/sh\nexec {}/bin/imf {STAND_IN} \"$0\" \"$@\"\n", folder.display());
    let stand_ins = (gcc::NAMES.iter().chain(linker::NAMES))
        .map(|name| File::new(&format!("bin/{name}"), script.as_str()));
    Ok([archive, folding, complex::header(), cmath, File::new("bin/imf", program)]
        .into_iter()
        .chain(stand_ins)
        .collect())
}
