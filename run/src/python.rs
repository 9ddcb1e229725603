//! Triton, `torch.compile` through it, and CuPy.

use std::path::Path;

use imf_package::File;

use crate::library::Library;
use crate::{Error, Settings, Tool, nvcc};

pub(crate) const TOOL: Tool = Tool { name: "Triton, CuPy", folder: "python", files, set };

macro_rules! hooks {
    ($($path:literal),*) => {
        [$((concat!("hooks/", $path), include_str!(concat!("../../python/imf_gpu/_hooks/", $path)))),*]
    };
}

/// The wheel's changes to those compilers, for what no variable of theirs reaches.
const HOOKS: [(&str, &str); 6] = hooks!(
    "__init__.py",
    "cupy_compiler.py",
    "cupy_ufuncs.py",
    "patching.py",
    "startup/sitecustomize.py",
    "triton_compiler.py"
);

const NVRTC_IEEE: &str = "--ftz=false --fmad=false --prec-div=true --prec-sqrt=true";

fn files(library: &Library, _: &Path) -> Result<Vec<File>, Error> {
    let shipped = |path| library.shipped(path).bytes;
    let spir = ["lib/imf-spir.ll", "lib/imf-spir-triton.ll"].map(shipped).concat();
    // The hooks look for this mark, which the bitcode has of itself.
    let mark = if library.options.fast { "" } else { "; imf_mark_full\n" };
    let drop_in = [nvcc::macros(library).into(), shipped("include/imf_drop_in_cuda.h")];
    let libraries = [
        nvcc::libdevice(library),
        File::new("spir.ll", [spir, mark.into()].concat()),
        File::new("drop_in.h", drop_in.concat()),
        File::new("imf.cuh", shipped("include/imf.cuh")),
    ];
    Ok(libraries.into_iter().chain(HOOKS.map(|(path, text)| File::new(path, text))).collect())
}

fn set(settings: &mut Settings, folder: &str) {
    settings.prepend("PYTHONPATH", ":", &format!("{folder}/hooks/startup"));
    settings.set("IMF_CUPY_OPTIONS", &format!("--pre-include={folder}/drop_in.h {NVRTC_IEEE}"));

    // Triton for Intel's GPUs reads the same variable.
    let has_driver = |name: &str| Path::new("/sys/module").join(name).exists();
    let is_intel = !has_driver("nvidia") && (has_driver("xe") || has_driver("i915"));
    let library = if is_intel { "spir.ll" } else { "libdevice.bc" };
    // Triton's own cache has both of these in its keys.
    settings.set("TRITON_LIBDEVICE_PATH", &format!("{folder}/{library}"));
    settings.set("TRITON_DEFAULT_FP_FUSION", "0");
    // `torch.compile` asks Triton to fuse, unless it is to round as eager PyTorch does.
    settings.set("TORCHINDUCTOR_EMULATE_PRECISION_CASTS", "1");
    // The caches of `torch.compile` have neither, where a Python ignores PYTHONPATH.
    settings.set("TORCHINDUCTOR_CACHE_DIR", &format!("{folder}/inductor"));
    settings.append("TORCH_COMPILE_CACHE_KEY_TAG", " ", folder);
}
