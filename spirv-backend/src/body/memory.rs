//! Variables, tables, loads, stores and the thread index.

use imf_ir::{Action, Effect, Statement, Table, Type};
use rspirv::dr::Operand;
use rspirv::spirv::{BuiltIn, MemoryAccess, MemorySemantics, Op, Scope, StorageClass, Word};

use super::Body;
use crate::module::Written;

const ALIGNED: Option<MemoryAccess> = Some(MemoryAccess::ALIGNED);

fn alignment(element: Type) -> [Operand; 1] {
    [Operand::LiteralBit32(element.bits() / 8)]
}

impl Body<'_> {
    /// SPIR-V wants all variables first in the entry block. Until its statement is reached, a
    /// variable's value stands for the whole array.
    pub(super) fn declare_variables(&mut self) {
        for statement in self.function.body.walk() {
            if let Action::Effect(Effect::Variable(length)) = statement.action {
                let element = self.function.type_of(statement.results[0]).pointee();
                let array = self.writer.array(element.expect("a pointer"), length.into());
                let pointer = self.writer.pointer(StorageClass::Function, array);
                let id = self.writer.builder.variable(pointer, None, StorageClass::Function, None);
                self.define(&statement.results, [id]);
            }
        }
    }

    pub(super) fn effect(
        &mut self,
        effect: Effect,
        statement: &Statement,
        ids: &[Word],
    ) -> Written {
        let Statement { results, arguments, .. } = statement;
        let id = match effect {
            Effect::ThreadIndex => self.component(BuiltIn::GlobalInvocationId, 0)?,
            Effect::Parallel(effect) => match self.parallel(effect, statement, ids)? {
                Some(id) => id,
                None => return Ok(()),
            },
            Effect::Variable(_) => {
                let chain = [self.ids[&results[0]], self.writer.constant(Type::U32, 0)];
                self.core(Op::InBoundsAccessChain, self.function.type_of(results[0]), &chain)?
            }
            Effect::Load => self.load(self.function.type_of(results[0]), ids[0])?,
            Effect::Store => {
                let alignment = alignment(self.function.type_of(arguments[1]));
                return self.writer.builder.store(ids[0], ids[1], ALIGNED, alignment);
            }
            Effect::AtomicAdd => {
                let [scope, order] = [Scope::Device as u32, MemorySemantics::RELAXED.bits()]
                    .map(|value| self.writer.constant(Type::U32, value.into()));
                self.core(Op::AtomicIAdd, Type::U32, &[ids[0], scope, order, ids[1]])?
            }
        };
        self.define(results, [id]);
        Ok(())
    }

    pub(super) fn lookup(&mut self, table: &Table, index: Word) -> Written<Word> {
        let (array, element) = (self.writer.table(table), self.writer.ty(table.element));
        let pointer = self.writer.pointer(StorageClass::UniformConstant, element);
        let entry = self.writer.builder.in_bounds_access_chain(pointer, None, array, [index])?;
        self.load(table.element, entry)
    }

    fn load(&mut self, element: Type, pointer: Word) -> Written<Word> {
        let ty = self.writer.ty(element);
        self.writer.builder.load(ty, None, pointer, ALIGNED, alignment(element))
    }

    /// One dimension of a built-in index, as a `U32`.
    pub(super) fn component(&mut self, built_in: BuiltIn, axis: u32) -> Written<Word> {
        let (vector, size) = (self.writer.vector(Type::U64, 3), self.writer.ty(Type::U64));
        let variable = self.writer.built_in(built_in, vector);
        let indices = self.writer.builder.load(vector, None, variable, None, [])?;
        let index = self.writer.builder.composite_extract(size, None, indices, [axis])?;
        self.core(Op::UConvert, Type::U32, &[index])
    }
}
