//! Triton, and `torch.compile` through it.

use std::path::Path;

use imf_package::{File, Flavour, SPIR_FOR_TRITON, llvm_source};

use crate::{Error, Library, Settings, Tool};

const FOR_NVIDIA: Tool = Tool {
    name: "Triton",
    folder: "triton",
    files: |library, _| Ok(vec![library.libdevice()]),
    set: |settings, folder| set(settings, folder, "libdevice.bc"),
};

const FOR_INTEL: Tool = Tool {
    name: "Triton",
    folder: "triton-intel",
    files: spir,
    set: |settings, folder| set(settings, folder, "spir.ll"),
};

/// Triton reads one variable for both makers' GPUs, so the machine's driver decides.
pub(crate) fn tool() -> Tool {
    let has_driver = |name: &str| Path::new("/sys/module").join(name).exists();
    let is_intel = !has_driver("nvidia") && (has_driver("xe") || has_driver("i915"));
    if is_intel { FOR_INTEL } else { FOR_NVIDIA }
}

fn spir(library: &Library, _: &Path) -> Result<Vec<File>, Error> {
    // The hooks look for this mark, which the bitcode has of itself.
    let mark = if library.options.fast { "" } else { "; imf_mark_full\n" };
    let text = llvm_source(&library.definitions(), Flavour::Spir) + SPIR_FOR_TRITON + mark;
    Ok(vec![File::new("spir.ll", text)])
}

fn set(settings: &mut Settings, folder: &str, library: &str) {
    // Triton's own cache has both of these in its keys.
    settings.set("TRITON_LIBDEVICE_PATH", &format!("{folder}/{library}"));
    settings.set("TRITON_DEFAULT_FP_FUSION", "0");
    // `torch.compile` asks Triton to fuse, unless it is to round as eager PyTorch does.
    settings.set("TORCHINDUCTOR_EMULATE_PRECISION_CASTS", "1");
    // The caches of `torch.compile` have neither, where a Python ignores PYTHONPATH.
    settings.set("TORCHINDUCTOR_CACHE_DIR", &format!("{folder}/inductor"));
    settings.append("TORCH_COMPILE_CACHE_KEY_TAG", " ", folder);
}
