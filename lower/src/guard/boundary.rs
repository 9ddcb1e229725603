//! Keeps a caller's compiler from matching a pattern across a call that it has inlined.

use imf_ir::build::{Any, Handle};
use imf_ir::{Flow, Function, Instruction, Op, Statement, Target, Type};

/// `function` with a fence on each parameter and result that may be half of a pattern.
///
/// A compiler that only fuses needs a product and an add. One that simplifies also cancels a
/// quotient against a product, squares a root away, moves a sum's constant across a comparison and
/// takes 0 + -x for -x, so there no operation may see across.
pub(super) fn fenced(function: &Function, target: &dyn Target) -> Option<Function> {
    use Op::*;
    let takes = |op| match op {
        FloatAdd(_) => true,
        FloatMul(_) | ExactMul | Fma(_) | Divide(_) | Reciprocal(_) | Sqrt(_) | Seed(..)
        | Compare(_) | Convert(_) => target.simplifies(),
        _ => false,
    };
    let gives = |op| match op {
        FloatMul(_) => true,
        FloatAdd(_) | Fma(_) | Neg => target.simplifies(),
        _ => false,
    };
    let flow = Flow::of(function);
    // Compilers see through a cast to an integer only where it is cast back.
    let on_floats = |wanted: &dyn Fn(Op) -> bool| {
        let is_float = |value| matches!(function.type_of(value), Type::Float(_));
        Vec::from_iter(flow.statements(wanted).filter(|it| is_float(it.arguments[0])))
    };
    let taken = flow.origins(on_floats(&takes).iter().flat_map(|it| it.arguments.clone()));
    let given = flow.carriers(on_floats(&gives).iter().map(|it| it.results[0]));
    let is_needed = function.parameters.iter().any(|it| taken.contains(it))
        || function.body.results.iter().any(|it| given.contains(it));
    let fence_if = |needed: bool, value: Any| match value.ty() {
        Type::Float(_) if needed => value.unary(Fence),
        _ => value,
    };
    let guarded = |arguments: &[Any]| {
        let parameters = || function.parameters.iter().zip(arguments);
        let fenced =
            Vec::from_iter(parameters().map(|(it, &any)| fence_if(taken.contains(it), any)));
        // What only reads a parameter's bits must find a NaN's payload as it was passed.
        let of_bits = |statement: &Statement, Instruction { op, result, .. }, _: &[Any]| {
            let (_, passed) = parameters().find(|it| *it.0 == statement.arguments[0])?;
            (op == Bitcast && !taken.contains(&statement.results[0]))
                .then(|| passed.bitcast(result))
        };
        let results = function.body.results.iter().zip(function.inline_with(&fenced, &of_bits));
        results.map(|(value, any)| fence_if(given.contains(value), any)).collect()
    };
    is_needed.then(|| function.wrapped(guarded))
}
