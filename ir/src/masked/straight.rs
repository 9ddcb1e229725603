//! One lane of the masked form, for a compiler to vectorise.

use std::collections::HashMap;

use super::{Keeps, Masked, Register, Work};
use crate::build::{self, Any, Bool, Handle};
use crate::{Function, Type};

impl Function {
    /// The [part](Masked::part) that the caller `keeps`, with no branch or loop. A last result says whether
    /// the call has left that part, which makes the others worthless. An index may be beyond its
    /// table, where the entry does not matter.
    pub fn straight(&self, keeps: Keeps) -> Option<Self> {
        let masked = Masked::part(self, &|block, chance| !block.loops() && keeps(block, chance))?;
        let constants = HashMap::<Register, u64>::from_iter(masked.constants.iter().copied());
        Some(self.wrapped(|arguments| {
            let parameters = masked.parameters.iter().copied().zip(arguments.iter().copied());
            let (mut values, mut left) = (HashMap::<_, _>::from_iter(parameters), Bool::new(false));
            let read = |values: &HashMap<Register, Any>, register, ty| match values.get(&register) {
                Some(&value) if value.ty() == ty => value,
                Some(value) => value.bitcast(ty),
                None => Any::constant(ty, constants[&register]),
            };
            for step in &masked.steps {
                let operand = |place: usize, ty| read(&values, step.operands[place], ty);
                let value = match &step.work {
                    Work::Compute(instruction) => {
                        let types = instruction.operands().into_iter().enumerate();
                        let operands = Vec::from_iter(types.map(|(place, ty)| operand(place, ty)));
                        build::compute(instruction.op, instruction.result, &operands)
                    }
                    Work::Lookup(table) => build::lookup(table, operand(0, Type::U32).int()),
                    Work::Leave => {
                        left = left | Bool::from_any(read(&values, step.mask, Type::Bool));
                        continue;
                    }
                    _ => continue,
                };
                values.extend(step.result.map(|result| (result, value)));
            }
            let results = masked.results.iter().zip(&self.results);
            results.map(|(&result, &ty)| read(&values, result, ty)).chain([left.any()]).collect()
        }))
    }
}
