//! Instructions that a target has, but that one of its compilers gets wrong.

use std::cell::LazyCell;
use std::collections::HashMap;

use imf_ir::Comparison::{Gt, Lt};
use imf_ir::Rounding::{self, Down, Nearest, Up, Zero};
use imf_ir::build::{Any, Bool, Float, Handle, Int};
use imf_ir::{
    Action, Approximation, Flow, Function, Instruction, Op, Statement, Target, Type, Value,
};

pub(super) fn replaced(function: &Function, target: &dyn Target) -> Function {
    let masks = masks(function);
    let products =
        LazyCell::new(|| Flow::of(function).results_of(|op| matches!(op, Op::FloatMul(_))));
    let rule = |statement: &Statement, instruction: Instruction, operands: &[Any]| {
        let mask = |index: usize| masks.get(&statement.arguments[index]).copied();
        Some(match (instruction.op, instruction.operand) {
            (Op::CopySign, _) => copy_sign(operands[0].float(), operands[1].float()).any(),
            (Op::Or | Op::Xor | Op::Add, Type::Int(word)) if mask(0)? ^ mask(1)? == word.mask() => {
                merge(operands[0].int(), operands[1].int(), mask(0)?).any()
            }
            _ if !target.simplifies() => return None,
            (Op::RoundToIntegral(rounding), Type::F64) => {
                let is_product = products.contains(&statement.arguments[0]);
                let x = if is_product { operands[0].unary(Op::Fence) } else { operands[0] };
                to_integral(x.float(), rounding).any()
            }
            (Op::Compare(order @ (Lt | Gt)), Type::Float(_)) => {
                let side =
                    |i: usize| (operands[i].float(), function.constant(statement.arguments[i]));
                if order == Lt { bounded(side(0), side(1)) } else { bounded(side(1), side(0)) }?
                    .any()
            }
            // PoCL's are undefined for a constant NaN. Its roundings also end in the `or` of two
            // `and`s that [`merge`] avoids, which goes wrong if later code shares one of them.
            (op @ (Op::RoundToIntegral(_) | Op::Approximate(Approximation::Exp2)), Type::F32) => {
                let x = operands[0].float();
                let value = x.is_nan().select(x.literal(f64::NAN), x.unary(op)).any();
                if matches!(op, Op::RoundToIntegral(_)) { value.unary(Op::Fence) } else { value }
            }
            _ => return None,
        })
    };
    function.wrapped(|arguments| function.inline_with(arguments, &rule))
}

/// The bits that an `and` with a constant, or an absolute value, has left in each value.
fn masks(function: &Function) -> HashMap<Value, u64> {
    let mut masks = HashMap::new();
    for Statement { results, action, arguments } in function.body.walk() {
        let Action::Compute(Instruction { op, operand, .. }) = action else { continue };
        let mask = match (op, operand) {
            (Op::And, _) => arguments.iter().find_map(|&argument| function.constant(argument)),
            (Op::Abs, Type::Float(format)) => Some(format.magnitude_mask()),
            (Op::Bitcast, _) => masks.get(&arguments[0]).copied(),
            _ => None,
        };
        masks.extend(mask.map(|mask| (results[0], mask)));
    }
    masks
}

/// The bits of `a` under `mask` and those of `b` elsewhere, as an `and` of two `or`s.
///
/// LLVM makes AVX-512's `vpternlog` of an `or` of two `and`s. Where a select then chooses between
/// that and one of its operands, releases before 2026 permute its truth table the wrong way.
fn merge(a: Int, b: Int, mask: u64) -> Int {
    let mask = Any::constant(a.ty(), mask).int();
    (a | !mask) & (b | mask)
}

fn copy_sign(magnitude: Float, sign: Float) -> Float {
    let format = sign.format();
    merge(magnitude.bits(), sign.bits(), format.magnitude_mask()).as_float(format)
}

/// Adding 2^52 with the sign of x rounds its fraction away; from there on it has none.
///
/// Intel's GPU compiler has an f64 `rint` that is undefined for constants from 2^64 on, a
/// `floor` and a `ceil` that lose the sign of a zero, and a `trunc` that leaves a NaN signalling.
fn to_integral(x: Float, rounding: Rounding) -> Float {
    let limit = 2f64.powi(x.format().fraction_bits());
    let shift = copy_sign(x.abs().lt(limit).select(x.literal(limit), 0.0), x);
    let nearest = (x + shift) - shift;
    let whole = match rounding {
        Down => nearest.gt(x).select(nearest - 1.0, nearest),
        Up => nearest.lt(x).select(nearest + 1.0, nearest),
        Zero => nearest.abs().gt(x.abs()).select(nearest.abs() - 1.0, nearest),
        Nearest => nearest,
    };
    copy_sign(whole, x)
}

/// `low < high` where one is an infinity, as a comparison with the last finite number. Each comes
/// with its bits, if it is a constant.
///
/// LLVM makes "less or greater" of `|x| < ∞`. Where that is false, Intel's GPU compiler takes x to be
/// infinite, though it may be a NaN.
fn bounded(low: (Float, Option<u64>), high: (Float, Option<u64>)) -> Option<Bool> {
    let (format, ty) = (low.0.format(), low.0.ty());
    let finite = |infinity: u64| Any::constant(ty, infinity - 1).float();
    match (low.1, high.1) {
        (_, Some(bits)) if bits == format.infinity() => Some(low.0.le(finite(bits))),
        (Some(bits), _) if bits == format.infinity() | format.sign_mask() => {
            Some(finite(bits).le(high.0))
        }
        _ => None,
    }
}
