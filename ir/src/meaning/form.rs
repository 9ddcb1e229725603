//! Forms, from the ordinary operations.

use super::float::{from_f64, to_f64};
use super::narrow;
use crate::{Core, Estimate, Form, Format, Instruction, Layout, Op, Type};

pub(super) fn apply(form: Form, operands: [u64; 3]) -> u64 {
    let Form { from, to, .. } = form;
    if form.core == Core::ConvertAway {
        let tf32 = Instruction { op: Op::RoundToTf32, operand: Type::F32, result: Type::U32 };
        let (bits, special) = (tf32.apply(operands), Format::F32.infinity());
        return bits - (u64::from(form.modifiers.satfinite && bits & special == special) << 13);
    }
    let result_lane = |lane: u32| {
        let read = |bits: u64| decode(from, bits >> (lane * from.lane_bits()));
        let values = match from.lanes() < to.lanes() {
            true => {
                let random = (operands[2] >> (16 * lane)) as u16;
                [decode(from, operands[1 - lane as usize]), random.into(), 0.0]
            }
            false => operands.map(read),
        };
        one_lane(form, values) << (lane * to.lane_bits())
    };
    (0..to.lanes()).map(result_lane).sum()
}

/// A NaN keeps its sign.
fn decode(layout: Layout, bits: u64) -> f64 {
    match (layout.format(), layout) {
        (Some(format), _) => {
            to_f64(format, bits).copysign(if bits & format.sign_mask() == 0 { 1.0 } else { -1.0 })
        }
        (None, Layout::Pair(small)) => narrow::decode(small, bits),
        _ => unreachable!("no form reads a {layout}"),
    }
}

/// Only a float of 8 bits or fewer is still to be rounded.
fn encode(form: Form, value: f64) -> u64 {
    let Form { to, modifiers, .. } = form;
    let (format, unused_bits) = match (to.format(), to) {
        (Some(format), _) => (format, 0),
        (None, Layout::Pair(small)) => return narrow::encode(form, small, value),
        _ => (Format::F32, 13),
    };
    let bits = if value.is_nan() { format.magnitude_mask() } else { from_f64(format, value) };
    let is_clamped = modifiers.satfinite && bits & format.magnitude_mask() == format.infinity();
    (bits - u64::from(is_clamped)) >> unused_bits << unused_bits
}

fn one_lane(form: Form, mut values: [f64; 3]) -> u64 {
    let Form { modifiers, from, to, .. } = form;
    let min_normal = |layout: Layout| layout.format().map_or(0.0, Format::min_normal);
    if modifiers.ftz {
        values = values.map(|x| if x.abs() < min_normal(from) { 0f64.copysign(x) } else { x });
    }
    if let Layout::Int(integer) = to {
        return ordinary(form, integer.into(), values);
    }
    let [a, b, _] = values;
    let mut result = match modifiers.xorsign_abs {
        true => value(form, values.map(f64::abs)) * 1f64.copysign(a) * 1f64.copysign(b),
        false => value(form, values),
    };
    if modifiers.nan && (a.is_nan() || b.is_nan()) {
        result = f64::NAN;
    }
    if modifiers.ftz && to != Layout::HalfBits {
        let rounded_up = |factors: [f64; 3]| {
            let doubled = value(form, std::array::from_fn(|i| values[i] * factors[i]));
            doubled.abs() < 2.0 * min_normal(to)
        };
        let is_least = result.abs() == min_normal(to);
        if result.abs() < min_normal(to) || is_least && form.doubling().is_some_and(rounded_up) {
            result = 0f64.copysign(result);
        }
    }
    if modifiers.sat {
        result = if result > 0.0 { result.min(1.0) } else { 0.0 };
    }
    encode(form, if modifiers.relu && result <= 0.0 { 0.0 } else { result })
}

/// The lane's ordinary operation.
fn ordinary(form: Form, result: Type, values: [f64; 3]) -> u64 {
    let (op, format) = (form.lane_op().expect("no estimate"), form.from.format().expect("a type"));
    Instruction { op, operand: format.into(), result }.apply(values.map(|x| from_f64(format, x)))
}

/// The result without modifiers. A second value is the random bits of a stochastic one.
fn value(form: Form, values: [f64; 3]) -> f64 {
    let [a, b, _] = values;
    let to = match (form.core, form.from.format(), form.to.format()) {
        (Core::Stochastic, _, Some(to)) => return narrow::stochastic(to, a, b as u16),
        (Core::Convert(rounding), ..) if form.to == Layout::Tf32 => {
            return narrow::tf32(a, rounding);
        }
        (_, Some(_), Some(to)) => to,
        _ => return a,
    };
    let bits = match form.core {
        Core::Estimate(Estimate::Sin) => from_f64(to, a.sin()),
        Core::Estimate(Estimate::Cos) => from_f64(to, a.cos()),
        Core::Estimate(Estimate::Tanh) => from_f64(to, a.tanh()),
        Core::Estimate(Estimate::Divide) => from_f64(to, a / b),
        Core::Estimate(Estimate::Reciprocal) if to == Format::F64 => {
            from_f64(to, a.recip()) >> 32 << 32
        }
        Core::Estimate(Estimate::Reciprocal) => from_f64(to, a.recip()),
        Core::Estimate(Estimate::Sqrt) => from_f64(to, a.sqrt()),
        Core::Estimate(Estimate::Rsqrt) => from_f64(to, a.sqrt().recip()),
        _ => ordinary(form, to.into(), values),
    };
    to_f64(to, bits)
}
