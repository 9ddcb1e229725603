//! How the code of each language reaches a device.

use imf_catalogue::Approximations;
use imf_ir::Validated;
use imf_package::Language;
use imf_runtime::{Api, Unit};

/// What devices make of one language.
pub(crate) struct Loading {
    language: Language,
    /// The APIs whose devices take it.
    pub apis: &'static [Api],
    /// What its `fast` functions rest on.
    pub approximations: Approximations,
    wrap: fn(Language, &Validated) -> Unit,
}

impl Loading {
    /// That of a language which some device takes.
    pub fn of(language: Language) -> Self {
        use Approximations::{Nvidia, OpenCl};
        let row = |apis, approximations, wrap| Self { language, apis, approximations, wrap };
        let opencl = &[Api::OpenCl, Api::Xe][..];
        match language {
            Language::Spirv => row(opencl, OpenCl, |to, it| Unit::Spirv(to.bytes(it))),
            Language::OpenClC => row(opencl, OpenCl, |to, it| Unit::OpenClC(to.text(it))),
            Language::Ptx(_) => row(&[Api::Cuda], Nvidia, |to, it| Unit::Ptx(to.text(it))),
            Language::HostC => row(&[Api::Host], Nvidia, |to, it| Unit::HostC(to.text(it))),
            Language::Llvm(_) => unreachable!("no device takes LLVM IR"),
        }
    }

    /// A module that was lowered for the language, as a driver takes it.
    pub fn unit(&self, module: &Validated) -> Unit {
        (self.wrap)(self.language, module)
    }
}
