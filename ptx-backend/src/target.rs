//! NVIDIA's architectures as targets.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use imf_ir::{Instruction, Op, Parallel, Rounding, Support, Target, Type};

use crate::{Unsupported, parallel, template};

/// Each architecture, and ten times the version of the PTX ISA that introduced it.
const ARCHITECTURES: [(u32, u32); 14] = [
    (70, 60),
    (72, 61),
    (75, 63),
    (80, 70),
    (86, 71),
    (87, 74),
    (88, 90),
    (89, 78),
    (90, 78),
    (100, 86),
    (103, 88),
    (110, 90),
    (120, 87),
    (121, 88),
];

/// PTX for one architecture, which later ones run too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ptx {
    /// The number in `sm_90`.
    pub sm: u32,
}

impl Ptx {
    /// The oldest architecture supported.
    pub const OLDEST: Self = Self { sm: 70 };

    /// The one whose tensor cores define the bits of a matrix product.
    pub const HOPPER: Self = Self { sm: 90 };

    /// The architectures that have instructions which the one before lacks, oldest first.
    pub const GENERATIONS: [Self; 4] =
        [Self::OLDEST, Self { sm: 80 }, Self { sm: 89 }, Self { sm: 90 }];

    /// Every known architecture, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        ARCHITECTURES.iter().map(|&(sm, _)| Self { sm })
    }

    /// The newest generation that a device of compute capability `sm` runs.
    pub fn for_device(sm: u32) -> Self {
        Self::GENERATIONS.into_iter().rfind(|target| target.sm <= sm).unwrap_or(Self::OLDEST)
    }

    /// What NVRTC is asked for on such a device. CUDA 13 has dropped everything before sm_75, so a
    /// device that can is asked for no less.
    pub fn for_nvrtc(sm: u32) -> Self {
        let turing = Self { sm: 75 };
        if sm >= turing.sm { Self::for_device(sm).max(turing) } else { Self::OLDEST }
    }

    pub(crate) fn names() -> String {
        Self::all().map(|target| target.to_string()).collect::<Vec<_>>().join(", ")
    }

    /// Ten times the lowest version of the PTX ISA that knows this architecture.
    pub(crate) fn version(self) -> Result<u32, Unsupported> {
        let known = ARCHITECTURES.iter().find(|entry| entry.0 == self.sm);
        known.map(|entry| entry.1).ok_or_else(|| Unsupported::Architecture(self.to_string()))
    }
}

/// It never fuses: every add and multiply names its rounding, which forbids contraction.
impl Target for Ptx {
    fn support(&self, instruction: Instruction) -> Support {
        use Rounding::{Down, Up, Zero};
        match (template(instruction, *self), instruction.op, instruction.operand) {
            (None, ..) => Support::Missing,
            (_, Op::Divide(Zero | Down | Up) | Op::Sqrt(Zero | Down | Up), _)
            | (_, Op::Reciprocal(Zero | Down | Up), _)
            | (_, Op::Abs, Type::BF16)
            | (_, Op::Reciprocal(_), Type::F32) => Support::Slow,
            _ => Support::Native,
        }
    }

    fn drops_idle_instructions(&self) -> bool {
        true
    }

    fn prefers_straight_code(&self) -> bool {
        true
    }

    fn has_effect(&self, effect: Parallel, _: Option<Type>) -> bool {
        parallel::is_native(effect, *self)
    }
}

impl Display for Ptx {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "sm_{}", self.sm)
    }
}

/// Reads `sm_90` or `90`.
impl FromStr for Ptx {
    type Err = Unsupported;

    fn from_str(name: &str) -> Result<Self, Unsupported> {
        let sm = name.strip_prefix("sm_").unwrap_or(name).parse().ok();
        let known = Self::all().find(|target| Some(target.sm) == sm);
        known.ok_or_else(|| Unsupported::Architecture(name.to_owned()))
    }
}
