//! SPIR's float instructions and OpenCL's built-in functions.

use imf_ir::{
    Approximation, Comparison, Format, Grade, Instruction, NanTo, Op, Rounding, Seed, Tie, Type,
};

use crate::Flavour::Spir;
use crate::table::{Code, predicate};

pub(crate) fn code(instruction: Instruction) -> Option<Code> {
    let integer = matches!(instruction.operand, Type::Int(_));
    match (instruction.op, instruction.operand) {
        (Op::Convert(rounding), _) => conversion(instruction, rounding),
        (Op::MulHigh, _) if integer => built_in("mul_hi", instruction, "$1"),
        (Op::Average(Tie::Down), _) if integer => built_in("hadd", instruction, "$1"),
        (Op::Average(Tie::Up), _) if integer => built_in("rhadd", instruction, "$1"),
        (_, Type::Float(format @ (Format::F32 | Format::F64))) => float(instruction, format),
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

/// A call with the instruction's operands, but `first` for the first.
fn built_in(name: &str, instruction: Instruction, first: &str) -> Option<Code> {
    let (types, result) = (instruction.operands(), Some(instruction.result));
    let letters = types.iter().map(|&ty| Some(opencl_type(ty)?.1)).collect::<Option<String>>()?;
    let name = format!("_Z{}{name}{letters}", name.len());
    let signature = |values: [&str; 3]| {
        Spir.signature(&name, result, types.iter().copied().zip(values.map(String::from)))
    };
    let declaration = Some(format!("declare {} #1", signature([""; 3])));
    Some(Code { declaration, ..Code::new(format!("call {}", signature([first, "$2", "$3"]))) })
}

fn float(instruction: Instruction, format: Format) -> Option<Code> {
    use Rounding::{Down, Nearest, Up, Zero};
    let ty = Spir.ty(format.into());
    let plain = |name: &str, operands: &str| Some(Code::new(format!("{name} {ty} {operands}")));
    let call = |name| built_in(name, instruction, "$1");
    // OpenCL requires correctly rounded division and square root of f64 only.
    let double = format == Format::F64;
    match instruction.op {
        Op::Compare(Comparison::Ne) => plain("fcmp une", "$1, $2"),
        Op::Compare(relation) => plain(&format!("fcmp o{}", predicate(relation)), "$1, $2"),
        Op::Neg => plain("fneg", "$1"),
        Op::FloatAdd(Nearest) => plain("fadd", "$1, $2"),
        Op::FloatMul(Nearest) | Op::ExactMul => plain("fmul", "$1, $2"),
        Op::Fence => Some(fence(format)),
        Op::Divide(Nearest) if double => plain("fdiv", "$1, $2"),
        Op::Reciprocal(Nearest) if double => plain("fdiv", "1.0, $1"),
        Op::Seed(Seed::Reciprocal, Grade::Coarse) => plain("fdiv", "1.0, $1"),
        Op::Sqrt(Nearest) if double => call("sqrt"),
        Op::Seed(Seed::Sqrt, Grade::Coarse) => call("sqrt"),
        Op::Seed(Seed::Rsqrt, Grade::Coarse) => call("rsqrt"),
        Op::Abs => call("fabs"),
        Op::CopySign => call("copysign"),
        Op::Fma(Nearest) => call("fma"),
        Op::RoundToIntegral(Nearest) => call("rint"),
        Op::RoundToIntegral(Zero) => call("trunc"),
        Op::RoundToIntegral(Down) => call("floor"),
        Op::RoundToIntegral(Up) => call("ceil"),
        Op::Approximate(Approximation::Exp2) => call("exp2"),
        // PoCL's `log2` returns a signalling NaN as it is.
        Op::Approximate(Approximation::Log2) => Some(
            plain("fadd", "$1, 0.0")?.then("quiet", built_in("log2", instruction, "$0.quiet")?),
        ),
        Op::ToInteger(Zero, NanTo::Zero) => {
            let name = format!("convert_{}_sat", opencl_type(instruction.result)?.0);
            if double || instruction.result != Type::U32 {
                return call(&name);
            }
            // Intel's CPU runtime turns a NaN into 2^31 here, against the specification.
            let clamp = Code::new("select i1 $0.positive, float $1, float 0.0");
            let clamped = plain("fcmp ogt", "$1, 0.0")?.then("positive", clamp);
            Some(clamped.then("clamped", built_in(&name, instruction, "$0.clamped")?))
        }
        _ => None,
    }
}

/// OpenCL's `min`, since LLVM would make a select of floats of a select of their bits, and move an
/// add into its arms.
fn fence(format: Format) -> Code {
    let limit = format.sign_mask() | format.quiet_nan();
    let (words, name, limit) = match format {
        Format::F64 => ("i64", "_Z3minmm", limit as i64),
        _ => ("i32", "_Z3minjj", (limit as i32).into()),
    };
    let (float, callee) = (Spir.ty(format.into()), format!("spir_func {words} @{name}"));
    let minimum = Code {
        declaration: Some(format!("declare {callee}({words}, {words}) #1")),
        ..Code::new(format!("call {callee}({words} $0.words, {words} {limit})"))
    };
    let back = Code::new(format!("bitcast {words} $0.fenced to {float}"));
    Code::new(format!("bitcast {float} $1 to {words}")).then("words", minimum).then("fenced", back)
}

fn conversion(instruction: Instruction, rounding: Rounding) -> Option<Code> {
    let Instruction { operand, result, .. } = instruction;
    let name = match (operand, result) {
        (Type::S32 | Type::S64, Type::F32 | Type::F64) => "sitofp",
        (Type::U32 | Type::U64, Type::F32 | Type::F64) => "uitofp",
        (Type::F16, Type::F32) | (Type::F32, Type::F64) => "fpext",
        (Type::F64, Type::F32) | (Type::F32, Type::F16) => "fptrunc",
        _ => return None,
    };
    let cast = Code::new(format!("{name} {} $1 to {}", Spir.ty(operand), Spir.ty(result)));
    let mode = match rounding {
        _ if result.bits() > operand.bits() => return Some(cast),
        Rounding::Nearest => return Some(cast),
        Rounding::Zero => "rtz",
        Rounding::Down => "rtn",
        Rounding::Up => "rtp",
    };
    let to = if result == Type::F16 { "half" } else { opencl_type(result)?.0 };
    built_in(&format!("convert_{to}_{mode}"), instruction, "$1")
}
