//! What an effect may need of a device.

use imf_ir::{Machine, Reading};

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
    /// Clusters of blocks, or the certainty that there are none.
    Clusters,
    /// That other threads run while one tests a barrier object again and again.
    Polling,
    /// A counter of cycles.
    Clock,
    /// A true answer to where a pointer points.
    AddressSpaces,
    /// Barriers for a part of a block.
    PartialBarriers,
    /// A way to end a thread from within a function.
    Exit,
    /// NVIDIA's multiprocessors, timer and counters.
    Registers,
}

impl Need {
    /// All of them.
    pub const ALL: [Self; 13] = [
        Self::Warps,
        Self::BlockVotes,
        Self::F16,
        Self::F64,
        Self::WideAtomics,
        Self::Multimem,
        Self::Clusters,
        Self::Polling,
        Self::Clock,
        Self::AddressSpaces,
        Self::PartialBarriers,
        Self::Exit,
        Self::Registers,
    ];

    /// What a part of NVIDIA's hardware needs.
    pub(super) fn of(part: Machine) -> impl Iterator<Item = Self> {
        let own = match part {
            Machine::TestPhase => Some(Self::Polling),
            Machine::Register(.., Reading::Clock) => Some(Self::Clock),
            Machine::IsIn(_) => Some(Self::AddressSpaces),
            Machine::PartialBarrier => Some(Self::PartialBarriers),
            Machine::Exit => Some(Self::Exit),
            Machine::Register(.., Reading::Hardware) | Machine::Events => Some(Self::Registers),
            _ => None,
        };
        own.into_iter().chain(part.needs_clusters().then_some(Self::Clusters))
    }

    /// Whether only CUDA meets it.
    pub fn is_cuda(self) -> bool {
        matches!(self, Self::Multimem | Self::PartialBarriers | Self::Exit | Self::Registers)
    }

    /// Whether OpenCL and SYCL meet it only in the caller's own code, and so in a header.
    pub fn is_met_in_headers(self) -> bool {
        matches!(self, Self::Clock | Self::AddressSpaces)
    }

    /// The macro of `imf-sync.h` that is 1 where it is met.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Warps => "IMF_HAS_WARPS",
            Self::BlockVotes => "IMF_HAS_BLOCK_VOTES",
            Self::F16 => "IMF_HAS_F16_LOADS",
            Self::F64 => "IMF_HAS_F64_ACCESS",
            Self::WideAtomics => "IMF_HAS_WIDE_ATOMICS",
            Self::Multimem => "IMF_HAS_MULTIMEM",
            Self::Clusters => "IMF_HAS_CLUSTERS",
            Self::Polling => "IMF_HAS_POLLING",
            Self::Clock => "IMF_HAS_CLOCK",
            Self::AddressSpaces => "IMF_HAS_ADDRESS_SPACES",
            Self::PartialBarriers => "IMF_HAS_PARTIAL_BARRIERS",
            Self::Exit => "IMF_HAS_EXIT",
            Self::Registers => "IMF_HAS_NVIDIA_REGISTERS",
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
            Self::Clusters => "sm_90 or newer, if in CUDA",
            Self::Polling => {
                "CUDA, or IMF_ALLOW_POLLING: elsewhere a loop that waits for another work-item may \
                 never end, so define that only if a barrier comes before each test that must succeed"
            }
            Self::Clock => "a device with a clock (cl_khr_kernel_clock)",
            Self::AddressSpaces => {
                "CUDA, or a pointer whose type names its address space: CPU devices find a generic \
                 pointer in every space"
            }
            Self::PartialBarriers => "CUDA: elsewhere a barrier waits for the whole work-group",
            Self::Exit => "CUDA: elsewhere a work-item ends only by returning from its kernel",
            Self::Registers => {
                "CUDA: OpenCL and SYCL have no multiprocessor, warp slot, launch number, timer in \
                 nanoseconds or profiler's counter"
            }
        }
    }
}
