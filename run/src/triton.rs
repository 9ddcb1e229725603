//! Triton, and `torch.compile` through it.

use std::path::Path;

use imf_package::File;

use crate::library::Library;
use crate::{Error, Settings, Tool, nvcc};

pub(crate) const TOOL: Tool = Tool { name: "Triton", folder: "triton", files, set };

fn files(library: &Library, _: &Path) -> Result<Vec<File>, Error> {
    let spir = ["lib/imf-spir.ll", "lib/imf-spir-triton.ll"].map(|it| library.shipped(it).bytes);
    Ok(vec![nvcc::libdevice(library), File::new("spir.ll", spir.concat())])
}

fn set(settings: &mut Settings, folder: &str) {
    // Triton for Intel's GPUs reads the same variable.
    let has_driver = |name: &str| Path::new("/sys/module").join(name).exists();
    let is_intel = !has_driver("nvidia") && (has_driver("xe") || has_driver("i915"));
    let library = if is_intel { "spir.ll" } else { "libdevice.bc" };
    // Triton's own cache has both of these in its keys.
    settings.set("TRITON_LIBDEVICE_PATH", &format!("{folder}/{library}"));
    settings.set("TRITON_DEFAULT_FP_FUSION", "0");
    // `torch.compile` asks Triton to fuse, unless it is to round as eager PyTorch does.
    settings.set("TORCHINDUCTOR_EMULATE_PRECISION_CASTS", "1");
    // The caches of `torch.compile` have neither.
    settings.set("TORCHINDUCTOR_CACHE_DIR", &format!("{folder}/inductor"));
    settings.append("TORCH_COMPILE_CACHE_KEY_TAG", " ", folder);
}
