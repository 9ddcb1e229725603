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
    let shadow = |File { path, bytes }: &File| {
        let name = path.strip_prefix(HEADERS).ok()?;
        let namespace = Namespace::ALL.into_iter().find(|it| name == Path::new(it.header()));
        let start = namespace.map_or(library.cuda_macros().into(), host::complex_prelude);
        Some(File { path: path.clone(), bytes: [start.as_bytes(), bytes].concat() })
    };
    let libdevice = library.libdevice();
    let bodies = ["include/imf.h", "include/imf/complex.cuh"].map(|path| library.header(path));
    let shadows = library.headers().iter().filter_map(shadow);
    let host_runtime = File::new(&format!("{HEADERS}/crt/host_runtime.h"), host::cuda_header());
    Ok(shadows.chain(bodies).chain([libdevice, host_runtime]).collect())
}

fn set(settings: &mut Settings, folder: &str) {
    settings.prepend("NVCC_PREPEND_FLAGS", " ", &format!("-I{folder}/{HEADERS}"));
    let library = format!("-Xcicc -nvvmir-library={folder}/libdevice.bc");
    settings.append("NVCC_APPEND_FLAGS", " ", &format!("{library} {IEEE} {AUDITABLE}"));
}
