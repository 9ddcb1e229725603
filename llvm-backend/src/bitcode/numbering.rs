//! The numbers by which bitcode refers to types, attributes and values outside functions.

use std::collections::HashMap;
use std::hash::Hash;

use crate::Module;
use crate::syntax::{Datum, Keyword, Operand, Operation, Promise, Signature, Ty, Value};

/// Distinct items, numbered in the order in which they were first added.
pub(super) struct Pool<T> {
    pub items: Vec<T>,
    numbers: HashMap<T, u64>,
}

impl<T: Clone + Eq + Hash> Pool<T> {
    fn new() -> Self {
        Self { items: Vec::new(), numbers: HashMap::new() }
    }

    fn add(&mut self, item: &T) {
        if !self.numbers.contains_key(item) {
            self.numbers.insert(item.clone(), self.items.len() as u64);
            self.items.push(item.clone());
        }
    }

    pub fn number(&self, item: &T) -> u64 {
        self.numbers[item]
    }
}

/// A place in a signature, and the attributes there.
pub(super) type Group = (u64, Vec<Keyword>);

pub(super) struct Numbering {
    /// Each stands after those that it is made of.
    pub types: Pool<Ty>,
    pub groups: Pool<Group>,
    /// The groups of a function or a call. The empty list is first.
    pub lists: Pool<Vec<Group>>,
    /// The variables, the functions, and then all constants, each after its parts.
    pub values: Pool<Operand>,
}

impl Numbering {
    pub fn of(module: &Module) -> Self {
        let mut all = Self {
            types: Pool::new(),
            groups: Pool::new(),
            lists: Pool::new(),
            values: Pool::new(),
        };
        all.lists.add(&Vec::new());
        module.variables.iter().for_each(|variable| all.add(&variable.address()));
        module.functions.iter().for_each(|function| all.add(&function.address()));
        module.variables.iter().for_each(|variable| all.add(&variable.value));
        for datum in module.metadata.iter().flat_map(|(_, node)| node) {
            if let Datum::Constant(constant) = datum {
                all.add(constant);
            }
        }
        for function in &module.functions {
            all.add_attributes(&function.signature, function.promise);
            for instruction in function.instructions() {
                instruction.result.iter().chain(&instruction.operands).for_each(|it| all.add(it));
                if let Operation::Call(promise) = instruction.operation {
                    all.add_attributes(instruction.operands[0].signature(), promise);
                }
            }
        }
        all
    }

    pub fn ty(&self, ty: &Ty) -> u64 {
        self.types.number(ty)
    }

    pub fn attributes(&self, signature: &Signature, promise: Option<Promise>) -> u64 {
        self.lists.number(&groups(signature, promise))
    }

    fn add(&mut self, operand: &Operand) {
        self.add_type(&operand.ty);
        if !matches!(operand.value, Value::Local(_)) {
            operand.parts().iter().for_each(|part| self.add(part));
            self.values.add(operand);
        }
    }

    fn add_type(&mut self, ty: &Ty) {
        match ty {
            Ty::Pointer(inner, _) | Ty::Array(_, inner) => self.add_type(inner),
            Ty::Function(signature) => signature.slots().for_each(|slot| self.add_type(&slot.ty)),
            _ => {}
        }
        self.types.add(ty);
    }

    fn add_attributes(&mut self, signature: &Signature, promise: Option<Promise>) {
        let list = groups(signature, promise);
        list.iter().for_each(|group| self.groups.add(group));
        self.lists.add(&list);
    }
}

/// The result is at place 0, the parameters follow, and the function itself is at 2^32 - 1.
fn groups(signature: &Signature, promise: Option<Promise>) -> Vec<Group> {
    let extensions = (0..).zip(signature.slots());
    let extensions = extensions.filter_map(|(place, slot)| Some((place, vec![slot.extension?])));
    let own = promise.map(|promise| (u32::MAX.into(), promise.attributes().into()));
    own.into_iter().chain(extensions).collect()
}
