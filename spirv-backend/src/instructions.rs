//! The table of native instructions.

use imf_ir::{
    Approximation, Comparison, Format, Grade, Instruction, Integer, NanTo, Op, Rounding, Seed, Tie,
    Type,
};
use rspirv::spirv::{FPRoundingMode, Op as Core, OpenclStd100Op as Library};

/// One SPIR-V instruction.
#[derive(Clone, Copy)]
pub enum Opcode {
    /// Of the core set.
    Core(Core),
    /// Of `OpenCL.std`.
    Library(Library),
}

/// How an instruction of the IR is written.
#[derive(Clone, Copy)]
pub enum Form {
    /// With the same operands and result.
    Direct(Opcode),
    /// With the second operand, a `U32`, extended to the first one's width.
    Indexed(Core),
    /// At the operand's width, then narrowed to a `U32`.
    Count(Opcode),
    /// A conversion with an `FPRoundingMode`.
    Rounded(Core, FPRoundingMode),
    /// A plain conversion of what is in range, and a choice of the other results. Intel's CPU runtime
    /// has no `SaturatedConversion` for sub-groups of 32 and 64.
    Truncated(Format, Integer),
    /// Of the operand plus +0, which makes a NaN quiet and a zero positive.
    Quieted(Opcode),
    /// With 1, or true, as a further first operand.
    FromOne(Core),
    /// An `OpBitcast`, or nothing if SPIR-V has one type for both.
    Bitcast,
}

/// The form of `instruction`, if OpenCL has one with exactly its meaning.
pub fn form(instruction: Instruction) -> Option<Form> {
    let Instruction { op, operand, result } = instruction;
    match (op, operand) {
        (Op::Select, _) => core(Core::Select),
        (Op::Bitcast, _) => Some(Form::Bitcast),
        (Op::Offset, _) => Some(Form::Indexed(Core::InBoundsPtrAccessChain)),
        (Op::ToGeneric, _) => core(Core::PtrCastToGeneric),
        (Op::Resize, Type::Int(from)) if from.signed && result.bits() > from.bits => {
            core(Core::SConvert)
        }
        (Op::Resize, _) => core(Core::UConvert),
        (Op::Convert(rounding), _) => conversion(operand, result, rounding),
        (_, Type::Bool) => logical(op),
        (_, Type::Int(word)) => integer(op, word.signed),
        (_, Type::Float(format @ (Format::F32 | Format::F64))) => float(op, format, result),
        // Runtimes compute f16 in f32 and round twice. There is no bf16 or packed arithmetic.
        _ => None,
    }
}

fn core(opcode: Core) -> Option<Form> {
    Some(Form::Direct(Opcode::Core(opcode)))
}

fn library(opcode: Library) -> Option<Form> {
    Some(Form::Direct(Opcode::Library(opcode)))
}

fn logical(op: Op) -> Option<Form> {
    match op {
        Op::And => core(Core::LogicalAnd),
        Op::Or => core(Core::LogicalOr),
        Op::Xor => core(Core::LogicalNotEqual),
        // Intel's GPU compiler of 2022 stops at `OpLogicalNot`.
        Op::Not => Some(Form::FromOne(Core::LogicalNotEqual)),
        _ => None,
    }
}

fn integer(op: Op, signed: bool) -> Option<Form> {
    let core_by_sign = |s, u| core(if signed { s } else { u });
    let library_by_sign = |s, u| library(if signed { s } else { u });
    match op {
        Op::Compare(relation) => match relation {
            Comparison::Eq => core(Core::IEqual),
            Comparison::Ne => core(Core::INotEqual),
            Comparison::Lt => core_by_sign(Core::SLessThan, Core::ULessThan),
            Comparison::Le => core_by_sign(Core::SLessThanEqual, Core::ULessThanEqual),
            Comparison::Gt => core_by_sign(Core::SGreaterThan, Core::UGreaterThan),
            Comparison::Ge => core_by_sign(Core::SGreaterThanEqual, Core::UGreaterThanEqual),
        },
        Op::And => core(Core::BitwiseAnd),
        Op::Or => core(Core::BitwiseOr),
        Op::Xor => core(Core::BitwiseXor),
        Op::Not => core(Core::Not),
        Op::ShiftLeft => Some(Form::Indexed(Core::ShiftLeftLogical)),
        Op::ShiftRight if signed => Some(Form::Indexed(Core::ShiftRightArithmetic)),
        Op::ShiftRight => Some(Form::Indexed(Core::ShiftRightLogical)),
        Op::CountOnes => Some(Form::Count(Opcode::Library(Library::popcount))),
        Op::LeadingZeros => Some(Form::Count(Opcode::Library(Library::clz))),
        Op::Neg => core(Core::SNegate),
        Op::Add => core(Core::IAdd),
        Op::Sub => core(Core::ISub),
        Op::Mul => core(Core::IMul),
        Op::Min => library_by_sign(Library::s_min, Library::u_min),
        Op::Max => library_by_sign(Library::s_max, Library::u_max),
        Op::MulHigh => library_by_sign(Library::s_mul_hi, Library::u_mul_hi),
        Op::Average(Tie::Down) => library_by_sign(Library::s_hadd, Library::u_hadd),
        Op::Average(Tie::Up) => library_by_sign(Library::s_rhadd, Library::u_rhadd),
        _ => None,
    }
}

/// `fmin` and `fmax` are absent: OpenCL leaves the order of zeros and signalling NaNs open.
fn float(op: Op, format: Format, result: Type) -> Option<Form> {
    use Rounding::{Down, Nearest, Up, Zero};
    // OpenCL requires correctly rounded division and square root of f64 only.
    let double = format == Format::F64;
    match op {
        Op::Compare(relation) => core(match relation {
            Comparison::Eq => Core::FOrdEqual,
            Comparison::Ne => Core::FUnordNotEqual,
            Comparison::Lt => Core::FOrdLessThan,
            Comparison::Le => Core::FOrdLessThanEqual,
            Comparison::Gt => Core::FOrdGreaterThan,
            Comparison::Ge => Core::FOrdGreaterThanEqual,
        }),
        Op::Neg => core(Core::FNegate),
        Op::Abs => library(Library::fabs),
        Op::CopySign => library(Library::copysign),
        Op::FloatAdd(Nearest) => core(Core::FAdd),
        Op::FloatMul(Nearest) | Op::ExactMul => core(Core::FMul),
        Op::Fma(Nearest) => library(Library::fma),
        Op::Divide(Nearest) if double => core(Core::FDiv),
        Op::Reciprocal(Nearest) if double => Some(Form::FromOne(Core::FDiv)),
        Op::Sqrt(Nearest) if double => library(Library::sqrt),
        Op::RoundToIntegral(Nearest) => library(Library::rint),
        Op::RoundToIntegral(Zero) => library(Library::trunc),
        Op::RoundToIntegral(Down) => library(Library::floor),
        Op::RoundToIntegral(Up) => library(Library::ceil),
        Op::ToInteger(Zero, NanTo::Zero) => match result {
            Type::Int(word) if word.bits >= 32 => Some(Form::Truncated(format, word)),
            _ => None,
        },
        Op::Seed(Seed::Reciprocal, Grade::Coarse) => Some(Form::FromOne(Core::FDiv)),
        Op::Seed(Seed::Sqrt, Grade::Coarse) => library(Library::sqrt),
        Op::Seed(Seed::Rsqrt, Grade::Coarse) => library(Library::rsqrt),
        // `native_exp2` and `native_log2` are hundreds of ULP off on Intel's CPU runtime.
        Op::Approximate(Approximation::Exp2) => library(Library::exp2),
        // PoCL's `log2` returns a signalling NaN as it is.
        Op::Approximate(Approximation::Log2) => Some(Form::Quieted(Opcode::Library(Library::log2))),
        _ => None,
    }
}

fn conversion(from: Type, to: Type, rounding: Rounding) -> Option<Form> {
    let opcode = match (from, to) {
        (Type::S32 | Type::S64, Type::F32 | Type::F64) => Core::ConvertSToF,
        (Type::U32 | Type::U64, Type::F32 | Type::F64) => Core::ConvertUToF,
        (Type::F16 | Type::F64, Type::F32) | (Type::F32, Type::F16 | Type::F64) => Core::FConvert,
        _ => return None,
    };
    let mode = match rounding {
        // A widening is exact, and a conversion to a float rounds to nearest by default.
        _ if to.bits() > from.bits() => return core(opcode),
        Rounding::Nearest => return core(opcode),
        Rounding::Zero => FPRoundingMode::RTZ,
        Rounding::Down => FPRoundingMode::RTN,
        Rounding::Up => FPRoundingMode::RTP,
    };
    Some(Form::Rounded(opcode, mode))
}
