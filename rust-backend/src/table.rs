//! How Rust spells types, constants and instructions.

use imf_ir::{Approximation, Grade, Instruction, NanTo, Op, Rounding, Seed, Type};

pub(crate) fn rust_type(ty: Type) -> String {
    match ty {
        Type::Bool => "bool".into(),
        Type::F32 | Type::F64 => format!("f{}", ty.bits()),
        Type::Int(integer) if integer.signed => format!("i{}", ty.bits()),
        Type::Pointer(_, element) => format!("&[{}]", rust_type(element.into())),
        _ => format!("u{}", ty.bits()),
    }
}

pub(crate) fn literal(ty: Type, bits: u64) -> String {
    let name = rust_type(ty);
    let digits = match ty {
        Type::Bool => return (bits != 0).to_string(),
        Type::Int(integer) if integer.signed => integer.decode(bits).to_string(),
        Type::F32 if f32::from_bits(bits as u32).is_finite() => {
            format!("{:e}", f32::from_bits(bits as u32))
        }
        Type::F64 if f64::from_bits(bits).is_finite() => format!("{:e}", f64::from_bits(bits)),
        Type::F32 | Type::F64 => return format!("{name}::from_bits({bits:#x})"),
        _ => format!("{bits:#x}"),
    };
    if digits.starts_with('-') { format!("({digits}_{name})") } else { format!("{digits}_{name}") }
}

pub(crate) fn is_float(ty: Type) -> bool {
    matches!(ty, Type::F32 | Type::F64)
}

/// The expression with exactly the meaning of `instruction`, of the operands `$1`, `$2` and `$3`.
pub(crate) fn expression(Instruction { op, operand, result }: Instruction) -> Option<String> {
    let is_word = |ty| matches!(ty, Type::Int(word) if word.bits >= 32);
    let is_number = is_float(operand) || is_word(operand);
    let to = rust_type(result);
    Some(match op {
        Op::Select => "if $1 { $2 } else { $3 }".into(),
        Op::Bitcast => {
            let bits = if is_float(operand) { "$1.to_bits()" } else { "$1" };
            match is_float(result) {
                true => format!("{to}::from_bits({bits} as u{})", result.bits()),
                false => format!("{bits} as {to}"),
            }
        }
        Op::Offset => "$1.get($2 as usize..).unwrap_or_default()".into(),
        Op::Resize => format!("$1 as {to}"),
        Op::Convert(Rounding::Nearest) if is_number && is_float(result) => format!("$1 as {to}"),
        Op::ToInteger(Rounding::Zero, NanTo::Zero) if is_number && is_word(result) => {
            format!("$1 as {to}")
        }
        Op::Compare(relation) if is_number => format!("$1 {} $2", relation.operator()),
        _ if is_float(operand) => float(op, operand.bits())?,
        _ if is_number || operand == Type::Bool => integer(op)?.into(),
        _ => return None,
    })
}

fn integer(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::And => "$1 & $2",
        Op::Or => "$1 | $2",
        Op::Xor => "$1 ^ $2",
        Op::Not => "!$1",
        Op::ShiftLeft => "$1.wrapping_shl($2)",
        Op::ShiftRight => "$1.wrapping_shr($2)",
        Op::Neg => "$1.wrapping_neg()",
        Op::Add => "$1.wrapping_add($2)",
        Op::Sub => "$1.wrapping_sub($2)",
        Op::Mul => "$1.wrapping_mul($2)",
        Op::Min => "$1.min($2)",
        Op::Max => "$1.max($2)",
        Op::CountOnes => "$1.count_ones()",
        Op::LeadingZeros => "$1.leading_zeros()",
        _ => return None,
    })
}

fn float(op: Op, bits: u32) -> Option<String> {
    use Rounding::Nearest;
    // A library's function may give a signalling NaN back.
    let quieted = |call: &str| format!("if $1 == $1 {{ {call}($1) }} else {{ f{bits}::NAN }}");
    Some(match op {
        Op::Neg => "-$1".into(),
        Op::Abs => "$1.abs()".into(),
        Op::Fence => "$1".into(),
        Op::FloatAdd(Nearest) => "$1 + $2".into(),
        Op::FloatMul(Nearest) | Op::ExactMul => "$1 * $2".into(),
        Op::Fma(Nearest) => format!("cpu.fma{bits}($1, $2, $3)"),
        Op::Divide(Nearest) => "$1 / $2".into(),
        Op::Reciprocal(Nearest) | Op::Seed(Seed::Reciprocal, Grade::Coarse | Grade::Fine) => {
            "1.0 / $1".into()
        }
        Op::Sqrt(Nearest) | Op::Seed(Seed::Sqrt, Grade::Coarse) => format!("cpu.sqrt{bits}($1)"),
        Op::Seed(Seed::Rsqrt, Grade::Coarse) => format!("1.0 / cpu.sqrt{bits}($1)"),
        Op::RoundToIntegral(rounding) => quieted(&format!("cpu.{rounding:?}{bits}").to_lowercase()),
        Op::Approximate(Approximation::Exp2) => quieted("libm::exp2f"),
        Op::Approximate(Approximation::Log2) => quieted("libm::log2f"),
        _ => return None,
    })
}
