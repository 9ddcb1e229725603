//! Python's compilers: CuPy, NVRTC's bindings, and what no variable of Triton's reaches.

use std::path::Path;

use imf_package::File;

use crate::library::Library;
use crate::{Error, Settings, Tool, nvrtc};

pub(crate) const TOOL: Tool = Tool { name: "CuPy", folder: "python", files, set };

macro_rules! hooks {
    ($($path:literal),*) => {
        [$((concat!("hooks/", $path), include_str!(concat!("../../python/imf_gpu/_hooks/", $path)))),*]
    };
}

/// The wheel's changes to those compilers, for what no variable of theirs reaches.
const HOOKS: [(&str, &str); 7] = hooks!(
    "__init__.py",
    "cupy_compiler.py",
    "cupy_ufuncs.py",
    "nvrtc_bindings.py",
    "patching.py",
    "startup/sitecustomize.py",
    "triton_compiler.py"
);

fn files(library: &Library, _: &Path) -> Result<Vec<File>, Error> {
    let hooks = HOOKS.map(|(path, text)| File::new(path, text));
    Ok(library.nvrtc_headers().into_iter().chain(hooks).collect())
}

fn set(settings: &mut Settings, folder: &str) {
    settings.prepend("PYTHONPATH", ":", &format!("{folder}/hooks/startup"));
    let options = format!("--pre-include={folder}/drop_in.h {}", nvrtc::IEEE.join(" "));
    settings.set("IMF_CUPY_OPTIONS", &options);
}
