//! One function: its names, its body, and what it needs of a device.

use std::sync::OnceLock;

use imf_ir::build::{self, Any, Bool, Handle};
use imf_ir::{Format, Function, Linkage, Parallel, Space, Type};

use crate::{Parameter, Signature};

pub(crate) const PREFIX: &str = "__imf_";

/// Takes every parameter but the output pointers. Gives the return value, element by element, and
/// then what is stored through those.
pub(crate) type Body = Box<dyn Fn(&[Any]) -> Vec<Any> + Send + Sync>;

/// One function of the catalogue.
pub struct Definition {
    /// The name, without `__imf_`.
    pub name: String,
    /// The family that it is listed and selected by.
    pub family: &'static str,
    /// What it takes and gives.
    pub signature: Signature,
    /// What it does, in a line.
    pub summary: &'static str,
    /// The OpenCL address spaces that have an export of their own.
    pub(crate) spaces: &'static [Space],
    pub(crate) body: Body,
    pub(crate) needs: OnceLock<Vec<Need>>,
}

/// One name that a linker sees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// The whole name.
    pub name: String,
    /// Where its pointers point.
    pub space: Space,
}

/// Something that not every device has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// Sub-groups of 32.
    Warps,
    /// Reductions over a work-group.
    BlockVotes,
    /// f16.
    F16,
    /// f64.
    F64,
    /// 64-bit atomics.
    WideAtomics,
    /// The `multimem` instructions.
    Multimem,
}

impl Need {
    /// All of them.
    pub const ALL: [Self; 6] =
        [Self::Warps, Self::BlockVotes, Self::F16, Self::F64, Self::WideAtomics, Self::Multimem];

    /// The macro of `imf-sync.h` that is 1 where it is met.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Warps => "IMF_HAS_WARPS",
            Self::BlockVotes => "IMF_HAS_BLOCK_VOTES",
            Self::F16 => "IMF_HAS_F16_LOADS",
            Self::F64 => "IMF_HAS_F64_ACCESS",
            Self::WideAtomics => "IMF_HAS_WIDE_ATOMICS",
            Self::Multimem => "IMF_HAS_MULTIMEM",
        }
    }

    /// What is needed, to follow "needs".
    pub fn wording(self) -> &'static str {
        match self {
            Self::Warps => "a device with sub-groups of 32, and OpenCL C 2.0 or newer",
            Self::BlockVotes => "the work-group functions of OpenCL C 2.0",
            Self::F16 => "cl_khr_fp16",
            Self::F64 => "cl_khr_fp64",
            Self::WideAtomics => "cl_khr_int64_base_atomics and cl_khr_int64_extended_atomics",
            Self::Multimem => "CUDA on sm_90 or newer; its _each form runs everywhere",
        }
    }
}

impl Definition {
    /// `__imf_<name>`.
    pub fn primary_name(&self) -> String {
        format!("{PREFIX}{}", self.name)
    }

    /// Every name, the primary one first. CUDA and SYCL have only that, since all their pointers
    /// are generic.
    pub fn exports(&self) -> Vec<Export> {
        let named = self.spaces.iter().map(|&space| Export {
            name: format!("{}_{}", self.primary_name(), format!("{space:?}").to_lowercase()),
            space,
        });
        [self.primary()].into_iter().chain(named).collect()
    }

    pub(crate) fn primary(&self) -> Export {
        Export { name: self.primary_name(), space: Space::Generic }
    }

    /// What a device must have to run it.
    pub fn needs(&self) -> &[Need] {
        self.needs.get_or_init(|| self.find_needs())
    }

    fn find_needs(&self) -> Vec<Need> {
        let function = self.exported(&self.primary());
        let of_effects = function.parallel_effects().filter_map(|effect| match effect {
            (Parallel::RequireWarp, _) => Some(Need::Warps),
            (Parallel::BlockVote(_), _) => Some(Need::BlockVotes),
            (Parallel::Multimem(..), _) => Some(Need::Multimem),
            (Parallel::Atomic(..), Some(ty)) if ty.bits() == 64 => Some(Need::WideAtomics),
            _ => None,
        });
        let formats = [(Format::F16, Need::F16), (Format::F64, Need::F64)].into_iter();
        formats.filter(|it| function.uses(it.0)).map(|it| it.1).chain(of_effects).collect()
    }

    /// The function by the C ABI.
    pub fn exported(&self, export: &Export) -> Function {
        let parameters = &self.signature.parameters;
        let types = Vec::from_iter(parameters.iter().map(|it| it.1.ir_type(export.space)));
        build::function(&export.name, Linkage::Export, &types, |arguments| {
            let (inputs, outputs) = arguments.split_at(self.inputs().count());
            let mut results = (self.body)(inputs);
            let stored = results.split_off(results.len() - outputs.len());
            outputs.iter().zip(stored).for_each(|(to, value)| to.pointer().store(value));
            results
        })
    }

    /// The function as an `asm` statement can hold it: it gives what it would store, each
    /// `Bool` is a `U32`, and a byte that it gives is extended to 32 bits.
    pub(crate) fn by_value(&self, space: Space) -> Function {
        let types = Vec::from_iter(self.inputs().map(|(_, parameter)| parameter.ir_type(space)));
        let words =
            Vec::from_iter(types.iter().map(|&ty| if ty == Type::Bool { Type::U32 } else { ty }));
        build::function(&self.name, Linkage::Internal, &words, |arguments| {
            let narrowed = |(&word, &ty): (&Any, &Type)| match ty {
                Type::Bool => word.int().ne(0).any(),
                _ => word,
            };
            let widened = |value: Any| match value.ty() {
                Type::Bool => Bool::from_any(value).to_int(Type::U32).any(),
                Type::S8 | Type::U8 => value.int().promoted().any(),
                _ => value,
            };
            let arguments = Vec::from_iter(arguments.iter().zip(&types).map(narrowed));
            Vec::from_iter((self.body)(&arguments).into_iter().map(widened))
        })
    }

    /// The parameters before the output pointers.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = (&'static str, Parameter)> {
        self.signature.parameters.iter().copied().filter(|it| !matches!(it.1, Parameter::Out(_)))
    }
}
