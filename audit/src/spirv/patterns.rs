//! Hazards that take several instructions to see, perhaps in several functions.

use std::collections::HashSet;

use rspirv::spirv::{Decoration, Op};

use super::declarations::Declarations;
use super::lines::Position;
use super::words::{Id, Instruction};
use crate::flow::{Flow, Step};
use crate::function::{Function, Site};
use crate::{Hazard, names};

/// An instruction's function, its line, and two of its operands.
type Use = (usize, Position, [Id; 2]);

/// What is seen of the functions that are not imf's.
#[derive(Default)]
pub struct Patterns {
    flow: Flow<Id>,
    products: HashSet<Id>,
    sums: Vec<Use>,
    /// With the expected and the stored value.
    swaps: Vec<Use>,
}

impl Patterns {
    /// `function` is its id and its place.
    pub fn see(
        &mut self,
        it: Instruction,
        function: (Id, usize),
        at: Position,
        module: &Declarations,
    ) {
        let mut link = |value, step, sources: &mut dyn Iterator<Item = Id>| {
            self.flow.add(value, step, sources.filter(|id| !module.fixed.contains(id)));
        };
        let (result, operands) = (it.at(1), |count| it.from(2).take(count));
        let may_fuse = || module.decoration(result, Decoration::NoContraction).is_none();
        let gives_float = || module.float_bits.contains_key(&it.at(0));
        let Some(op) = it.op() else { return };
        match op {
            // A pointer stands for what it points to, and a function for what it returns.
            Op::Store => link(it.at(0), Step::Moved, &mut it.from(1).take(1)),
            Op::ReturnValue => link(function.0, Step::Moved, &mut it.from(0)),
            Op::Load | Op::CopyObject | Op::FNegate | Op::CompositeExtract => {
                link(result, Step::Moved, &mut operands(1));
            }
            Op::CompositeInsert | Op::VectorShuffle => link(result, Step::Moved, &mut operands(2)),
            Op::Bitcast
            | Op::PtrCastToGeneric
            | Op::FConvert
            | Op::UConvert
            | Op::Select
            | Op::Phi => {
                let step = if op == Op::Phi { 2 } else { 1 };
                link(result, Step::Picked, &mut it.from(2).step_by(step));
            }
            Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::VectorTimesScalar => {
                link(result, Step::Rounded, &mut operands(2));
            }
            Op::FunctionCall if names::of_imf(module.name(it.at(2))).is_some() => {
                let name = module.name(it.at(2));
                let rounds = ["add", "sub", "mul", "fma"].iter().any(|it| name.contains(it));
                let is_rounded = gives_float() && rounds && !name.contains("fmax");
                let step = if is_rounded { Step::Rounded } else { Step::Picked };
                link(result, step, &mut it.from(3));
            }
            Op::FunctionCall => {
                link(result, Step::Moved, &mut operands(1));
                let parameters = module.defined.get(&it.at(2)).into_iter().flat_map(|it| &it.1);
                for (&parameter, argument) in parameters.zip(it.from(3)) {
                    link(parameter, Step::Moved, &mut [argument].into_iter());
                }
            }
            _ => {}
        }
        match op {
            Op::FMul | Op::VectorTimesScalar if may_fuse() => _ = self.products.insert(result),
            Op::FAdd | Op::FSub if may_fuse() => {
                self.sums.push((function.1, at, [it.at(2), it.at(3)]))
            }
            Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak => {
                self.swaps.push((function.1, at, [it.at(7), it.at(6)]));
            }
            _ => {}
        }
    }

    pub fn report(self, functions: &mut [Function], module: &Declarations) {
        let is_product = |value| {
            self.flow.origins(value, Step::Moved).iter().any(|it| self.products.contains(&it.0))
        };
        for (place, at, operands) in self.sums {
            if operands.into_iter().any(is_product) {
                let site = Site::new(Hazard::Fusing, "a sum of a product", at.source(module));
                functions[place].sites.push(Site { is_up_to_kernel: true, ..site });
            }
        }
        for (place, at, [expected, stored]) in self.swaps {
            if self.flow.is_float_update(expected, stored) {
                let what = "a compare-and-swap loop";
                functions[place].sites.push(Site::new(
                    Hazard::FloatAtomic,
                    what,
                    at.source(module),
                ));
            }
        }
    }
}
