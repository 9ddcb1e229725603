//! Prints imf's IR as the text of an LLVM module.
//!
//! Pointers are written with their types: libnvvm and LLVM 15's SPIR-V translator need that, and
//! later versions of LLVM read them as opaque ones.

mod body;
mod module;
mod nvptx;
mod spelling;
mod spir;
mod table;

use imf_ir::{Action, Effect, Function, Instruction, Linkage, Support, Target, Validated};
use imf_ptx_backend::Ptx;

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

impl Flavour {
    fn ptx(self) -> Option<Ptx> {
        match self {
            Self::Nvptx(ptx) | Self::Nvvm(ptx) => Some(ptx),
            Self::Spir => None,
        }
    }
}

impl Target for Flavour {
    fn support(&self, instruction: Instruction) -> Support {
        match self.ptx() {
            Some(ptx) => ptx.support(instruction),
            None => table::code(instruction, *self).map_or(Support::Missing, |_| Support::Native),
        }
    }

    /// Intel's GPU compiler does. Nothing fuses with inline PTX that names its rounding.
    fn fuses(&self) -> bool {
        *self == Self::Spir
    }

    fn simplifies(&self) -> bool {
        *self == Self::Spir
    }

    fn drops_idle_instructions(&self) -> bool {
        self.ptx().is_some_and(|ptx| ptx.drops_idle_instructions())
    }
}

/// Something that a library of this flavour cannot hold.
#[derive(Debug, thiserror::Error)]
#[error("`{function}` has {feature}, which an LLVM library for this target lacks")]
pub struct Unsupported {
    function: String,
    feature: String,
}

/// `module`, which has no kernels, as text.
pub fn emit(module: &Validated, flavour: Flavour) -> Result<String, Unsupported> {
    for function in &module.functions {
        if let Some(feature) = missing_feature(function, flavour) {
            return Err(Unsupported { function: function.name.clone(), feature });
        }
    }
    Ok(module::text(module, flavour))
}

fn missing_feature(function: &Function, flavour: Flavour) -> Option<String> {
    let threaded = function.body.walk().any(|statement| {
        matches!(statement.action, Action::Effect(Effect::ThreadIndex | Effect::AtomicAdd))
    });
    if threaded
        || function.parallel_effects().next().is_some()
        || function.linkage == Linkage::Kernel
    {
        return Some("threads".to_owned());
    }
    if function.results.len() > 1 {
        return Some("several results".to_owned());
    }
    let missing = function.instructions().find(|&each| flavour.support(each) == Support::Missing);
    missing.map(|instruction| format!("`{instruction}`"))
}
