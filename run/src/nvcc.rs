//! nvcc's device code. Its host code goes through the host's compiler like any other.

use std::path::Path;

use imf_package::{File, Namespace};

use crate::library::Library;
use crate::{Error, Settings, Tool, host};

pub(crate) const TOOL: Tool = Tool { name: "nvcc", folder: "nvcc", files, set };

/// They follow the build's own flags, and so undo `-use_fast_math` and each of its parts. What is
/// left of it calls `__expf` for `expf`, which the library makes the same function. The last is for
/// `-dlto`, whose link step forgets the first.
const IEEE: &str = "-fmad=false -ftz=false -prec-div=true -prec-sqrt=true -Xnvlink=-Xnvvm=-fma=0";

/// For `imf audit`: the PTX gets source lines, and a cubin a copy of its PTX. nvcc's own `-lineinfo`
/// would conflict with a build's `-G`.
const AUDITABLE: &str = "-Xcicc --generate-line-info";

const HEADERS: &str = "include/imf/nvcc";

fn files(library: &Library, _: &Path) -> Result<Vec<File>, Error> {
    let header = |File { path, bytes }| {
        let namespace =
            Namespace::ALL.into_iter().find(|it| path == Path::new(HEADERS).join(it.header()));
        let start = namespace.map_or(macros(library).into(), host::complex_prelude);
        File { path, bytes: [start.into_bytes(), bytes].concat() }
    };
    let headers = imf_package::shadow_headers(&library.definitions()).into_iter().map(header);
    let bodies = ["include/imf.h", "include/imf/complex.cuh"].map(|path| library.shipped(path));
    Ok(headers.chain(bodies).chain([libdevice(library)]).collect())
}

/// What goes before a CUDA header, for the run's fast intrinsics.
pub(crate) fn macros(library: &Library) -> &'static str {
    if library.options.fast { "#define IMF_DROP_IN_FAST 1\n" } else { "" }
}

/// `libdevice.bc`, with the run's fast intrinsics.
pub(crate) fn libdevice(library: &Library) -> File {
    let variant = if library.options.fast { "-fast" } else { "" };
    File::new("libdevice.bc", library.shipped(&format!("lib/imf-libdevice{variant}.bc")).bytes)
}

fn set(settings: &mut Settings, folder: &str) {
    settings.prepend("NVCC_PREPEND_FLAGS", " ", &format!("-I{folder}/{HEADERS}"));
    let library = format!("-Xcicc -nvvmir-library={folder}/libdevice.bc");
    settings.append("NVCC_APPEND_FLAGS", " ", &format!("{library} {IEEE} {AUDITABLE}"));
}
