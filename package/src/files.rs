//! The list of shipped files.

use std::path::PathBuf;

use imf_catalogue::Definition;
use imf_ir::Format;
use imf_ptx_backend::Ptx;
use imf_spirv_backend::Spirv;
use rayon::prelude::*;

use crate::{
    Flavour, Language, discovery, header, host_source, libdevice, libdevice_bitcode, llvm_source,
    mark, mlir, opencl_source, ptx_library, self_test, spirv_libraries, sycl, validated,
};

/// The choices of a build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// The oldest architecture that `imf.ptx` and `imf-nvptx.ll` run on: one of [`Ptx::all`].
    pub arch: Ptx,
    /// Whether the SPIR-V libraries have the `__nv_*` names too.
    pub nv_names: bool,
}

/// A library that runs everywhere.
impl Default for Options {
    fn default() -> Self {
        Self { arch: Ptx::OLDEST, nv_names: false }
    }
}

/// One shipped file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Where it goes, relative to the output folder.
    pub path: PathBuf,
    /// What it holds.
    pub bytes: Vec<u8>,
}

impl File {
    /// The file at `path` that holds `bytes`.
    pub fn new(path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}

/// Every file of a library of `definitions` that needs no other tool, which is all but
/// `imf.fatbin`. They have the same bytes on every run.
pub fn files(definitions: &[&Definition], options: &Options) -> Vec<File> {
    let arch = options.arch;
    let one = |path, bytes: Vec<u8>| vec![File::new(path, bytes)];
    let jobs: &[&(dyn Fn() -> Vec<File> + Sync)] = &[
        &|| spirv(definitions, options),
        &|| {
            let module = self_test::added(&ptx_library(definitions, arch), &arch);
            one("lib/imf.ptx", (Language::Ptx(arch).text(&module) + &mark::in_ptx()).into())
        },
        &|| one("lib/imf-sycl.o", sycl::object(definitions)),
        &|| one("lib/imf-nvptx.ll", llvm_source(definitions, Flavour::Nvptx(arch)).into()),
        &|| libdevice_bitcode::files(definitions, options),
        &|| one("lib/imf-spir.ll", llvm_source(definitions, Flavour::Spir).into()),
        &|| one("lib/imf-spir-triton.ll", crate::SPIR_FOR_TRITON.into()),
        &|| one("src/imf.cl", opencl_source(definitions).into()),
        &|| one("src/imf.c", host_source(definitions).into()),
        &|| header::files(definitions),
        &|| mlir::files(definitions),
        &discovery::files,
        &|| one("share/doc/imf/LICENSE-APACHE", include_bytes!("../../LICENSE-APACHE").into()),
        &|| one("share/doc/imf/LICENSE-MIT", include_bytes!("../../LICENSE-MIT").into()),
    ];
    jobs.par_iter().flat_map_iter(|job| job()).collect()
}

/// `imf-f64.spv` has `__imf_double2half`, whose signature takes Float16 too. A device without that
/// gets the rest in a file of its own.
fn spirv(definitions: &[&Definition], options: &Options) -> Vec<File> {
    let [base, f16, f64] = spirv_libraries(definitions);
    let no_f16 = validated(f64.functions.iter().filter(|it| !it.uses(Format::F16)).cloned());
    let parts = [
        ("lib/imf.spv", self_test::added(&base, &Spirv)),
        ("lib/imf-f16.spv", f16),
        ("lib/imf-f64.spv", f64),
        ("lib/imf-f64-no-f16.spv", no_f16),
    ];
    let file = |(path, module)| {
        let module = if options.nv_names { libdevice::added(module, definitions) } else { module };
        File::new(path, Language::Spirv.bytes(&mark::added(&module)))
    };
    parts.map(file).into()
}

/// A backend prints whatever was lowered for it; anything else is a bug in imf.
pub(crate) fn printed<T>(outcome: Result<T, impl std::error::Error>) -> T {
    outcome.unwrap_or_else(|error| panic!("{error}"))
}
