//! Forms, lane by lane: the modifiers work on bits, around an ordinary operation.

mod dropping;
mod encoding;
mod estimate;
mod small;

pub(crate) use dropping::round_to_tf32;
use encoding::Encoding;
use imf_ir::Format::{BF16, F16, F32};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Any, Float, Handle, Int, compute, unless_rare};
use imf_ir::{Core, Form, Format, Instruction, Integer, Layout, Modifiers, Narrow, Target, Type};

use crate::small_float::fma_to_odd;

pub(crate) fn expand(form: Form, operands: &[Any], target: &dyn Target) -> Any {
    let Form { from, to, .. } = form;
    let unsigned = |layout: Layout| Integer { bits: layout.ty().bits(), signed: false };
    let words = Vec::from_iter(operands.iter().map(|x| x.bitcast(unsigned(from)).int().promoted()));
    if matches!(from, Layout::Pair(narrow) if narrow.is_all_finite()) {
        return small::widen(form, words[0], target).any();
    }
    let result_lane = |lane: u32| {
        let mask = u64::MAX >> (64 - from.lane_bits());
        let inputs = match from.lanes() < to.lanes() {
            true if form.core == Core::Stochastic => {
                vec![words[1 - lane as usize], words[2] >> (16 * lane)]
            }
            true => vec![words[1 - lane as usize]],
            false => words.iter().map(|&word| (word >> (lane * from.lane_bits())) & mask).collect(),
        };
        one_lane(form, inputs, target) << (lane * to.lane_bits())
    };
    let word = (1..to.lanes()).fold(result_lane(0), |word, lane| word | result_lane(lane));
    word.cast(unsigned(to)).bitcast(to.ty())
}

fn one_lane(form: Form, mut inputs: Vec<Int>, target: &dyn Target) -> Int {
    let Form { core, modifiers, from, to } = form;
    let source = Encoding::of(from);
    if modifiers.ftz {
        inputs.iter_mut().for_each(|x| *x = source.flush(*x));
    }
    let result = match (core, from.format(), to) {
        (_, Some(format), Layout::Int(_)) => {
            return ordinary(form, &[inputs[0].as_float(format)], to.ty()).int().unsigned();
        }
        _ if from == Layout::Pair(Narrow::Ue8m0) => small::from_scale(inputs[0]),
        (Core::Convert(rounding), _, Layout::Pair(Narrow::Ue8m0)) => {
            small::to_scale(widened(form, &inputs)[0], rounding, modifiers.satfinite)
        }
        (.., Layout::Pair(narrow)) if narrow.is_all_finite() => {
            small::narrow(inputs[0].as_float(F32), Encoding::of(to))
        }
        (.., Layout::Tf32) => dropping::tf32(form, inputs[0].as_float(F32)),
        (Core::Stochastic, ..) => {
            dropping::stochastic(inputs[0].as_float(F32), inputs[1], Encoding::of(to))
        }
        (Core::Neg, ..) => source.quiet(inputs[0] ^ source.sign_mask()),
        (Core::Abs, ..) => source.quiet(source.magnitude(inputs[0])),
        (Core::Min | Core::Max, ..) => extremum(form, inputs[0], inputs[1]),
        (Core::Fma(Nearest), Some(F16), _) => half_fma(form, &inputs, target),
        (.., Layout::Float(F32 | Format::F64)) => wide(form, &inputs),
        _ => through_f32(form, &inputs),
    };
    // The other layouts are clamped as they are rounded.
    let is_clamped = modifiers.satfinite && to.lane_bits() == 16;
    let result = if is_clamped { Encoding::of(to).finite(result) } else { result };
    match modifiers {
        Modifiers { sat: true, .. } => Encoding::of(to).saturate(result),
        Modifiers { relu: true, .. } => Encoding::of(to).relu(result),
        _ => result,
    }
}

fn ordinary(form: Form, operands: &[Float], result: Type) -> Any {
    if let Core::Estimate(function) = form.core {
        return estimate::estimate(function, operands).any();
    }
    let op = form.lane_op().expect("only estimates have none");
    compute(op, result, &Vec::from_iter(operands.iter().map(|x| x.any())))
}

fn floats(inputs: &[Int], format: Format) -> Vec<Float> {
    inputs.iter().map(|x| x.as_float(format)).collect()
}

fn widened(form: Form, inputs: &[Int]) -> Vec<Float> {
    let widen = |&x: &Int| match form.from {
        Layout::Float(F32) => x.as_float(F32),
        narrow => Encoding::of(narrow).widen(x),
    };
    inputs.iter().map(widen).collect()
}

/// As integers, so that it serves every format. Complementing a negative magnitude puts -0 below +0.
fn extremum(form: Form, a: Int, b: Int) -> Int {
    let (encoding, modifiers) = (Encoding::of(form.from), form.modifiers);
    let sign = |x: Int| x & encoding.sign_mask();
    let [x, y] = [a, b].map(|x| if modifiers.xorsign_abs { encoding.magnitude(x) } else { x });
    let rank = |x: Int| sign(x).eq(0).select(x, !encoding.magnitude(x)).signed();
    let x_wins = if form.core == Core::Min { rank(x).lt(rank(y)) } else { rank(x).gt(rank(y)) };
    let [x_is_nan, y_is_nan] = [a, b].map(|x| encoding.is_nan(x));
    let (x_wins, is_nan) = match modifiers.nan {
        true => (x_wins, x_is_nan | y_is_nan),
        false => (x_wins & !x_is_nan | y_is_nan, x_is_nan & y_is_nan),
    };
    let chosen = x_wins.select(x, y);
    let signed = if modifiers.xorsign_abs { chosen | sign(a ^ b) } else { chosen };
    is_nan.select(a.literal(encoding.nan()), signed)
}

/// An `F32` or `F64` result. The least normal number may have been rounded up from where an
/// unlimited exponent has another float; the operation at twice the size tells.
fn wide(form: Form, inputs: &[Int]) -> Int {
    let operands = floats(inputs, form.from.format().expect("a float"));
    let bits = |operands: &[Float]| ordinary(form, operands, form.to.ty()).float().bits();
    let (result, encoding) = (bits(&operands), Encoding::of(form.to));
    match form.doubling() {
        _ if !form.modifiers.ftz => result,
        None => encoding.flush(result),
        Some(factors) => unless_rare(
            encoding.magnitude(result).ne(encoding.min_normal()),
            || encoding.flush(result),
            || {
                let scaled = operands.iter().zip(factors).map(|(x, factor)| x.exact_mul(factor));
                let doubled = encoding.magnitude(bits(&Vec::from_iter(scaled)));
                encoding.zero_if(doubled.lt(2 * encoding.min_normal()), result)
            },
        ),
    }
}

/// Pairs use the type `F16` only where the target has pairs of its own, so that they run on
/// devices without it.
fn half_fma(form: Form, inputs: &[Int], target: &dyn Target) -> Int {
    let bare = Form { modifiers: Modifiers::default(), ..form };
    if !form.modifiers.ftz && target.has(Instruction::uniform(bare.op(), form.to.ty())) {
        return ordinary(form, &floats(inputs, F16), Type::F16).float().bits();
    }
    let (operands, encoding) = (widened(form, inputs), Encoding::of(form.to));
    let sum = fma_to_odd(operands[0], operands[1], operands[2]);
    let result = encoding.narrow(sum, Nearest);
    // Halfway from the least normal number to the 11-bit number below it.
    let threshold = F16.min_normal() * (1.0 - 2f64.powi(-12));
    if form.modifiers.ftz { encoding.zero_if(sum.abs().lt(threshold), result) } else { result }
}

/// A narrow result: of a conversion, an estimate or a `BF16` fma.
fn through_f32(form: Form, inputs: &[Int]) -> Int {
    let flushes = form.modifiers.ftz && form.to != Layout::HalfBits;
    assert!(!flushes, "`{form}` has no expansion");
    let operands = widened(form, inputs);
    let (value, rounding) = match (form.core, form.to.format()) {
        (Core::Convert(rounding), _) => (operands[0], rounding),
        (Core::Estimate(function), _) => (estimate::estimate(function, &operands), Nearest),
        (_, Some(BF16)) => return ordinary(form, &floats(inputs, BF16), Type::BF16).float().bits(),
        _ => panic!("`{form}` has no expansion"),
    };
    match form.to.format() {
        Some(BF16) => value.convert(BF16, rounding).bits(),
        _ => Encoding::of(form.to).narrow(value, rounding),
    }
}
