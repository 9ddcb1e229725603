//! What one instruction of PTX risks by itself.

use imf_abi::SEED_REGISTER;

use super::parse::Instruction;
use crate::Hazard;
use crate::flow::Step;

const WIDE: &[&str] = &["f32", "f64", "f32x2"];
const NARROW: &[&str] = &["f16", "f16x2", "bf16", "bf16x2"];

impl Instruction<'_> {
    pub fn is_wide(&self) -> bool {
        self.has(WIDE)
    }

    fn is_float(&self) -> bool {
        self.has(WIDE) || self.has(NARROW)
    }

    pub fn is_sum_or_product(&self) -> bool {
        matches!(self.name(), "add" | "sub" | "mul") && self.is_float()
    }

    /// PTX lets its assembler fuse the sums and products that name no rounding.
    pub fn may_be_fused(&self) -> bool {
        self.is_sum_or_product() && !self.has(&["rn", "rz", "rm", "rp"])
    }

    pub fn is_fma(&self) -> bool {
        matches!(self.name(), "fma" | "mad") && self.is_float()
    }

    /// Whether its result has a register as imf's own PTX names them, where a compiler's have a `%`.
    pub fn is_imfs(&self) -> bool {
        let is_own = |name: &str| {
            name.strip_prefix(['h', 'r', 'd']).is_some_and(|it| it.parse::<u32>().is_ok())
        };
        matches!(self.targets(), &[target] if target == SEED_REGISTER || is_own(target))
    }

    /// Whether it is a matrix product of imf's, which has the defined bits on Hopper alone.
    pub fn is_imfs_product(&self) -> bool {
        self.name() == "wmma" && self.targets().first() == Some(&SEED_REGISTER)
    }

    pub fn hazard(&self) -> Option<Hazard> {
        let has_integers = || self.has(&["s32", "kind::i8"]);
        Some(match self.name() {
            _ if self.targets() == [SEED_REGISTER] => return None,
            "div" | "rcp" | "sqrt" | "rsqrt" if self.has(&["approx", "full"]) => {
                Hazard::ApproximateDivision
            }
            _ if self.has(&["approx"]) => Hazard::Estimate,
            // With float coordinates, the texture may be filtered.
            "tex" if self.opcode.ends_with(".f32") && !has_integers() => Hazard::Estimate,
            // A tensor map hides the type.
            "atom" | "red" | "multimem" | "cp" if self.has(&["add"]) => {
                return (self.is_float() || self.has(&["tensor"])).then_some(Hazard::FloatAtomic);
            }
            "mma" if !has_integers() => Hazard::TensorCore,
            "wmma" | "wgmma" | "tcgen05" if self.has(&["mma", "mma_async"]) && !has_integers() => {
                Hazard::TensorCore
            }
            _ if self.has(&["ftz"]) => Hazard::Flushing,
            _ => return None,
        })
    }

    /// How its result follows from its operands, where that is of interest.
    pub fn step(&self) -> Option<Step> {
        match self.name() {
            "mov" | "cvt" | "selp" | "and" | "or" | "shl" | "shr" | "prmt" | "bfe" | "bfi" => {
                Some(Step::Picked)
            }
            "add" | "sub" | "mul" | "fma" | "div" if self.is_float() => Some(Step::Rounded),
            _ => None,
        }
    }
}
