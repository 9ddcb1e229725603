//! The library as LLVM IR.

use imf_gpu::catalogue::Definition;
use imf_llvm_backend::Flavour;

use crate::files::printed;
use crate::{Pointers, libdevice, library, self_test};

/// The text of `imf-nvptx.ll`, of `imf-spir.ll`, or of what `imf.fatbin` is compiled from.
pub fn llvm_source(definitions: &[&Definition], flavour: Flavour) -> String {
    let pointers = if flavour == Flavour::Spir { Pointers::Typed } else { Pointers::Generic };
    let mut module = self_test::added(&library(definitions, &flavour, pointers), &flavour);
    // nvcc links its own libdevice beside `imf.fatbin`.
    if !matches!(flavour, Flavour::Nvvm(_)) {
        module = libdevice::added(module, definitions);
    }
    printed(imf_llvm_backend::emit(&module, flavour))
}
