//! What an effect may need of a device.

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
