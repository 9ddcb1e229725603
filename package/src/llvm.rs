//! The library as LLVM IR.

use imf_gpu::catalogue::Definition;
use imf_llvm_backend::Flavour;

use crate::{Language, libdevice, self_test};

/// The text of `imf-nvptx.ll`, of `imf-spir.ll`, or of what `imf.fatbin` is compiled from.
pub fn llvm_source(definitions: &[&Definition], flavour: Flavour) -> String {
    let language = Language::Llvm(flavour);
    let mut module = self_test::added(&language.library(definitions), &flavour);
    // nvcc links its own libdevice beside `imf.fatbin`.
    if !matches!(flavour, Flavour::Nvvm(_)) {
        module = libdevice::added(module, definitions);
    }
    language.text(&module)
}
