//! Links imf and writes the files that it ships.

mod asm;
mod build;
mod discovery;
mod fatbin;
mod files;
mod header;
mod libdevice;
mod libdevice_bitcode;
mod link;
mod llvm;
mod manifest;
mod mark;
mod mlir;
mod self_test;
mod show;
mod sycl;
pub mod sync;
mod target;
pub mod template;
mod write;

pub use build::{Built, Overwrite, build, with_essentials};
pub use fatbin::{NoFatbin, fatbin};
pub use files::{File, Options, files};
pub use header::declarations;
pub use header::drop_in::complex::{Namespace, symbols as complex_symbols};
pub use header::drop_in::opencl_layer::opencl_sections;
pub use header::drop_in::shadow::files as shadow_headers;
pub use header::source::{host_source, opencl_source};
pub use imf_llvm_backend::Flavour;
pub use imf_ptx_backend::Ptx;
pub use link::{SpirvPart, exports, library, ptx_library, spirv_libraries, validated};
pub use llvm::llvm_source;
pub use show::{Form, show};
pub use target::{Language, Pointers, Target};
pub use write::{Error, write, write_file};
