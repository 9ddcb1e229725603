//! Rich IR operations in terms of plain ones.
//!
//! [`lower`] replaces each instruction that a target lacks by an expansion, chosen by what the
//! target has. An expansion is ordinary builder code; what it emits is lowered in turn.

mod add_mul;
mod convert;
mod divide;
mod fma;
mod forms;
mod guard;
mod integer;
mod order;
mod packed;
mod parallel;
mod root;
mod rounding;
mod small_float;

use imf_ir::build::{self, Any, Bool, Handle};
use imf_ir::{Function, Instruction, Linkage, Op, Support, Target, Type};

pub use root::{rsqrt_bracket, rsqrt_of_normal};
pub use rounding::unpack;

/// `function` in the instructions of `target`, guarded against the faults of its compilers.
pub fn lower(function: &Function, target: &dyn Target) -> Function {
    let has_effects = function.parallel_effects().next().is_some();
    let expanded = has_effects.then(|| parallel::expand_all(function, target));
    let lowered = expand_all(expanded.as_ref().unwrap_or(function), target, &[]);
    match guard::guarded(&lowered, target) {
        Some(guarded) => expand_all(&guarded, target, &[]),
        None => lowered,
    }
}

/// `open` holds the instructions whose expansions `function` is part of.
fn expand_all(function: &Function, target: &dyn Target, open: &[Instruction]) -> Function {
    function.rewritten(&|instruction, operands| {
        match (target.support(instruction), open.contains(&instruction)) {
            (Support::Native, _) | (Support::Slow, true) => return None,
            (Support::Missing, true) => panic!("`{instruction}` expands to itself"),
            _ => {}
        }
        let types = instruction.operands();
        let expansion = build::function("expansion", Linkage::Internal, &types, |parameters| {
            expand(instruction, parameters, target)
        });
        let open = [open, &[instruction]].concat();
        Some(expand_all(&expansion, target, &open).inline(operands)[0])
    })
}

fn expand(instruction: Instruction, operands: &[Any], target: &dyn Target) -> Any {
    let Instruction { op, operand, result } = instruction;
    let (int, float) = (|i: usize| operands[i].int(), |i: usize| operands[i].float());
    match (op, operand) {
        (Op::Form(form), _) => forms::expand(form, operands, target),
        (Op::Shortcut, _) if target.prefers_straight_code() => Bool::new(false).any(),
        (Op::Shortcut, _) => operands[0],
        (Op::HasFineSeeds, _) => {
            (Bool::from_any(operands[0]) & Bool::new(root::has_fine_seeds(target))).any()
        }
        (Op::RoundToTf32, _) => forms::round_to_tf32(float(0)).any(),
        (Op::Convert(rounding), _) => convert::to_float(operands[0], result, rounding).any(),
        (Op::ToInteger(rounding, nan), _) => {
            convert::to_integer(float(0), result, rounding, nan, target).any()
        }
        (_, Type::Packed(_)) => packed::expand(op, operands, target).any(),
        (Op::Abs, Type::Int(_)) if target.simplifies() => guard::wrapping_abs(int(0)).any(),
        (_, Type::Int(_)) => integer::expand(op, int(0), &operands[1..]).any(),
        (Op::CopySign, _) => order::copy_sign(float(0), float(1)).any(),
        (Op::Fence, _) => guard::fence(float(0)).any(),
        (Op::Quiet, _) => order::quiet(float(0)).any(),
        (_, Type::F16 | Type::BF16) => small_float::expand(instruction, operands, target),
        (Op::Min | Op::Max, _) => order::extremum(op, float(0), float(1)).any(),
        (Op::Saturate, _) => order::saturate(float(0)).any(),
        (Op::Clamp(limit), _) => order::clamp(float(0), limit.into(), target).any(),
        (Op::FloatAdd(rounding), _) => add_mul::add(float(0), float(1), rounding).any(),
        (Op::FloatMul(rounding), _) => add_mul::mul(float(0), float(1), rounding).any(),
        (Op::Fma(rounding), _) => fma::fma(float(0), float(1), float(2), rounding).any(),
        (Op::Divide(rounding), _) => divide::divide(float(0), float(1), rounding, target).any(),
        (Op::Reciprocal(rounding), _) => divide::reciprocal(float(0), rounding, target).any(),
        (Op::Seed(imf_ir::Seed::Reciprocal, imf_ir::Grade::Fine), _) => {
            divide::fine_seed(float(0)).any()
        }
        (Op::Seed(imf_ir::Seed::Reciprocal, _), _) => (float(0).literal(1.0) / float(0)).any(),
        (Op::Seed(imf_ir::Seed::Rsqrt, _), _) => (float(0).literal(1.0) / float(0).sqrt()).any(),
        (Op::Approximate(_), _) => divide::approximate(float(0), float(1)).any(),
        (Op::Sqrt(rounding), _) => root::sqrt(float(0), rounding, target).any(),
        (Op::Rsqrt, _) => root::rsqrt(float(0), target).any(),
        _ => panic!("`{instruction}` has no expansion"),
    }
}
