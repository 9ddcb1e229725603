//! Programs that compile their kernels with NVRTC.
//!
//! NVRTC takes no options from the environment. So a link that names it gets an object which stands
//! between the two, and adds the drop-in header and the strict flags to each compile.

use std::ffi::OsString;
use std::path::Path;

use imf_package::File;
use imf_package::template::render;
use memchr::memmem;
use minijinja::context;

use crate::library::compile;
use crate::{Error, Library, Tool};

pub(crate) const TOOL: Tool = Tool { name: "NVRTC", folder: "nvrtc", files, set: |_, _| () };

pub(crate) const IEEE: [&str; 4] =
    ["--ftz=false", "--fmad=false", "--prec-div=true", "--prec-sqrt=true"];

pub(crate) const COMPILE: &str = "nvrtcCompileProgram";

/// The object holds this name, and so does a program that passes the header by itself.
const HEADER: &str = "imf_drop_in_cuda.h";

const OBJECT: &str = "nvrtc.o";

fn files(library: &Library, _: &Path) -> Result<Vec<File>, Error> {
    let source = render(include_str!("nvrtc.c.in"), context! { header => HEADER, ieee => IEEE });
    // NVRTC looks for no header beside one that is in memory.
    let [drop_in, bodies] =
        library.nvrtc_headers().map(|it| String::from_utf8_lossy(&it.bytes).into_owned());
    let header = drop_in.replace("#include \"imf.cuh\"", &bodies);
    let sources = [File::new("nvrtc.c", source), File::new("header.h", header)];
    Ok(vec![File::new(OBJECT, compile(&sources, &["-O1", "-fPIC", "-c", "nvrtc.c"])?)])
}

/// Whether a file names NVRTC's compiler, as a symbol or as a text for `dlsym`.
pub(crate) fn is_named_in(bytes: &[u8]) -> bool {
    memmem::find(bytes, COMPILE.as_bytes()).is_some()
}

pub(crate) fn has_header(bytes: &[u8]) -> bool {
    memmem::find(bytes, HEADER.as_bytes()).is_some()
}

/// What such a link needs, from the `cache`.
pub(crate) fn linker_arguments(cache: &Path) -> Vec<OsString> {
    let wrapped = ["nvrtcCreateProgram", COMPILE, "dlsym"].map(|it| format!("--wrap={it}").into());
    let object = cache.join(TOOL.folder).join(OBJECT);
    wrapped.into_iter().chain([object.into(), "-ldl".into()]).collect()
}
