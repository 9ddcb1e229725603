//! Conversions between integers and floats, and between formats.

use imf_ir::Format::{BF16, F16, F32, F64};
use imf_ir::Rounding::{self, Nearest, Zero};
use imf_ir::build::{Any, Float, Handle, Int};
use imf_ir::{Format, Instruction, NanTo, Op, Target, Type};

use crate::rounding::{
    Exact, Side, exponent_field, round_from, round_to_odd, rounds_away, significand,
};

pub(crate) fn to_float(x: Any, to: Type, rounding: Rounding) -> Float {
    let Type::Float(to) = to else { unreachable!("a conversion gives a float") };
    let Type::Float(from) = x.ty() else { return from_integer(x.int(), to, rounding) };
    let x = x.float();
    match (from, to) {
        (F16, F32) => widen(x),
        (BF16, F32) => x.as_f32_operand().unary(Op::Quiet),
        (F16 | BF16, _) => x.as_f32_operand().convert(to, rounding),
        (F32, BF16) => upper_half(x, rounding),
        (F32, _) => narrow(x, to, rounding),
        (F64, _) => {
            let nearest = x.convert(F32, Nearest);
            let (real, back) = (x.abs(), nearest.widen(F64).abs());
            finish(nearest, Side { beyond: real.gt(back), short: real.lt(back) }, to, rounding)
        }
    }
}

/// Rounds a real value once, given its nearest float in the format `to` or in a wider one.
fn finish(nearest: Float, side: Side, to: Format, rounding: Rounding) -> Float {
    if nearest.format() == to {
        round_from(nearest, side, rounding)
    } else {
        round_to_odd((nearest, side)).convert(to, rounding)
    }
}

/// An `F32` as a `BF16`. The exponents agree, so a carry takes care of subnormals and overflow.
fn upper_half(x: Float, rounding: Rounding) -> Float {
    let bits = x.bits();
    let increment = match rounding {
        Nearest => ((bits >> 16) & 1) + 0x7fff,
        _ => rounds_away(x.is_sign_negative(), rounding).select(bits.literal(0xffff), 0),
    };
    x.is_nan().select(bits.literal(BF16.quiet_nan()), (bits + increment) >> 16).as_float(BF16)
}

/// With its fields moved into place, an `F16` is too small by the difference of the biases.
fn widen(x: Float) -> Float {
    let from = x.format();
    let moved = x.magnitude_bits() << (F32.fraction_bits() - from.fraction_bits());
    let rebiased =
        moved.as_float(F32).exact_mul(2f64.powi(F32.max_exponent() - from.max_exponent()));
    let magnitude = or_special(x, rebiased);
    (magnitude.bits() | x.sign_bits() << 16).as_float(F32)
}

fn narrow(x: Float, to: Format, rounding: Rounding) -> Float {
    let (from, field) = (x.format(), exponent_field(x));
    let exact = Exact {
        negative: x.is_sign_negative(),
        significand: field.eq(0).select(x.magnitude_bits(), significand(x)),
        top: from.fraction_bits(),
        exponent: field.max(1) - from.max_exponent(),
    };
    let rounded = exact.round(to, rounding);
    or_special(x, rounded).with_sign_of(rounded)
}

/// `finite` if `source` is finite, else +∞ or a quiet NaN as `source` is.
fn or_special(source: Float, finite: Float) -> Float {
    let (magnitude, infinity) = (source.magnitude_bits(), source.format().infinity());
    let special = magnitude.eq(infinity).select(finite.literal(f64::INFINITY), f64::NAN);
    magnitude.lt(infinity).select(finite, special)
}

fn from_integer(n: Int, to: Format, rounding: Rounding) -> Float {
    let from = n.integer();
    if from.bits < 32 {
        return n.promoted().to_float(to.max(F32), Nearest).convert(to, rounding);
    }
    if to == F16 {
        // Everything from 2^16 on overflows alike, and up to there `F32` is exact.
        let clamped = if from.signed { n.min(1 << 16).max(-1 << 16) } else { n.min(1 << 16) };
        return clamped.cast(Type::S32).to_float(F32, Nearest).convert(to, rounding);
    }
    let nearest = n.to_float(to.max(F32), Nearest);
    if from.bits as i32 <= to.fraction_bits() {
        return nearest;
    }
    // Converting back is exact, but for the power of two just above the integer's range.
    let back = nearest.to_int(from, Zero, NanTo::Zero);
    let too_high = back.gt(n) | nearest.ge((from.highest() + 1) as f64);
    let (too_low, negative) = (back.lt(n), nearest.lt(0.0));
    let side = Side {
        beyond: negative.select(too_high, too_low),
        short: negative.select(too_low, too_high),
    };
    finish(nearest, side, to, rounding)
}

pub(crate) fn to_integer(
    x: Float,
    to: Type,
    rounding: Rounding,
    nan: NanTo,
    target: &dyn Target,
) -> Int {
    let Type::Int(integer) = to else { unreachable!("the result is an integer") };
    let to_top_bit = Op::ToInteger(rounding, NanTo::TopBit);
    if nan == NanTo::TopBit {
        let top_bit = Int::new(to, 1u64 << (integer.bits - 1));
        x.is_nan().select(top_bit, x.to_int(to, rounding, NanTo::Zero))
    } else if target.has(Instruction { op: to_top_bit, operand: x.ty(), result: to }) {
        x.is_nan().select(x.literal(0.0), x).to_int(to, rounding, NanTo::TopBit)
    } else if x.format().bits() == 16 {
        x.as_f32_operand().to_int(to, rounding, nan)
    } else if integer.bits < 32 {
        x.to_int(Type::S32, rounding, nan).max(integer.lowest()).min(integer.highest()).cast(to)
    } else {
        x.unary(Op::RoundToIntegral(rounding)).to_int(to, Zero, nan)
    }
}
