//! Constant folding and the identities that hold bit for bit.

use super::{Any, builder, compute};
use crate::{Core, Form, Instruction, Op};

/// The result of `instruction`, if it needs no new statement of that kind.
pub(super) fn simplified(instruction: Instruction, operands: &[Any]) -> Option<Any> {
    let Instruction { op, operand, result } = instruction;
    let constants: Vec<Option<u64>> = operands.iter().map(|any| any.constant).collect();
    let device_dependent = matches!(
        op,
        Op::Seed(..)
            | Op::HasFineSeeds
            | Op::Approximate(_)
            | Op::Form(Form { core: Core::Estimate(_), .. })
    );
    if !device_dependent && constants.iter().all(Option::is_some) {
        let bits = std::array::from_fn(|i| constants.get(i).copied().flatten().unwrap_or(0));
        return Some(Any::constant(result, instruction.apply(bits)));
    }
    let ones = operand.mask();
    match (op, constants.as_slice()) {
        (Op::Select, [Some(condition), ..]) => Some(operands[if *condition == 1 { 1 } else { 2 }]),
        (Op::Select, _) if operands[1].value == operands[2].value => Some(operands[1]),
        (Op::Bitcast, _) if operand == result => Some(operands[0]),
        (Op::Bitcast, _) => {
            let source = builder::with(|b| b.cast_from.get(&operands[0].value).copied())?;
            Some(compute(Op::Bitcast, result, &[source]))
        }
        (Op::Add | Op::Sub | Op::Or | Op::Xor, [_, Some(0)])
        | (Op::ShiftLeft | Op::ShiftRight | Op::Offset, [_, Some(0)])
        | (Op::Mul, [_, Some(1)])
        | (Op::And, [Some(0), _]) => Some(operands[0]),
        (Op::Add | Op::Or | Op::Xor, [Some(0), _]) | (Op::And, [_, Some(0)]) => Some(operands[1]),
        (Op::And, [_, Some(mask)]) if *mask == ones => Some(operands[0]),
        (Op::And, [Some(mask), _]) if *mask == ones => Some(operands[1]),
        _ => None,
    }
}
