//! The forms of the library that a device can run.

use std::fmt::{self, Display, Formatter};

use imf_abi::{AddressSpace, Export, Role};
use imf_catalogue::Definition;
use imf_ir::Space;
use imf_package::{Language, Pointers};
use imf_ptx_backend::Ptx;

use super::Loading;
use crate::kernels::Callee;
use crate::observe::Standard;
use crate::vendor::{self, IntelLibrary};

/// Whose code runs, and in what language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Evaluator,
    /// `imf.c` with its array functions, in one instruction set.
    Arrays(&'static str),
    /// As `imf build` writes it.
    Shipped(Language),
    /// SPIR-V's algorithms, so that NVIDIA's hardware checks them.
    SpirvAsPtx(Ptx),
    /// Every expansion that the evaluator uses, likewise.
    PlainAsPtx(Ptx),
    /// CUDA's own functions, OpenCL's built-ins or the C library's, under imf's names.
    Vendors(Language),
    /// Intel's IMF, which has those names itself.
    Intel,
    /// The subject's [`Library`](super::Library).
    Library(Language),
}

impl Display for Form {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Evaluator => f.write_str("evaluator"),
            Self::Arrays(set) => write!(f, "C and its arrays, {set}"),
            Self::Shipped(language) => language.fmt(f),
            Self::SpirvAsPtx(_) => f.write_str("SPIR-V's lowering as PTX"),
            Self::PlainAsPtx(_) => f.write_str("plain lowering as PTX"),
            Self::Vendors(Language::Ptx(_)) => f.write_str("CUDA's own"),
            Self::Vendors(Language::HostC) => f.write_str("the C library's"),
            Self::Intel => f.write_str("Intel's IMF"),
            Self::Vendors(Language::Spirv | Language::OpenClC) => f.write_str("OpenCL's own"),
            Self::Vendors(language) => write!(f, "the vendor's {language}"),
            Self::Library(_) => f.write_str("library"),
        }
    }
}

impl Form {
    pub fn is_vendors(self) -> bool {
        matches!(self, Self::Vendors(_) | Self::Intel)
    }

    /// Whether it has a function for the job.
    pub fn offers(self, definition: &Definition) -> bool {
        match self {
            // CUDA declares `__hfma` for bf16 only where it is an instruction.
            Self::Vendors(Language::Ptx(ptx)) => {
                vendor::cuda_has(definition)
                    && (ptx.sm >= 80 || definition.symbol.name != "fmabf16")
            }
            Self::Vendors(Language::HostC) => vendor::c_has(definition),
            Self::Vendors(Language::Spirv | Language::OpenClC) => vendor::opencl_has(definition),
            Self::Vendors(_) => false,
            Self::Intel => {
                IntelLibrary::get().is_ok_and(|it| it.has(&definition.symbol.primary_name()))
            }
            _ => true,
        }
    }

    /// The library that it is a form of, with its version.
    pub fn library_name(self) -> String {
        match self {
            Self::Vendors(Language::Ptx(_)) => match imf_runtime::cuda_version() {
                Ok(version) => format!("CUDA {version}"),
                Err(_) => "CUDA".into(),
            },
            Self::Vendors(Language::HostC) => vendor::c_library_name(),
            Self::Vendors(Language::Spirv | Language::OpenClC) => "OpenCL C built-ins".into(),
            Self::Vendors(_) => self.to_string(),
            Self::Intel => {
                IntelLibrary::get().map_or_else(|_| self.to_string(), IntelLibrary::name)
            }
            _ => "imf".into(),
        }
    }

    pub fn standard(self) -> Standard {
        match self.language() {
            Some(Language::Ptx(_)) if self.is_vendors() => Standard::Cuda,
            Some(language) => Loading::of(language).approximations.into(),
            None => Standard::Imf,
        }
    }

    /// The evaluator has none.
    pub fn language(self) -> Option<Language> {
        match self {
            Self::Evaluator => None,
            Self::Arrays(_) => Some(Language::HostC),
            Self::Intel => Some(Language::Spirv),
            Self::SpirvAsPtx(ptx) | Self::PlainAsPtx(ptx) => Some(Language::Ptx(ptx)),
            Self::Shipped(language) | Self::Vendors(language) | Self::Library(language) => {
                Some(language)
            }
        }
    }

    fn pointers(self) -> Pointers {
        match self.language() {
            _ if self == Self::Intel => Pointers::Generic,
            Some(language) => language.target().pointers,
            None => Pointers::Typed,
        }
    }

    /// OpenCL C 1.2 has no generic pointers: there a name is overloaded for the named spaces.
    pub fn callee(self, definition: &'static Definition, export: &Export) -> Callee {
        let space = match self.pointers().space(export.pointers) {
            Space::Generic if self.language() == Some(Language::OpenClC) => {
                let takes_array = definition.symbol.signature.array().is_some();
                if takes_array { Space::Global } else { Space::Private }
            }
            space => space,
        };
        // Few forms have libdevice's names.
        let is_everywhere = export.role != Role::Libdevice;
        let name =
            if is_everywhere { export.name.clone() } else { definition.symbol.primary_name() };
        Callee { definition, name, space }
    }

    /// The export to call with pointers into `space`: in OpenCL the one made for that, as `imf.h`
    /// would choose, and otherwise the primary one.
    pub fn callee_for(self, definition: &'static Definition, space: AddressSpace) -> Callee {
        let (exports, typed) = (definition.symbol.exports(), self.pointers() == Pointers::Typed);
        let made_for_it = exports.iter().find(|export| export.pointers == space && typed);
        self.callee(definition, made_for_it.unwrap_or(&exports[0]))
    }
}
