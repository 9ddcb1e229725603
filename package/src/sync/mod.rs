//! The shipped files of the effects. Their fixed text is in the templates beside this file.

mod cuda;
mod group;
mod header;
mod machine;
mod matrix;
mod spelling;
mod sum;

pub use cuda::inlined_cuda;
pub use header::{header, opencl_source};
use imf_abi::Export;
use imf_c_backend::Dialect;
use imf_catalogue::{Effect, Need, space};
use imf_ir::Function;
use imf_ptx_backend::Ptx;
pub use spelling::c_type;

use crate::files::printed;
use crate::link::lowered;
use crate::{File, Language, Options, sycl};

/// Every file of a library of `effects`; none, if there are none.
pub fn files(effects: &[&Effect], &Options { arch, .. }: &Options) -> Vec<File> {
    group::groups(effects).flat_map(|(group, own)| group_files(group.name, own, arch)).collect()
}

fn group_files(group: &str, effects: &[&Effect], arch: Ptx) -> Vec<File> {
    let [base, f16, f64] = spirv_parts(effects);
    let (portable, [common, cluster, multimem]) = (portable(effects), ptx_parts(effects, arch));
    let mut files = vec![
        File::new(&format!("include/imf-{group}.h"), header(effects)),
        File::new(&format!("include/imf-{group}.cuh"), inlined_cuda(effects)),
        File::new(&format!("lib/imf-{group}.spv"), base),
        File::new(&format!("lib/imf-{group}-f16.spv"), f16),
        File::new(&format!("lib/imf-{group}-f64.spv"), f64),
        File::new(&format!("lib/imf-{group}.ptx"), common),
        File::new(&format!("lib/imf-{group}-sycl.o"), sycl_object(&portable)),
        File::new(&format!("src/imf-{group}.cl"), opencl_source(effects)),
    ];
    if group == "sync" {
        files.push(File::new("lib/imf-cluster.ptx", cluster));
        files.push(File::new("lib/imf-multimem.ptx", multimem));
        files.extend(sum::array_headers(effects));
    }
    if group == "matrix" {
        files.push(File::new("include/imf-wmma.h", matrix::wmma(effects)));
    }
    files
}

/// `arch`, or the oldest architecture that has the effect.
pub(crate) fn oldest_for(one: &Effect, arch: Ptx) -> Ptx {
    if hoppers_part(one).is_some() { arch.max(Ptx::HOPPER) } else { arch }
}

/// What it needs that came with sm_90.
fn hoppers_part(one: &Effect) -> Option<Need> {
    one.needs().iter().copied().find(|it| matches!(it, Need::Clusters | Need::Multimem))
}

/// PTX libraries for any architecture from `arch` on, of clusters, and of `multimem`.
pub fn ptx_parts(effects: &[&Effect], arch: Ptx) -> [String; 3] {
    [None, Some(Need::Clusters), Some(Need::Multimem)].map(|need| {
        let part = that(effects, |one| hoppers_part(one) == need);
        ptx(&part, if need.is_some() { arch.max(Ptx::HOPPER) } else { arch })
    })
}

fn that<'a>(all: &[&'a Effect], holds: impl Fn(&Effect) -> bool) -> Vec<&'a Effect> {
    all.iter().copied().filter(|one| holds(one)).collect()
}

/// Those that every target has.
pub fn portable<'a>(effects: &[&'a Effect]) -> Vec<&'a Effect> {
    that(effects, |one| !one.is_native_only())
}

/// A PTX library of the primary names.
pub fn ptx(effects: &[&Effect], arch: Ptx) -> String {
    let language = Language::Ptx(arch);
    language.text(&language.lowered(primaries(effects)))
}

/// SPIR-V libraries that need neither f16 nor f64, that need f16, and that need f64.
pub fn spirv_parts(effects: &[&Effect]) -> [Vec<u8>; 3] {
    let format =
        |one: &Effect| one.needs().iter().copied().find(|it| matches!(it, Need::F16 | Need::F64));
    let effects = portable(effects);
    let mut parts = [None, Some(Need::F16), Some(Need::F64)].map(|need| {
        let part = that(&effects, |one| format(one) == need);
        spirv(part.into_iter().flat_map(|one| {
            let exported = |it: Export| one.exported(&it.name, space(it.pointers));
            one.symbol.exports().into_iter().map(exported)
        }))
    });
    // spirv-link wants one version, which is the second word of a module.
    let version = parts[0][4..8].to_vec();
    parts.iter_mut().for_each(|part| part[4..8].copy_from_slice(&version));
    parts
}

/// One portable function as OpenCL C.
pub(crate) fn opencl_c(function: Function) -> String {
    let module = lowered([function], &Dialect::OpenCl);
    printed(imf_c_backend::function(&module.functions[0], Dialect::OpenCl))
}

fn primaries(effects: &[&Effect]) -> Vec<Function> {
    effects.iter().map(|one| one.primary()).collect()
}

fn sycl_object(effects: &[&Effect]) -> Vec<u8> {
    let module = Language::Spirv.lowered(primaries(effects));
    sycl::bundle(&printed(imf_spirv_backend::emit_for_sycl(&module)))
}

fn spirv(functions: impl IntoIterator<Item = Function>) -> Vec<u8> {
    Language::Spirv.bytes(&Language::Spirv.lowered(functions))
}
