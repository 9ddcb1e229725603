//! The instructions of one function.

use std::collections::HashMap;

use super::numbering::Numbering;
use super::stream::{Stream, sign_last};
use super::{PROFILE, alignment, block, code};
use crate::syntax::{Function, Instruction, Label, Operand, Operation, Ty, Value};

const BLOCK_COUNT: u64 = 1;
const BINARY: u64 = 2;
const CAST: u64 = 3;
const RETURN: u64 = 10;
const BRANCH: u64 = 11;
const PHI: u64 = 16;
const ALLOCATE: u64 = 19;
const LOAD: u64 = 20;
const COMPARE: u64 = 28;
const SELECT: u64 = 29;
const CALL: u64 = 34;
const ADDRESS: u64 = 43;
const STORE: u64 = 44;

const NOT_VOLATILE: u64 = 0;
/// Flags that say that a record names the type itself, not a pointer to it.
const ALLOCATED_TYPE: u64 = 1 << 6;
const CALLEE_TYPE: u64 = 1 << 15;

struct Writer<'a> {
    numbers: &'a Numbering,
    /// The parameters and results follow the module's values, in the order of their definitions.
    locals: HashMap<Value, u64>,
    blocks: HashMap<Label, u64>,
    /// The number of the next result.
    next: u64,
}

pub(super) fn write(out: &mut Stream, function: &Function, numbers: &Numbering) {
    const ATTACHMENT: u64 = 11;
    const LIKELY: u64 = 0;

    let (first, arity) = (numbers.values.items.len() as u64, function.signature.parameters.len());
    let results = function.instructions().filter_map(|it| Some(it.result.as_ref()?.value.clone()));
    let mut writer = Writer {
        numbers,
        locals: (0..arity).map(Value::Local).chain(results).zip(first..).collect(),
        blocks: function.blocks.iter().map(|block| block.label).zip(0..).collect(),
        next: first + arity as u64,
    };
    out.record(BLOCK_COUNT, &[function.blocks.len() as u64]);
    for instruction in function.instructions() {
        let (code, fields) = writer.record(instruction);
        out.record(code, &fields);
        writer.next += u64::from(instruction.result.is_some());
    }
    out.block(block::ATTACHMENTS, |out| {
        for (place, instruction) in (0..).zip(function.instructions()) {
            if let Operation::Branch { is_likely: true, .. } = instruction.operation {
                out.record(ATTACHMENT, &[place, PROFILE, LIKELY]);
            }
        }
    });
}

impl Writer<'_> {
    /// How far back an operand is defined. Only a phi's can lie ahead.
    fn distance(&self, operand: &Operand) -> i64 {
        let local = self.locals.get(&operand.value).copied();
        self.next as i64 - local.unwrap_or_else(|| self.numbers.values.number(operand)) as i64
    }

    fn record(&self, Instruction { result, operation, operands }: &Instruction) -> (u64, Vec<u64>) {
        let x = Vec::from_iter(operands.iter().map(|operand| self.distance(operand) as u64));
        let ty = |ty: &Ty| self.numbers.ty(ty);
        let result = result.as_ref().map_or(&Ty::Void, |result| &result.ty);
        let natural = |ty: &Ty| alignment(ty.bits() / 8);
        match operation {
            Operation::Binary(operator) => (BINARY, vec![x[0], x[1], operator.1]),
            Operation::Negate => unreachable!("only SPIR has fneg, and it is shipped as text"),
            Operation::Compare(predicate) => (COMPARE, vec![x[0], x[1], predicate.1]),
            Operation::Cast(cast) => (CAST, vec![x[0], ty(result), cast.1]),
            Operation::Select => (SELECT, vec![x[1], x[2], x[0]]),
            Operation::Address { in_bounds } => {
                (ADDRESS, [vec![(*in_bounds).into(), ty(operands[0].ty.pointee())], x].concat())
            }
            Operation::Allocate => {
                let count = self.numbers.values.number(&operands[0]);
                (ALLOCATE, vec![ty(result.pointee()), ty(&operands[0].ty), count, ALLOCATED_TYPE])
            }
            Operation::Load => (LOAD, vec![x[0], ty(result), natural(result), NOT_VOLATILE]),
            Operation::Store => (STORE, vec![x[1], x[0], natural(&operands[0].ty), NOT_VOLATILE]),
            Operation::Call(promise) => {
                let signature = operands[0].signature();
                let head = vec![
                    self.numbers.attributes(signature, *promise),
                    code(signature.convention) << 1 | CALLEE_TYPE,
                    ty(operands[0].ty.pointee()),
                ];
                (CALL, [head, x].concat())
            }
            Operation::Phi(labels) => {
                let edge = |(value, from)| [sign_last(self.distance(value)), self.blocks[from]];
                let edges = operands.iter().zip(labels).flat_map(edge);
                (PHI, [ty(result)].into_iter().chain(edges).collect())
            }
            Operation::Jump(target) => (BRANCH, vec![self.blocks[target]]),
            Operation::Branch { targets: [yes, no], .. } => {
                (BRANCH, vec![self.blocks[yes], self.blocks[no], x[0]])
            }
            Operation::Return => (RETURN, x),
        }
    }
}
