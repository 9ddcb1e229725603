//! The statements of one function.

mod compute;
mod control;
mod memory;
mod parallel;

use std::collections::HashMap;

use imf_ir::{Action, Block, Function, Statement, Type, Value};
use rspirv::dr::{self, InsertPoint, Operand};
use rspirv::spirv::{Op, Word};

use crate::declarations::Writer;
use crate::module::{Callees, Written};

/// A function's body under construction.
pub struct Body<'a> {
    writer: &'a mut Writer,
    callees: &'a Callees<'a>,
    function: &'a Function,
    ids: HashMap<Value, Word>,
    /// The label of the open block.
    label: Word,
}

impl<'a> Body<'a> {
    /// Writes the blocks of the open function, whose parameters have these ids.
    pub fn write(
        writer: &'a mut Writer,
        callees: &'a Callees<'a>,
        function: &'a Function,
        parameters: &[Word],
    ) -> Written {
        let label = writer.builder.begin_block(None)?;
        let mut body = Self { writer, callees, function, ids: HashMap::new(), label };
        body.define(&function.parameters, parameters.iter().copied());
        body.declare_variables();
        let mut results = body.block(&function.body)?;
        if let Some((element, length)) = function.vector() {
            let ty = body.writer.vector(element, length);
            results = vec![body.writer.builder.composite_construct(ty, None, results)?];
        }
        match results.first() {
            Some(&result) => body.writer.builder.ret_value(result),
            None => body.writer.builder.ret(),
        }
    }

    /// Writes the statements, and gives the block's results.
    fn block(&mut self, block: &Block) -> Written<Vec<Word>> {
        for statement in &block.statements {
            self.statement(statement)?;
        }
        Ok(self.ids_of(&block.results))
    }

    fn statement(&mut self, statement: &Statement) -> Written {
        let Statement { results, action, .. } = statement;
        let arguments = self.ids_of(&statement.arguments);
        let id = match action {
            Action::Compute(instruction) => self.compute(*instruction, &arguments)?,
            Action::Lookup(table) => self.lookup(table, arguments[0])?,
            Action::Effect(effect) => return self.effect(*effect, statement, &arguments),
            Action::Call(name) => {
                let result = results.first().map(|&value| self.function.type_of(value));
                let ty = self.writer.result_type(result);
                self.writer.builder.function_call(
                    ty,
                    None,
                    self.callees[name.as_str()],
                    arguments,
                )?
            }
            Action::If { then, otherwise, likely } => {
                return self.branch(results, arguments[0], [then, otherwise], *likely);
            }
            Action::While { condition, body } => {
                return self.repeat(results, arguments, condition, body);
            }
        };
        self.define(results, [id]);
        Ok(())
    }

    fn define(&mut self, values: &[Value], ids: impl IntoIterator<Item = Word>) {
        self.ids.extend(values.iter().copied().zip(ids));
    }

    fn ids_of(&mut self, values: &[Value]) -> Vec<Word> {
        let id_of = |&value| match self.function.constant(value) {
            Some(bits) => self.writer.constant(self.function.type_of(value), bits),
            None => self.ids[&value],
        };
        values.iter().map(id_of).collect()
    }

    /// Appends a core instruction that takes only ids.
    fn core(&mut self, opcode: Op, result: Type, operands: &[Word]) -> Written<Word> {
        let (ty, id) = (self.writer.ty(result), self.writer.builder.id());
        let operands = operands.iter().copied().map(Operand::IdRef).collect();
        let instruction = dr::Instruction::new(opcode, Some(ty), Some(id), operands);
        self.writer.builder.insert_into_block(InsertPoint::End, instruction)?;
        Ok(id)
    }
}
