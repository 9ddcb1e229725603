//! The ways in which a program gets the effects.

use std::fmt::{self, Display, Formatter};

use imf_catalogue::Effect;
use imf_package::sync;
use imf_ptx_backend::Ptx;
use imf_runtime::{Api, Error, Info, Unit, compile_cuda};

/// A shipped form of the effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `imf-sync.cuh`, for the device's own architecture.
    InlinedCuda,
    /// `imf-sync.ptx` for the oldest architecture, linked.
    Ptx,
    /// `imf-sync.spv` and its two companions, linked.
    Spirv,
    /// `imf-sync.cl`, compiled alone in the device's newest OpenCL C, and linked.
    LinkedSource,
    /// `imf-sync.cl` in front of the kernels, as OpenCL C 1.2.
    OldSource,
}

impl Display for Form {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(match self {
            Self::InlinedCuda => "imf-sync.cuh",
            Self::Ptx => "imf-sync.ptx",
            Self::Spirv => "imf-sync.spv",
            Self::LinkedSource => "imf-sync.cl",
            Self::OldSource => "imf-sync.cl in OpenCL C 1.2",
        })
    }
}

impl Form {
    /// Those that a device takes. The host takes none.
    pub fn for_device(info: &Info) -> &'static [Self] {
        match info.api {
            Api::Host | Api::Xe => &[],
            Api::Cuda => &[Self::InlinedCuda, Self::Ptx],
            Api::OpenCl if info.spirv && info.warps && info.generic_pointers => {
                &[Self::Spirv, Self::LinkedSource, Self::OldSource]
            }
            Api::OpenCl => &[Self::LinkedSource, Self::OldSource],
        }
    }

    pub(crate) fn units(
        self,
        info: &Info,
        library: &[&Effect],
        kernels: &str,
        alter: &dyn Fn(String) -> String,
    ) -> Result<Vec<Unit>, Error> {
        // No trial waits in a loop for another thread.
        let allowing = |text: String| format!("#define IMF_ALLOW_POLLING\n{text}");
        let caller = || allowing(sync::header(library)) + kernels;
        let source = || allowing(alter(sync::opencl_source(library)));
        let cuda = |text: String| {
            compile_cuda(&text, Ptx::for_nvrtc(info.sm.unwrap_or_default()).sm).map(Unit::Ptx)
        };
        Ok(match self {
            Self::InlinedCuda => vec![cuda(alter(sync::inlined_cuda(library)) + kernels)?],
            Self::Ptx => {
                let count = if info.sm >= Some(90) { 2 } else { 1 };
                let parts = sync::ptx_parts(library, Ptx::OLDEST).into_iter().take(count);
                [cuda(caller())?].into_iter().chain(parts.map(|it| Unit::Ptx(alter(it)))).collect()
            }
            Self::Spirv => {
                let parts = sync::spirv_parts(library).into_iter().zip([true, info.f16, info.f64]);
                let parts = parts.filter(|part| part.1).map(|part| Unit::Spirv(part.0));
                parts.chain([Unit::OpenClC(caller())]).collect()
            }
            Self::LinkedSource => vec![Unit::OpenClC(source()), Unit::OpenClC(caller())],
            Self::OldSource => {
                vec![Unit::OpenClC(format!("#define IMF_STATIC\n{}{kernels}", source()))]
            }
        })
    }
}
