//! What one instruction of SPIR-V risks by itself.

use rspirv::spirv::{Decoration, Op, OpenclStd100Op};

use super::declarations::Declarations;
use super::settings::{of_flags, rounds_correctly};
use super::words::{Id, Instruction};
use crate::function::Callee;
use crate::{Hazard, builtins, names};

/// Intel's product of joint matrices, which Khronos's grammar lacks; and the range of their opcodes.
const JOINT_MATRIX_MAD: u16 = 6122;
const JOINT_MATRIX: std::ops::RangeInclusive<u16> = 6119..=6130;

/// Parts of the names in Intel's device library that compute nothing inexact.
const HARMLESS: [&str; 7] = ["assert", "exit", "mem", "rand", "abs", "div", "Convert"];

pub enum Outcome {
    Hazard(Hazard, String),
    Call(Callee),
}

/// The function that an instruction is in.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub module: &'a Declarations<'a>,
    pub options: &'a str,
    /// In imf's functions, divisions and roots are seeds.
    pub is_imfs: bool,
}

impl Context<'_> {
    pub fn flags(self, it: Instruction) -> Option<Outcome> {
        let flags = self.module.decoration(it.value()?, Decoration::FPFastMathMode)?;
        of_flags(flags).map(|(hazard, what)| Outcome::Hazard(hazard, what))
    }

    pub fn outcome(self, it: Instruction) -> Option<Outcome> {
        let bits = self.module.float_bits.get(&it.at(0)).copied();
        let Some(op) = it.op() else {
            let hazard = match it.opcode {
                JOINT_MATRIX_MAD => Hazard::TensorCore,
                other if JOINT_MATRIX.contains(&other) => return None,
                _ => Hazard::VendorMath,
            };
            return bits.map(|_| Outcome::Hazard(hazard, format!("opcode {}", it.opcode)));
        };
        let hazard = match op {
            Op::FunctionCall => return self.call(it, bits),
            Op::FunctionPointerCallINTEL => return Some(Outcome::Call(Callee::Any)),
            Op::ExtInst => return self.extended(it, bits),
            Op::AsmCallINTEL => Hazard::Unread,
            _ if bits.is_none() => return None,
            Op::FDiv if !self.is_correctly_rounded(it, "div", bits) => Hazard::ApproximateDivision,
            Op::Dot => Hazard::VendorMath,
            Op::ImageSampleExplicitLod => Hazard::Estimate,
            Op::AtomicFAddEXT => Hazard::FloatAtomic,
            Op::GroupFAdd
            | Op::GroupFMulKHR
            | Op::GroupNonUniformFAdd
            | Op::GroupNonUniformFMul => Hazard::GroupReduction,
            Op::CooperativeMatrixMulAddKHR | Op::SubgroupMatrixMultiplyAccumulateINTEL => {
                Hazard::TensorCore
            }
            _ if self.permits_error(it.at(1)) && op != Op::FDiv => Hazard::FastMath,
            _ => return None,
        };
        Some(Outcome::Hazard(hazard, format!("Op{op:?}")))
    }

    fn permits_error(self, value: Id) -> bool {
        let error = self.module.decoration(value, Decoration::FPMaxErrorDecorationINTEL);
        error.is_some_and(|ulp| f32::from_bits(ulp) > 0.5)
    }

    fn is_correctly_rounded(self, it: Instruction, operation: &str, bits: Option<u32>) -> bool {
        let is_required = bits == Some(64) || rounds_correctly(self.options, operation);
        self.is_imfs || is_required && !self.permits_error(it.at(1))
    }

    fn extended(self, it: Instruction, bits: Option<u32>) -> Option<Outcome> {
        match self.module.name(it.at(2)) {
            "OpenCL.std" => {
                let name = format!("{:?}", OpenclStd100Op::from_u32(it.at(3))?);
                self.math(it, &name, builtins::of_math(&name)?, bits)
            }
            set if set.contains("Debug") || set.starts_with("NonSemantic") => None,
            set => Some(Outcome::Hazard(Hazard::VendorMath, format!("{set} {}", it.at(3)))),
        }
    }

    fn math(
        self,
        it: Instruction,
        name: &str,
        hazard: Option<Hazard>,
        bits: Option<u32>,
    ) -> Option<Outcome> {
        let hazard = match name.trim_start_matches("__spirv_ocl_") {
            "sqrt" if self.is_correctly_rounded(it, "sqrt", bits) => None,
            "rsqrt" if self.is_imfs => None,
            // Runtimes compute it in f32, and round twice.
            "fma" if bits == Some(16) => Some(Hazard::VendorMath),
            _ => hazard,
        };
        Some(Outcome::Hazard(hazard?, name.into()))
    }

    fn call(self, it: Instruction, bits: Option<u32>) -> Option<Outcome> {
        let symbol = self.module.name(it.at(2));
        let (name, of_imf) = (names::plain(symbol), names::of_imf(symbol));
        let flagged = |hazard| Outcome::Hazard(hazard, name.into());
        // imf has `__devicelib_imf_*` too, but only Intel's `__imf_*` call them.
        let is_intels = name.strip_prefix("__devicelib_").is_some_and(|rest| match rest {
            _ if rest.starts_with("imf_") => self.is_imfs || of_imf.is_none(),
            _ => !HARMLESS.iter().any(|it| rest.contains(it)) || rest.starts_with(['c', '_']),
        });
        let callee = match self.module.defined.get(&it.at(2)) {
            _ if is_intels => return Some(flagged(Hazard::VendorMath)),
            _ if of_imf.flatten().is_some() => return of_imf.flatten().map(flagged),
            Some(&(place, _)) => Callee::Local(place),
            None if of_imf.is_some() => Callee::Imported(symbol.into()),
            None => match (builtins::of_math(name), builtins::of_other(name, bits.is_some())) {
                (Some(hazard), _) => return self.math(it, name, hazard, bits),
                (_, Some(hazard)) => return hazard.map(flagged),
                _ => Callee::Imported(symbol.into()),
            },
        };
        Some(Outcome::Call(callee))
    }
}
