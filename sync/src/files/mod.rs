//! The shipped files, as text or bytes. Their fixed text is in the templates beside this file.

mod cuda;
mod header;
mod spelling;

pub use cuda::inlined_cuda;
pub use header::{header, opencl_source};
use imf_c_backend::Dialect;
use imf_ir::{Function, Module, Target, Validated};
use imf_ptx_backend::Ptx;
use imf_spirv_backend::Spirv;

use crate::{Definition, Export, Need};

/// The oldest architecture with `multimem`.
const MULTIMEM: Ptx = Ptx { sm: 90 };

/// Every file but the SYCL object, by its path.
pub fn all(definitions: &[&Definition], arch: Ptx) -> Vec<(&'static str, Vec<u8>)> {
    let [base, f16, f64] = spirv_parts(definitions);
    vec![
        ("include/imf-sync.h", header(definitions).into()),
        ("include/imf-sync.cuh", inlined_cuda(definitions).into()),
        ("lib/imf-sync.spv", base),
        ("lib/imf-sync-f16.spv", f16),
        ("lib/imf-sync-f64.spv", f64),
        ("lib/imf-sync.ptx", ptx(&portable(definitions), arch).into()),
        (
            "lib/imf-multimem.ptx",
            ptx(&that(definitions, Definition::is_native_only), arch.max(MULTIMEM)).into(),
        ),
        ("src/imf-sync.cl", opencl_source(definitions).into()),
    ]
}

impl Definition {
    /// Whether it exists in PTX alone.
    pub fn is_native_only(&self) -> bool {
        self.needs().contains(&Need::Multimem)
    }
}

fn that<'a>(all: &[&'a Definition], holds: impl Fn(&Definition) -> bool) -> Vec<&'a Definition> {
    all.iter().copied().filter(|one| holds(one)).collect()
}

/// Those that every target has.
pub fn portable<'a>(definitions: &[&'a Definition]) -> Vec<&'a Definition> {
    that(definitions, |one| !one.is_native_only())
}

/// A PTX library of the primary names.
pub fn ptx(definitions: &[&Definition], arch: Ptx) -> String {
    printed(imf_ptx_backend::emit(&lowered(primaries(definitions), &arch), arch))
}

/// SPIR-V libraries that need neither f16 nor f64, that need f16, and that need f64.
pub fn spirv_parts(definitions: &[&Definition]) -> [Vec<u8>; 3] {
    let format = |one: &Definition| {
        one.needs().iter().copied().find(|it| matches!(it, Need::F16 | Need::F64))
    };
    let definitions = portable(definitions);
    let mut parts = [None, Some(Need::F16), Some(Need::F64)].map(|need| {
        let part = that(&definitions, |one| format(one) == need);
        spirv(part.iter().flat_map(|one| one.exports().into_iter().map(|it| one.exported(&it))))
    });
    // spirv-link wants one version, which is the second word of a module.
    let version = parts[0][4..8].to_vec();
    parts.iter_mut().for_each(|part| part[4..8].copy_from_slice(&version));
    parts
}

/// One SPIR-V library of the primary names.
pub fn spirv_for_sycl(definitions: &[&Definition]) -> Vec<u8> {
    spirv(primaries(&portable(definitions)))
}

/// One function as PTX for `arch`, or for the oldest architecture that has it.
pub fn show_ptx(definition: &Definition, arch: Ptx) -> String {
    ptx(&[definition], if definition.is_native_only() { arch.max(MULTIMEM) } else { arch })
}

/// One portable function as SPIR-V assembly.
pub fn show_spirv(definition: &Definition, export: &Export) -> String {
    printed(imf_spirv_backend::disassemble(&lowered([definition.exported(export)], &Spirv)))
}

/// One portable function as OpenCL C.
pub fn show_c(definition: &Definition, export: &Export) -> String {
    let module = lowered([definition.exported(export)], &Dialect::OpenCl);
    printed(imf_c_backend::function(&module.functions[0], Dialect::OpenCl))
}

fn primaries(definitions: &[&Definition]) -> Vec<Function> {
    definitions.iter().map(|one| one.exported(&one.primary())).collect()
}

fn spirv(functions: impl IntoIterator<Item = Function>) -> Vec<u8> {
    printed(imf_spirv_backend::emit(&lowered(functions, &Spirv)))
}

fn lowered(functions: impl IntoIterator<Item = Function>, target: &dyn Target) -> Validated {
    printed(
        Module::from_iter(functions.into_iter().map(|it| imf_lower::lower(&it, target))).validate(),
    )
}

/// Every body is valid, and a backend prints what was lowered for it; anything else is a bug.
fn printed<T>(outcome: Result<T, impl std::error::Error>) -> T {
    outcome.unwrap_or_else(|error| panic!("{error}"))
}
