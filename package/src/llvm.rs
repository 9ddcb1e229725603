//! The library as LLVM IR.

use imf_abi::Reach;
use imf_catalogue::Definition;
use imf_llvm_backend::{Flavour, describe};

use crate::files::printed;
use crate::{Language, libdevice, mark, self_test};

/// The text of `imf-spir-triton.ll`.
pub const SPIR_FOR_TRITON: &str = include_str!("triton.ll");

/// The text of `imf-nvptx.ll`, of `imf-spir.ll`, or of what `imf.fatbin` is compiled from.
pub fn llvm_source(definitions: &[&Definition], flavour: Flavour) -> String {
    let module = self_test::added(&Language::Llvm(flavour).library(definitions), &flavour);
    let (module, reach) = match flavour {
        Flavour::Nvptx(_) => (libdevice::added(module, definitions), Reach::Fast),
        // The driver's built-ins stay its own.
        Flavour::Spir => (libdevice::added(module, definitions), Reach::Named),
        // nvcc links its own libdevice beside `imf.fatbin`.
        Flavour::Nvvm(_) => (module, Reach::Named),
    };
    let mut module = printed(describe(&module, flavour));
    module.mark(&mark::name(reach));
    module.to_string()
}
