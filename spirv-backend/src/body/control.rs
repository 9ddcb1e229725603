//! Structured branches and loops.

use imf_ir::{Block, Type, Value};
use rspirv::dr::InsertPoint;
use rspirv::spirv::{Capability, LoopControl, SelectionControl, Word};

use super::Body;
use crate::module::Written;

/// The weights of a branch that is almost always taken.
const LIKELY: [u32; 2] = [2000, 1];

/// The values that reach a join from one block.
struct Edge {
    from: Word,
    values: Vec<Word>,
}

impl Body<'_> {
    pub(super) fn branch(
        &mut self,
        results: &[Value],
        condition: Word,
        sides: [&Block; 2],
        likely: bool,
    ) -> Written {
        let [then, otherwise, merge] = self.labels();
        let weights = LIKELY.into_iter().filter(|_| likely);
        let condition = if likely { self.expected(condition)? } else { condition };
        self.writer.builder.selection_merge(merge, SelectionControl::NONE)?;
        self.writer.builder.branch_conditional(condition, then, otherwise, weights)?;
        let edges = [self.side(then, sides[0], merge)?, self.side(otherwise, sides[1], merge)?];
        self.open(merge)?;
        self.reserve(results);
        self.join(results, edges)
    }

    /// Intel's CPU runtime ignores branch weights: without this it runs every rare path, masked.
    fn expected(&mut self, condition: Word) -> Result<Word, rspirv::dr::Error> {
        self.writer.require(Capability::ExpectAssumeKHR);
        let (ty, yes) = (self.writer.ty(Type::Bool), self.writer.constant(Type::Bool, 1));
        self.writer.builder.expect_khr(ty, None, condition, yes)
    }

    pub(super) fn repeat(
        &mut self,
        variables: &[Value],
        initial: Vec<Word>,
        condition: &Block,
        body: &Block,
    ) -> Written {
        let [header, test, round, latch, merge] = self.labels();
        let entry = Edge { from: self.label, values: initial };
        self.reserve(variables);
        self.writer.builder.branch(header)?;

        self.open(header)?;
        let header_index = self.writer.builder.selected_block();
        self.writer.builder.loop_merge(merge, latch, LoopControl::NONE, [])?;
        self.writer.builder.branch(test)?;

        self.open(test)?;
        let go_on = self.block(condition)?[0];
        self.writer.builder.branch_conditional(go_on, round, merge, [])?;

        let next = self.side(round, body, latch)?.values;
        self.open(latch)?;
        self.writer.builder.branch(header)?;

        // Only now are the values on the back edge known.
        self.writer.builder.select_block(header_index)?;
        self.join(variables, [entry, Edge { from: latch, values: next }])?;
        self.writer.builder.select_block(None)?;
        self.open(merge)
    }

    fn labels<const N: usize>(&mut self) -> [Word; N] {
        std::array::from_fn(|_| self.writer.builder.id())
    }

    fn open(&mut self, label: Word) -> Written {
        self.label = self.writer.builder.begin_block(Some(label))?;
        Ok(())
    }

    /// Writes `block` under `label`, with a jump to `next` at its end.
    fn side(&mut self, label: Word, block: &Block, next: Word) -> Written<Edge> {
        self.open(label)?;
        let values = self.block(block)?;
        self.writer.builder.branch(next)?;
        Ok(Edge { from: self.label, values })
    }

    /// Gives ids to values that [`Self::join`] defines later.
    fn reserve(&mut self, values: &[Value]) {
        for &value in values {
            self.ids.insert(value, self.writer.builder.id());
        }
    }

    /// Starts the selected block with a phi for each of `values`.
    fn join(&mut self, values: &[Value], edges: [Edge; 2]) -> Written {
        for (index, value) in values.iter().enumerate() {
            let ty = self.writer.ty(self.function.type_of(*value));
            let sources = edges.iter().map(|edge| (edge.values[index], edge.from));
            let place = InsertPoint::FromBegin(index);
            self.writer.builder.insert_phi(place, ty, Some(self.ids[value]), sources)?;
        }
        Ok(())
    }
}
