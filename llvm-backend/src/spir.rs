//! SPIR's float instructions and OpenCL's built-in functions.

use std::slice;

use imf_ir::{
    Approximation, Format, Grade, Instruction, Integer, NanTo, Op, Rounding, Seed, Tie, Type,
};

use crate::Flavour::Spir;
use crate::builder::Builder;
use crate::syntax::keyword::*;
use crate::syntax::{Operand, Operation};
use crate::table::predicate;

pub(crate) fn code(code: &mut Builder, instruction: Instruction, x: &[Operand]) -> Option<Operand> {
    let integer = matches!(instruction.operand, Type::Int(_));
    match (instruction.op, instruction.operand) {
        (Op::Convert(rounding), _) => conversion(code, instruction, rounding, x),
        (Op::MulHigh, _) if integer => built_in(code, "mul_hi", instruction, x),
        (Op::Average(Tie::Down), _) if integer => built_in(code, "hadd", instruction, x),
        (Op::Average(Tie::Up), _) if integer => built_in(code, "rhadd", instruction, x),
        (_, Type::Float(format @ (Format::F32 | Format::F64))) => {
            float(code, instruction, format, x)
        }
        _ => None,
    }
}

/// OpenCL C's name for a type, and its letter in a mangled name.
fn opencl_type(ty: Type) -> Option<(&'static str, char)> {
    Some(match ty {
        Type::S32 => ("int", 'i'),
        Type::U32 => ("uint", 'j'),
        Type::S64 => ("long", 'l'),
        Type::U64 => ("ulong", 'm'),
        Type::F32 => ("float", 'f'),
        Type::F64 => ("double", 'd'),
        _ => return None,
    })
}

/// A call at the instruction's types.
fn built_in(
    code: &mut Builder,
    name: &str,
    instruction: Instruction,
    x: &[Operand],
) -> Option<Operand> {
    let types = instruction.operands();
    let letters = types.iter().map(|&ty| Some(opencl_type(ty)?.1)).collect::<Option<String>>()?;
    let signature = Spir.signature(Some(instruction.result), &types);
    Some(code.built_in(&format!("_Z{}{name}{letters}", name.len()), signature, x))
}

fn float(
    code: &mut Builder,
    instruction: Instruction,
    format: Format,
    x: &[Operand],
) -> Option<Operand> {
    use Rounding::{Down, Nearest, Up, Zero};
    let ty = Spir.ty(format.into());
    let one = if format == Format::F64 { 1f64.to_bits() } else { 1f32.to_bits().into() };
    let [zero, one] = [0, one].map(|bits| Operand::constant(ty.clone(), bits));
    let mut call = |name| built_in(code, name, instruction, x);
    // OpenCL requires correctly rounded division and square root of f64 only.
    let double = format == Format::F64;
    Some(match instruction.op {
        Op::Compare(relation) => {
            code.compare(predicate(relation, [OEQ, UNE, OLT, OLE, OGT, OGE]), &x[0], &x[1])
        }
        Op::Neg => code.compute(ty, Operation::Negate, &[&x[0]]),
        Op::FloatAdd(Nearest) => code.binary(FADD, &x[0], &x[1]),
        Op::FloatMul(Nearest) | Op::ExactMul => code.binary(FMUL, &x[0], &x[1]),
        Op::Fence => fence(code, format, &x[0])?,
        Op::Divide(Nearest) if double => code.binary(FDIV, &x[0], &x[1]),
        Op::Reciprocal(Nearest) if double => code.binary(FDIV, &one, &x[0]),
        Op::Seed(Seed::Reciprocal, Grade::Coarse) => code.binary(FDIV, &one, &x[0]),
        Op::Sqrt(Nearest) if double => call("sqrt")?,
        Op::Seed(Seed::Sqrt, Grade::Coarse) => call("sqrt")?,
        Op::Seed(Seed::Rsqrt, Grade::Coarse) => call("rsqrt")?,
        Op::Abs => call("fabs")?,
        Op::CopySign => call("copysign")?,
        Op::Fma(Nearest) => call("fma")?,
        Op::RoundToIntegral(Nearest) => call("rint")?,
        Op::RoundToIntegral(Zero) => call("trunc")?,
        Op::RoundToIntegral(Down) => call("floor")?,
        Op::RoundToIntegral(Up) => call("ceil")?,
        Op::Approximate(Approximation::Exp2) => call("exp2")?,
        // PoCL's `log2` returns a signalling NaN as it is.
        Op::Approximate(Approximation::Log2) => {
            let quiet = code.binary(FADD, &x[0], &zero);
            built_in(code, "log2", instruction, &[quiet])?
        }
        Op::ToInteger(Zero, NanTo::Zero) => match instruction.result {
            Type::Int(word) if word.bits >= 32 => truncated(code, format, word, &x[0])?,
            _ => return None,
        },
        _ => return None,
    })
}

/// A plain conversion of what is in range and no fraction, and a choice of the other results.
/// Intel's CPU runtime has no `convert_int_sat` for sub-groups of 32 and 64.
fn truncated(code: &mut Builder, format: Format, word: Integer, x: &Operand) -> Option<Operand> {
    let float = |bits| Operand::constant(x.ty.clone(), bits);
    let [bottom, top] = format.cast_range(word);
    let abs = Instruction::uniform(Op::Abs, Type::Float(format));
    let (cast, size) = match word.signed {
        true => (FPTOSI, built_in(code, "fabs", abs, slice::from_ref(x))?),
        false => (FPTOUI, x.clone()),
    };
    let is_whole = code.compare(OGE, &size, &float(format.power_of_two(0)));
    let is_below = code.compare(OLT, &size, &float(top));
    let is_in_range = code.binary(AND, &is_whole, &is_below);
    let safe = code.select(&is_in_range, x, &float(0));
    let mut result = code.cast(cast, &safe, Spir.ty(Type::Int(word)));
    let lowest = word.signed.then_some((OLE, bottom, word.lowest()));
    for (relation, bound, end) in [(OGE, top, word.highest())].into_iter().chain(lowest) {
        let is_beyond = code.compare(relation, x, &float(bound));
        let end = Operand::constant(result.ty.clone(), end as u64 & word.mask());
        result = code.select(&is_beyond, &end, &result);
    }
    Some(result)
}

/// OpenCL's `min`, since LLVM would make a select of floats of a select of their bits, and move an
/// add into its arms.
fn fence(code: &mut Builder, format: Format, x: &Operand) -> Option<Operand> {
    let word = if format == Format::F64 { Type::U64 } else { Type::U32 };
    let bits = code.cast(BITCAST, x, Spir.ty(word));
    let limit = Operand::constant(Spir.ty(word), format.sign_mask() | format.quiet_nan());
    let fenced = built_in(code, "min", Instruction::uniform(Op::Min, word), &[bits, limit])?;
    Some(code.cast(BITCAST, &fenced, x.ty.clone()))
}

fn conversion(
    code: &mut Builder,
    instruction: Instruction,
    rounding: Rounding,
    x: &[Operand],
) -> Option<Operand> {
    let Instruction { operand, result, .. } = instruction;
    let cast = match (operand, result) {
        (Type::S32 | Type::S64, Type::F32 | Type::F64) => SITOFP,
        (Type::U32 | Type::U64, Type::F32 | Type::F64) => UITOFP,
        (Type::F16, Type::F32) | (Type::F32, Type::F64) => FPEXT,
        (Type::F64, Type::F32) | (Type::F32, Type::F16) => FPTRUNC,
        _ => return None,
    };
    let mode = match if result.bits() > operand.bits() { Rounding::Nearest } else { rounding } {
        Rounding::Nearest => return Some(code.cast(cast, &x[0], Spir.ty(result))),
        Rounding::Zero => "rtz",
        Rounding::Down => "rtn",
        Rounding::Up => "rtp",
    };
    let to = if result == Type::F16 { "half" } else { opencl_type(result)?.0 };
    built_in(code, &format!("convert_{to}_{mode}"), instruction, x)
}
