//! Instructions that NVIDIA's assembler drops when they change no number, although they would have
//! made a signalling NaN quiet.

use imf_ir::build::{Any, Handle, compute};
use imf_ir::{Action, Approximation, Flow, Function, Instruction, Op, Statement, Type};

/// `function` with a quiet result from each such instruction that leads from its parameters straight
/// to a result. None if it has no such instruction.
pub(super) fn quieted(function: &Function) -> Option<Function> {
    let flow = Flow::of(function);
    let passed = flow.carriers(function.parameters.iter().copied());
    let returned = flow.origins(function.body.results.iter().copied());
    let may_be_idle = |statement: &Statement| {
        let Action::Compute(Instruction { op, operand, .. }) = statement.action else {
            return false;
        };
        matches!(op, Op::Min | Op::Max | Op::Approximate(Approximation::Divide))
            && matches!(operand, Type::F16 | Type::F32 | Type::F64)
            && statement.arguments.iter().all(|argument| passed.contains(argument))
            && returned.contains(&statement.results[0])
    };
    let rule = |statement: &Statement, Instruction { op, result, .. }, operands: &[Any]| {
        may_be_idle(statement).then(|| compute(op, result, operands).unary(Op::Quiet))
    };
    let is_needed = function.body.walk().any(may_be_idle);
    is_needed.then(|| function.wrapped(|arguments| function.inline_with(arguments, &rule)))
}
