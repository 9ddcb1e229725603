//! Float operations, in software.

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round};

use crate::{Approximation, Format, Instruction, NanTo, Op, Rounding, Seed, Type};

/// Evaluates `$body` with `$F` naming the software type of a format.
macro_rules! with_format {
    ($format:expr, $F:ident => $body:expr) => {
        match $format {
            Format::F16 => with_format!(@ Half, $F => $body),
            Format::BF16 => with_format!(@ BFloat, $F => $body),
            Format::F32 => with_format!(@ Single, $F => $body),
            Format::F64 => with_format!(@ Double, $F => $body),
        }
    };
    (@ $soft:ty, $F:ident => $body:expr) => {{
        type $F = $soft;
        $body
    }};
}

fn mode(rounding: Rounding) -> Round {
    match rounding {
        Rounding::Nearest => Round::NearestTiesToEven,
        Rounding::Zero => Round::TowardZero,
        Rounding::Down => Round::TowardNegative,
        Rounding::Up => Round::TowardPositive,
    }
}

/// binary128 holds every value of every format, and every integer.
fn widen(format: Format, bits: u64) -> Quad {
    let bits = bits & Type::Float(format).mask();
    with_format!(format, F => F::from_bits(bits.into()).convert(&mut false).value)
}

fn round(format: Format, exact: Quad, rounding: Rounding) -> u64 {
    with_format!(format, F => {
        let rounded: F = exact.convert_r(mode(rounding), &mut false).value;
        encode(rounded)
    })
}

fn encode<F: Float>(value: F) -> u64 {
    (if value.is_nan() { F::NAN } else { value }).to_bits() as u64
}

/// The value of an encoding.
pub(crate) fn to_f64(format: Format, bits: u64) -> f64 {
    f64::from_bits(round(Format::F64, widen(format, bits), Rounding::Nearest))
}

/// The encoding nearest to a value.
pub(crate) fn from_f64(format: Format, value: f64) -> u64 {
    round(format, widen(Format::F64, value.to_bits()), Rounding::Nearest)
}

pub(super) fn from_integer(to: Type, value: i128, rounding: Rounding) -> u64 {
    let Type::Float(to) = to else { unreachable!("a conversion gives a float") };
    round(to, Quad::from_i128(value).value, rounding)
}

pub(super) fn apply(instruction: Instruction, format: Format, operands: [u64; 3]) -> u64 {
    let [a, b, _] = operands;
    let wide = || widen(format, a);
    let approximately = |f: fn(f64) -> f64| from_f64(format, f(to_f64(format, a)));
    let rounded = |op| Instruction { op, ..instruction }.apply(operands);
    match (instruction.op, instruction.result) {
        (Op::Neg, _) => a ^ format.sign_mask(),
        (Op::Abs, _) => a & format.magnitude_mask(),
        (Op::CopySign, _) => a & format.magnitude_mask() | b & format.sign_mask(),
        (Op::Fence, _) => a,
        (Op::RoundToTf32, _) => (a + if wide().is_finite() { 0x1000 } else { 0 }) & !0x1fff,
        (Op::Convert(rounding), Type::Float(to)) => round(to, wide(), rounding),
        (Op::ToInteger(_, NanTo::Zero), _) if wide().is_nan() => 0,
        (Op::ToInteger(_, NanTo::TopBit), to) if wide().is_nan() => 1 << (to.bits() - 1),
        (Op::ToInteger(rounding, _), Type::Int(to)) => {
            let whole = wide().to_i128_r(128, mode(rounding), &mut true).value;
            whole.clamp(to.lowest(), to.highest()) as u64
        }
        (Op::Sqrt(rounding), _) => round(format, sqrt_to_odd(wide()), rounding),
        (Op::Rsqrt, _) => {
            let inverse = Quad::from_u128(1).value.div_r(wide(), Round::TowardZero);
            let root = if wide().is_zero() { inverse.value } else { sqrt_to_odd(inverse.value) };
            let defined = !wide().is_negative() || wide().is_zero();
            round(format, if defined { root } else { Quad::NAN }, Rounding::Nearest)
        }
        (Op::Seed(Seed::Reciprocal, _), _) => rounded(Op::Reciprocal(Rounding::Nearest)),
        (Op::Seed(Seed::Sqrt, _), _) => rounded(Op::Sqrt(Rounding::Nearest)),
        (Op::Seed(Seed::Rsqrt, _), _) => rounded(Op::Rsqrt),
        (Op::Approximate(Approximation::Divide), _) => rounded(Op::Divide(Rounding::Nearest)),
        (Op::Approximate(Approximation::Exp2) | Op::Seed(Seed::Exp2, _), _) => {
            approximately(f64::exp2)
        }
        (Op::Approximate(Approximation::Log2) | Op::Seed(Seed::Log2, _), _) => {
            approximately(f64::log2)
        }
        (Op::Clamp(limit), _) => {
            from_f64(format, to_f64(format, a).clamp(-f64::from(limit), limit.into()))
        }
        (op, _) => {
            let operands = operands.map(|bits| u128::from(bits & Type::Float(format).mask()));
            with_format!(format, F => arithmetic(op, operands.map(F::from_bits)))
        }
    }
}

fn arithmetic<F: Float>(op: Op, [a, b, c]: [F; 3]) -> u64 {
    let one = F::from_u128(1).value;
    let a_is_lower = a < b || a == b && a.is_negative();
    encode(match op {
        Op::Compare(relation) => return relation.holds(a.partial_cmp(&b)).into(),
        Op::Min | Op::Max if a.is_nan() => b,
        Op::Min | Op::Max if b.is_nan() || a_is_lower == (op == Op::Min) => a,
        Op::Min | Op::Max => b,
        Op::FloatAdd(rounding) => a.add_r(b, mode(rounding)).value,
        Op::FloatMul(rounding) => a.mul_r(b, mode(rounding)).value,
        Op::ExactMul => (a * b).value,
        Op::Fma(rounding) => a.mul_add_r(b, c, mode(rounding)).value,
        Op::Divide(rounding) => a.div_r(b, mode(rounding)).value,
        Op::Reciprocal(rounding) => one.div_r(a, mode(rounding)).value,
        Op::Saturate if a >= one => one,
        Op::Saturate if a > F::ZERO => a,
        Op::Saturate => F::ZERO,
        Op::RoundToIntegral(rounding) => a.round_to_integral(mode(rounding)).value,
        Op::Quiet => a,
        _ => unreachable!("{op:?} takes no float"),
    })
}

/// √x to 56 bits or more, the last one set if inexact, so that it rounds as the real root does.
fn sqrt_to_odd(x: Quad) -> Quad {
    if x.is_negative() && !x.is_zero() {
        return Quad::NAN;
    }
    if !x.is_finite_non_zero() {
        return x;
    }
    let half_shift = (113 - x.ilogb()).div_euclid(2);
    let square = x.scalbn(2 * half_shift).to_u128(128).value;
    let root = square.isqrt();
    Quad::from_u128(root | u128::from(root * root != square)).value.scalbn(-half_shift)
}
