//! What sets one LLVM target apart from another.

use imf_ir::{Instruction, Space, Support, Target, Type};
use imf_ptx_backend::Ptx;

use crate::builder::{Builder, Globals};
use crate::syntax::keyword::{SIGNEXT, SPIR_FUNC, ZEROEXT};
use crate::syntax::{Signature, Slot, Ty};
use crate::table;

/// What a module is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    /// LLVM's NVPTX target, with nvcc's C ABI. Both 16-bit float formats are `i16`.
    Nvptx(Ptx),
    /// The same as NVVM IR 2.0, for libnvvm.
    Nvvm(Ptx),
    /// `spir64` with OpenCL's built-in functions and Intel's ABI: f16 is `half` and bf16 is `i16`.
    Spir,
}

/// A flavour's ABI, and the ways of its compilers.
pub struct Facts {
    /// The name of the calling convention, unless it is C's.
    pub convention: Option<&'static str>,
    /// Whether f16 is `half`, and not `i16`.
    pub has_half: bool,
    pub(crate) layout: &'static str,
    pub(crate) triple: &'static str,
    /// The named metadata that must give version 2.0.
    pub(crate) versioned: Option<&'static str>,
    /// The address space of generic pointers.
    generic_space: u32,
    /// The address space of constant tables.
    pub(crate) table_space: u32,
    /// Whether a compiler may fuse and simplify its float operations.
    is_rewritten: bool,
    /// Whether a harmless likely path runs first, with the rare one as a detour.
    pub(crate) takes_detours: bool,
}

const NVPTX: Facts = Facts {
    convention: None,
    has_half: false,
    layout: "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-\
        f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64",
    triple: "nvptx64-nvidia-cuda",
    versioned: None,
    generic_space: 0,
    table_space: 1,
    // Nothing fuses with inline PTX that names its rounding.
    is_rewritten: false,
    takes_detours: true,
};

const SPIR: Facts = Facts {
    convention: Some(SPIR_FUNC.0),
    has_half: true,
    layout: "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024",
    triple: "spir64-unknown-unknown",
    // Without a version of OpenCL, the translator takes built-in functions for imports.
    versioned: Some("opencl.ocl.version"),
    generic_space: 4,
    table_space: 2,
    // Intel's GPU compiler does.
    is_rewritten: true,
    takes_detours: false,
};

impl Flavour {
    /// Its row.
    pub fn facts(self) -> Facts {
        match self {
            Self::Nvptx(_) => NVPTX,
            Self::Nvvm(_) => Facts { versioned: Some("nvvmir.version"), ..NVPTX },
            Self::Spir => SPIR,
        }
    }

    pub(crate) fn ty(self, ty: Type) -> Ty {
        match ty {
            Type::F16 if self.facts().has_half => Ty::Half,
            Type::F32 => Ty::Float,
            Type::F64 => Ty::Double,
            Type::Pointer(space, element) => self.ty(element.into()).pointer(match space {
                Space::Private => 0,
                Space::Global => 1,
                Space::Local => 3,
                Space::Generic => self.facts().generic_space,
            }),
            _ => Ty::Int(ty.bits()),
        }
    }

    /// The C ABI, which extends narrow integers.
    pub(crate) fn signature(self, result: Option<Type>, parameters: &[Type]) -> Signature {
        let slot = |ty: Type| {
            let extension = if matches!(ty, Type::S8 | Type::S16) { SIGNEXT } else { ZEROEXT };
            let ty = self.ty(ty);
            Slot { extension: matches!(ty, Ty::Int(..32)).then_some(extension), ty }
        };
        Signature {
            convention: self.facts().convention.and(Some(SPIR_FUNC)),
            result: result.map_or(Ty::Void.into(), slot),
            parameters: parameters.iter().copied().map(slot).collect(),
        }
    }
}

impl Target for Flavour {
    fn support(&self, instruction: Instruction) -> Support {
        match self {
            Self::Nvptx(ptx) | Self::Nvvm(ptx) => ptx.support(instruction),
            Self::Spir => {
                let mut globals = Globals::default();
                let mut trial = Builder::new(&mut globals);
                let operands = instruction.operands().into_iter();
                let operands = Vec::from_iter(operands.map(|ty| trial.local(self.ty(ty))));
                let result = table::code(&mut trial, instruction, &operands, *self);
                result.map_or(Support::Missing, |_| Support::Native)
            }
        }
    }

    fn fuses(&self) -> bool {
        self.facts().is_rewritten
    }

    fn simplifies(&self) -> bool {
        self.facts().is_rewritten
    }

    fn prefers_straight_code(&self) -> bool {
        !matches!(self, Self::Spir)
    }

    fn drops_idle_instructions(&self) -> bool {
        match self {
            Self::Nvptx(ptx) | Self::Nvvm(ptx) => ptx.drops_idle_instructions(),
            Self::Spir => false,
        }
    }
}
