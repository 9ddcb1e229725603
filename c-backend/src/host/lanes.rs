//! Each of the host's instructions on vectors, with the types and macros of `lanes.h`.

use imf_ir::{Comparison, Format, Instruction, Integer, Op, Rounding, Seed, Support, Target, Type};

use crate::Dialect;
use crate::spelling::{c_type, unsigned};

/// What a function is lowered for, to become a [`Kernel`](super::Kernel).
#[derive(Clone, Copy, Debug)]
pub struct Vectors;

impl Target for Vectors {
    fn support(&self, instruction: Instruction) -> Support {
        match (instruction.op, instruction.operand, instruction.result) {
            (Op::Saturate | Op::Clamp(_), Type::F32, _)
            | (Op::Convert(_), Type::F16, Type::F32)
            | (Op::Convert(Rounding::Nearest), Type::F32, Type::F16) => Support::Native,
            _ => Dialect::Host.support(instruction),
        }
    }

    fn fuses(&self) -> bool {
        true
    }
}

/// The unsigned type of so many bits.
pub(super) fn word(bits: u32) -> String {
    c_type(Integer { bits, signed: false }.into(), Dialect::Host)
}

/// The same bits in every lane.
pub(super) fn constant(ty: Type, bits: u64) -> String {
    match ty {
        Type::Bool if bits != 0 => "(~zero)".into(),
        _ if bits == 0 => "zero".into(),
        _ => format!("IMF_{}({bits:#x})", ty.bits().max(32)),
    }
}

/// The vector type that computes as `ty` does.
fn vector(ty: Type) -> &'static str {
    match ty {
        Type::S32 => "S",
        Type::F32 => "F",
        Type::U64 => "W",
        Type::S64 => "L",
        Type::F64 => "D",
        _ => "U",
    }
}

/// Lanes of so many bits.
#[derive(Clone, Copy)]
pub(super) struct Lanes(pub u32);

impl Lanes {
    /// A vector of any type with the result of `instruction` on `$1`, `$2` and `$3`, which are `U`s.
    pub fn expression(self, instruction: Instruction) -> String {
        let Instruction { op, operand, result } = instruction;
        match (op, operand) {
            (Op::Select, _) => "I(select)($1, $2, $3)".into(),
            (Op::And, _) => "$1 & $2".into(),
            (Op::Or, _) => "$1 | $2".into(),
            (Op::Xor, _) => "$1 ^ $2".into(),
            (Op::Not, _) => "$1 ^ ones".into(),
            (Op::Bitcast, _) => "$1".into(),
            (Op::Compare(relation), _) => self.compare(operand, "$1", relation, "$2"),
            // In the lower word of 2^52, a biased integer adds itself to it.
            (Op::Convert(_), Type::S32 | Type::U32) if result == Type::F64 => {
                let bias = Format::F64.power_of_two(52) | u64::from(operand == Type::S32) << 31;
                format!("(D)((W)$1 << 32 >> 32 ^ {bias:#x}u) - (D)IMF_64({bias:#x})")
            }
            (Op::Convert(_), Type::F16) => "I(from_half)($1)".into(),
            (Op::Convert(_), _) if result == Type::F16 => "I(to_half)((F)$1)".into(),
            (Op::Convert(_), _) => cast(operand, result, "$1"),
            (_, Type::Int(integer)) => self.integer(op, integer, result),
            (_, Type::Float(format)) => self.float(op, format, result),
            _ => unreachable!("the host lacks `{instruction}`"),
        }
    }

    pub fn compare(self, ty: Type, a: &str, relation: Comparison, b: &str) -> String {
        let v = vector(ty);
        let mask = format!("({v}){a} {} ({v}){b}", relation.operator());
        if ty.bits() < self.0 { format!("(U)I(low_words)({mask})") } else { format!("(U)({mask})") }
    }

    fn integer(self, op: Op, integer: Integer, result: Type) -> String {
        let (ty, bits) = (Type::Int(integer), integer.bits);
        let (own, wrapping) = (vector(ty), vector(unsigned(ty)));
        let binary = |operator| format!("({wrapping})$1 {operator} ({wrapping})$2");
        let shift = |v, operator| format!("({v})$1 {operator} (({v})$2 & {})", bits - 1);
        let value = format!("({})x", word(bits));
        match op {
            Op::Add => binary("+"),
            Op::Sub => binary("-"),
            Op::Mul => binary("*"),
            Op::Neg => format!("-({wrapping})$1"),
            Op::ShiftLeft => shift(wrapping, "<<"),
            Op::ShiftRight => shift(own, ">>"),
            Op::Min | Op::Max if bits == 32 => {
                let which = if op == Op::Min { "min" } else { "max" };
                format!("I(extremum)({which}, {}, $1, $2)", if integer.signed { 'i' } else { 'u' })
            }
            Op::Min | Op::Max => {
                let relation = if op == Op::Min { Comparison::Lt } else { Comparison::Gt };
                format!("I(select)({}, $1, $2)", self.compare(ty, "$1", relation, "$2"))
            }
            Op::CountOnes => format!("IMF_EACH($1, (unsigned)__builtin_popcountll({value}))"),
            Op::LeadingZeros => format!(
                "IMF_EACH($1, {value} ? (unsigned)__builtin_clzll({value}) - {} : {bits})",
                64 - bits
            ),
            Op::Resize => resized(integer, result),
            _ => unreachable!("the host lacks {op:?} on {ty}"),
        }
    }

    fn float(self, op: Op, format: Format, result: Type) -> String {
        let (ty, bits) = (Type::Float(format), format.bits());
        let (v, one) = (vector(ty), constant(ty, format.power_of_two(0)));
        let root = format!("I(sqrt{bits})(({v})$1)");
        match op {
            Op::Neg => format!("-({v})$1"),
            Op::Abs => format!("$1 & {}", constant(ty, format.magnitude_mask())),
            Op::FloatAdd(_) => format!("({v})$1 + ({v})$2"),
            Op::FloatMul(_) | Op::ExactMul => format!("({v})$1 * ({v})$2"),
            Op::Divide(_) => format!("({v})$1 / ({v})$2"),
            Op::Fma(_) => format!("I(fma{bits})(({v})$1, ({v})$2, ({v})$3)"),
            Op::Saturate => format!("I(lesser)(I(greater)((F)$1, (F)zero), (F){one})"),
            Op::Clamp(limit) => {
                let limit = constant(ty, f32::from(limit).to_bits().into());
                format!("I(greater)(-(F){limit}, I(lesser)((F){limit}, (F)$1))")
            }
            Op::Fence => "IMF_FENCED(I, $1)".into(),
            Op::Reciprocal(_) | Op::Seed(Seed::Reciprocal, _) => format!("({v}){one} / ({v})$1"),
            Op::Sqrt(_) | Op::Seed(Seed::Sqrt, _) => root,
            Op::Seed(Seed::Rsqrt, _) => format!("({v}){one} / ({v}){root}"),
            Op::RoundToIntegral(rounding) => format!("I(round{bits})(({v})$1, {rounding:?})"),
            Op::ToInteger(..) => self.truncated(format, result),
            _ => unreachable!("no kernel has {op:?} on {ty}"),
        }
    }

    /// A cast of the values in range alone. A NaN is in none of the three parts.
    fn truncated(self, format: Format, result: Type) -> String {
        let Type::Int(integer) = result else { unreachable!("the result is an integer") };
        let (ty, [bottom, top]) = (Type::Float(format), format.cast_range(integer));
        let is = |relation, bound| self.compare(ty, "$1", relation, &constant(ty, bound));
        let limit = |value: i128| constant(result, value as u64 & integer.mask());
        let within = format!("$1 & {} & {}", is(Comparison::Gt, bottom), is(Comparison::Lt, top));
        format!(
            "{} | ({} & {}) | ({} & {})",
            cast(ty, result, &within),
            is(Comparison::Le, bottom),
            limit(integer.lowest()),
            is(Comparison::Ge, top),
            limit(integer.highest())
        )
    }
}

fn cast(from: Type, to: Type, value: &str) -> String {
    let types = [from, unsigned(from), to, unsigned(to)].map(|ty| c_type(ty, Dialect::Host));
    format!("IMF_CAST({}, {value})", types.join(", "))
}

/// -a·b + c.
pub(super) fn negated_fma(ty: Type) -> String {
    let v = vector(ty);
    format!("I(fnma{})(({v})$1, ({v})$2, ({v})$3)", ty.bits())
}

/// A value of under 32 bits has zeros above it in its word.
fn resized(from: Integer, to: Type) -> String {
    let v = vector(unsigned(to));
    let extended = match to.bits() > from.bits {
        false => return format!("$1 & {}", constant(Type::U32, to.mask() & 0xffff_ffff)),
        true if to.bits() == 64 => format!("((W)$1 & {:#x})", from.mask()),
        true => "$1".into(),
    };
    let sign = format!("{:#x}u", 1u64 << (from.bits - 1));
    match from.signed {
        true => format!("(({extended} ^ {sign}) - {sign}) & ({v}){}", constant(to, to.mask())),
        false => extended,
    }
}
