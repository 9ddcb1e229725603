//! The instruction table: each operation as an expression with no undefined behaviour.
//!
//! OpenCL C gets little more than operators, since drivers that take no SPIR-V are old, and their
//! saturating and directed conversions are not all right.

use imf_ir::{
    Approximation, Comparison, Format, Grade, Instruction, Integer, NanTo, Op, Rounding, Seed, Type,
};

use crate::Dialect;
use crate::spelling::{c_type, from_bits, is_float, literal, to_bits, unsigned};

/// The expression with exactly the meaning of `instruction`, of the operands `$1`, `$2` and `$3`.
pub(crate) fn expression(instruction: Instruction, dialect: Dialect) -> Option<String> {
    let Instruction { op, operand, result } = instruction;
    let number = is_float(operand) || matches!(operand, Type::Int(word) if word.bits >= 32);
    let cast = || format!("({})$1", c_type(result, dialect));
    Some(match (op, operand) {
        (Op::Select, _) => "$1 ? $2 : $3".into(),
        (Op::Bitcast, _) => from_bits(result, &to_bits(operand, "$1", dialect), dialect),
        (Op::Offset, _) => "$1 + $2".into(),
        (Op::ToGeneric | Op::Resize, _) => cast(),
        (Op::Convert(Rounding::Nearest), _) if number && is_float(result) => cast(),
        (Op::Compare(relation), _) if number => format!("$1 {} $2", relation.operator()),
        (Op::And, Type::Bool) => "$1 && $2".into(),
        (Op::Or, Type::Bool) => "$1 || $2".into(),
        (Op::Xor, Type::Bool) => "$1 != $2".into(),
        (Op::Not, Type::Bool) => "!$1".into(),
        (_, Type::Int(word)) if number => integer(op, word, dialect)?,
        (_, Type::Float(format)) if number => float(op, format, result, dialect)?,
        _ => return None,
    })
}

/// An expression with `operands` in the places of `$1`, `$2` and `$3`.
pub(crate) fn filled(text: String, operands: &[String]) -> String {
    (1..).zip(operands).fold(text, |text, (i, operand)| text.replace(&format!("${i}"), operand))
}

fn integer(op: Op, word: Integer, dialect: Dialect) -> Option<String> {
    let (own, bits) = (c_type(word.into(), dialect), c_type(unsigned(word.into()), dialect));
    // Signed overflow is undefined, so what may wrap is computed without a sign.
    let wrapping = |text: &str| match word.signed {
        true => format!("({own})({})", text.replace('$', &format!("({bits})$"))),
        false => text.to_owned(),
    };
    let long = if word.bits == 64 { "ll" } else { "" };
    Some(match (op, dialect) {
        (Op::And, _) => "$1 & $2".into(),
        (Op::Or, _) => "$1 | $2".into(),
        (Op::Xor, _) => "$1 ^ $2".into(),
        (Op::Not, _) => "~$1".into(),
        (Op::ShiftLeft, _) => wrapping("$1 << $2"),
        (Op::ShiftRight, _) => "$1 >> $2".into(),
        (Op::Neg, _) => wrapping("0 - $1"),
        (Op::Add, _) => wrapping("$1 + $2"),
        (Op::Sub, _) => wrapping("$1 - $2"),
        (Op::Mul, _) => wrapping("$1 * $2"),
        (Op::Min, _) => "$1 < $2 ? $1 : $2".into(),
        (Op::Max, _) => "$1 > $2 ? $1 : $2".into(),
        (Op::MulHigh, Dialect::OpenCl) => "mul_hi($1, $2)".into(),
        (Op::CountOnes, Dialect::OpenCl) => "(unsigned)popcount($1)".into(),
        (Op::LeadingZeros, Dialect::OpenCl) => "(unsigned)clz($1)".into(),
        (Op::CountOnes, Dialect::Host) => format!("(unsigned)__builtin_popcount{long}(({bits})$1)"),
        (Op::LeadingZeros, Dialect::Host) => {
            format!("$1 != 0 ? (unsigned)__builtin_clz{long}(({bits})$1) : {}u", word.bits)
        }
        _ => return None,
    })
}

fn float(op: Op, format: Format, result: Type, dialect: Dialect) -> Option<String> {
    use Rounding::{Down, Nearest, Up, Zero};
    let constant = |bits| literal(format.into(), bits, dialect);
    let (zero, one) = (constant(0), constant(format.power_of_two(0)));
    let suffix = if (dialect, format) == (Dialect::Host, Format::F32) { "f" } else { "" };
    let call = |name: &str| format!("{name}{suffix}($1)");
    // Library functions, and what compilers put in their place, may give a signalling NaN back.
    let quieted = |name: &str| format!("$1 == $1 ? {} : $1 + $1", call(name));
    let root = match dialect {
        Dialect::OpenCl => call("sqrt"),
        // The test leaves `errno` alone.
        Dialect::Host => {
            format!("($1 >= {zero} ? {} : {})", call("sqrt"), constant(format.quiet_nan()))
        }
    };
    // OpenCL requires correctly rounded division and square root of f64 only.
    let exact = dialect == Dialect::Host || format == Format::F64;
    Some(match op {
        Op::Neg => "-$1".into(),
        Op::Abs => call("fabs"),
        Op::FloatAdd(Nearest) => "$1 + $2".into(),
        Op::FloatMul(Nearest) | Op::ExactMul => "$1 * $2".into(),
        Op::Fma(Nearest) => format!("fma{suffix}($1, $2, $3)"),
        // LLVM would make a select of floats of `?:`, and move an add into its arms.
        Op::Fence if dialect == Dialect::OpenCl => match format {
            Format::F64 => "as_double(min(as_ulong($1), 0xfff8000000000000ul))".into(),
            _ => "as_float(min(as_uint($1), 0xffc00000u))".into(),
        },
        Op::Fence => format!("imf_fence{}($1)", format.bits()),
        Op::Divide(Nearest) if exact => "$1 / $2".into(),
        Op::Reciprocal(Nearest) if exact => format!("{one} / $1"),
        Op::Sqrt(Nearest) if exact => root,
        Op::RoundToIntegral(Nearest) => quieted("rint"),
        Op::RoundToIntegral(Zero) => quieted("trunc"),
        Op::RoundToIntegral(Down) => quieted("floor"),
        Op::RoundToIntegral(Up) => quieted("ceil"),
        Op::ToInteger(Zero, NanTo::Zero) => match result {
            Type::Int(word) if word.bits >= 32 => {
                let compare = |relation: Comparison, bound: &str| {
                    format!("$1 {} {bound}", relation.operator())
                };
                truncated(format, word, dialect, compare, "$1")
            }
            _ => return None,
        },
        Op::Seed(Seed::Reciprocal, Grade::Coarse) => format!("{one} / $1"),
        Op::Seed(Seed::Reciprocal, Grade::Fine) if exact => format!("{one} / $1"),
        Op::Seed(Seed::Sqrt, Grade::Coarse) => root,
        Op::Seed(Seed::Rsqrt, Grade::Coarse) if dialect == Dialect::OpenCl => call("rsqrt"),
        Op::Seed(Seed::Rsqrt, Grade::Coarse) => format!("{one} / {root}"),
        Op::Approximate(Approximation::Exp2) => quieted("exp2"),
        Op::Approximate(Approximation::Log2) => quieted("log2"),
        _ => return None,
    })
}

/// A cast of `whole`, for the values of `$1` in range alone. `compare` relates `$1` to a bound.
pub(crate) fn truncated(
    format: Format,
    word: Integer,
    dialect: Dialect,
    compare: impl Fn(Comparison, &str) -> String,
    whole: &str,
) -> String {
    let integer = |value: i128| literal(word.into(), value as u64 & word.mask(), dialect);
    let [bottom, top] = format.cast_range(word).map(|bits| literal(format.into(), bits, dialect));
    let below = match word.signed {
        true => format!("{} ? {} : 0", compare(Comparison::Eq, "$1"), integer(word.lowest())),
        false => "0".into(),
    };
    format!(
        "{} ? {} : {} ? ({}){whole} : {below}",
        compare(Comparison::Ge, &top),
        integer(word.highest()),
        compare(Comparison::Gt, &bottom),
        c_type(word.into(), dialect)
    )
}
