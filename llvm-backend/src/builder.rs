//! Appends instructions to a function.

use std::collections::BTreeMap;

use crate::syntax::{
    Block, Function, Instruction, Keyword, Label, Operand, Operation, Promise, Signature, Ty,
    Value, Variable,
};

/// The tables and built-in functions that a module's code refers to, by name.
#[derive(Default)]
pub(crate) struct Globals {
    pub variables: BTreeMap<String, Variable>,
    pub declarations: BTreeMap<String, Function>,
}

pub(crate) struct Builder<'a> {
    pub globals: &'a mut Globals,
    /// The last one is open.
    pub blocks: Vec<Block>,
    locals: usize,
}

impl<'a> Builder<'a> {
    pub fn new(globals: &'a mut Globals) -> Self {
        let mut builder = Self { globals, blocks: Vec::new(), locals: 0 };
        builder.open(Label("entry", 0));
        builder
    }

    pub fn open(&mut self, label: Label) {
        self.blocks.push(Block { label, instructions: Vec::new() });
    }

    pub fn open_block(&mut self) -> &mut Block {
        self.blocks.last_mut().expect("the entry block is always there")
    }

    /// A value that nothing defines yet.
    pub fn local(&mut self, ty: Ty) -> Operand {
        self.locals += 1;
        Operand { ty, value: Value::Local(self.locals - 1) }
    }

    /// An instruction without a result.
    pub fn perform(&mut self, operation: Operation, operands: &[&Operand]) {
        self.push(None, operation, operands);
    }

    pub fn compute(&mut self, ty: Ty, operation: Operation, operands: &[&Operand]) -> Operand {
        let result = self.local(ty);
        self.push(Some(result.clone()), operation, operands);
        result
    }

    fn push(&mut self, result: Option<Operand>, operation: Operation, operands: &[&Operand]) {
        let operands = operands.iter().copied().cloned().collect();
        self.open_block().instructions.push(Instruction { result, operation, operands });
    }

    pub fn binary(&mut self, operator: Keyword, a: &Operand, b: &Operand) -> Operand {
        self.compute(a.ty.clone(), Operation::Binary(operator), &[a, b])
    }

    pub fn compare(&mut self, predicate: Keyword, a: &Operand, b: &Operand) -> Operand {
        self.compute(Ty::Int(1), Operation::Compare(predicate), &[a, b])
    }

    pub fn cast(&mut self, cast: Keyword, value: &Operand, to: Ty) -> Operand {
        self.compute(to, Operation::Cast(cast), &[value])
    }

    pub fn select(&mut self, condition: &Operand, a: &Operand, b: &Operand) -> Operand {
        self.compute(a.ty.clone(), Operation::Select, &[condition, a, b])
    }

    pub fn call(
        &mut self,
        callee: &Operand,
        arguments: &[Operand],
        promise: Option<Promise>,
    ) -> Option<Operand> {
        let ty = &callee.signature().result.ty;
        let result = (*ty != Ty::Void).then(|| self.local(ty.clone()));
        let operands = Vec::from_iter([callee].into_iter().chain(arguments));
        self.push(result.clone(), Operation::Call(promise), &operands);
        result
    }

    /// Calls a pure function of the compiler's or the driver's, and declares it.
    pub fn built_in(&mut self, name: &str, signature: Signature, arguments: &[Operand]) -> Operand {
        let declare = || Function::declaration(name, signature, Some(Promise::Pure));
        let callee = self.globals.declarations.entry(name.into()).or_insert_with(declare).address();
        self.call(&callee, arguments, None).expect("it has a result")
    }
}
