//! Indices, sub-groups, barriers and atomics.

use imf_ir::{Index, Order, Parallel, Scope, Statement, Table, Type, Update};
use rspirv::dr::Operand;
use rspirv::spirv::{
    self, BuiltIn, Capability, GroupOperation, MemorySemantics, Op, OpenclStd100Op, StorageClass,
    Word,
};

use super::Body;
use crate::module::Written;

/// An ordering covers both kinds of shared memory, as CUDA's does.
const SHARED_MEMORY: MemorySemantics =
    MemorySemantics::WORKGROUP_MEMORY.union(MemorySemantics::CROSS_WORKGROUP_MEMORY);
const SEQUENTIAL: MemorySemantics = MemorySemantics::SEQUENTIALLY_CONSISTENT.union(SHARED_MEMORY);

fn widened(scope: Scope) -> spirv::Scope {
    match scope {
        Scope::Block => spirv::Scope::Workgroup,
        Scope::Cluster | Scope::Device => spirv::Scope::Device,
        Scope::System => spirv::Scope::CrossDevice,
    }
}

fn opcode(update: Update, ty: Type) -> Op {
    match (update, matches!(ty, Type::Int(integer) if integer.signed)) {
        (Update::Add, _) => Op::AtomicIAdd,
        (Update::And, _) => Op::AtomicAnd,
        (Update::Or, _) => Op::AtomicOr,
        (Update::Xor, _) => Op::AtomicXor,
        (Update::Min, true) => Op::AtomicSMin,
        (Update::Min, false) => Op::AtomicUMin,
        (Update::Max, true) => Op::AtomicSMax,
        (Update::Max, false) => Op::AtomicUMax,
        (Update::Exchange, _) => Op::AtomicExchange,
        (Update::CompareExchange, _) => Op::AtomicCompareExchange,
        (Update::Increment | Update::Decrement, _) => unreachable!("{update:?} is not portable"),
    }
}

impl Body<'_> {
    /// Writes a portable effect, and gives its result if it has one.
    pub(super) fn parallel(
        &mut self,
        effect: Parallel,
        statement: &Statement,
        ids: &[Word],
    ) -> Written<Option<Word>> {
        let Some(&result) = statement.results.first() else {
            match effect {
                Parallel::Print(line) => self.print(line),
                Parallel::WholeWarpBarrier => self.barrier(spirv::Scope::Subgroup),
                Parallel::BlockBarrier => self.barrier(spirv::Scope::Workgroup),
                Parallel::Fence(scope) => {
                    let (scope, order) = (self.scope(widened(scope)), self.semantics(SEQUENTIAL));
                    self.writer.builder.memory_barrier(scope, order)
                }
                _ => unreachable!("{effect:?} is not portable"),
            }?;
            return Ok(None);
        };
        let ty = self.function.type_of(result);
        match effect {
            Parallel::Index(index) => self.index(index),
            Parallel::ActiveBallot => self.ballot(ids[0]),
            Parallel::ReadLane => {
                let scope = self.sub_group(Capability::GroupNonUniformShuffle);
                self.core(Op::GroupNonUniformShuffle, ty, &[scope, ids[0], ids[1]])
            }
            Parallel::BlockVote(_) => self.count(ids[0]),
            Parallel::AtomicLoad(scope) => {
                self.atomic(Op::AtomicLoad, ty, Order::Relaxed, scope, ids)
            }
            Parallel::Atomic(update, order, scope) => {
                self.atomic(opcode(update, ty), ty, order, scope, ids)
            }
            Parallel::Address => self.core(Op::ConvertPtrToU, ty, ids),
            Parallel::PointerAt(..) => self.core(Op::ConvertUToPtr, ty, ids),
            _ => unreachable!("{effect:?} is not portable"),
        }
        .map(Some)
    }

    fn scope(&mut self, scope: spirv::Scope) -> Word {
        self.writer.constant(Type::U32, scope as u64)
    }

    fn semantics(&mut self, semantics: MemorySemantics) -> Word {
        self.writer.constant(Type::U32, semantics.bits().into())
    }

    /// The scope of an instruction on the active lanes, which came with SPIR-V 1.3.
    fn sub_group(&mut self, capability: Capability) -> Word {
        self.writer.builder.set_version(1, 3);
        self.writer.require(Capability::GroupNonUniform);
        self.writer.require(capability);
        self.scope(spirv::Scope::Subgroup)
    }

    fn index(&mut self, index: Index) -> Written<Word> {
        let scalar = match index {
            Index::Thread(axis) => return self.component(BuiltIn::LocalInvocationId, axis as u32),
            Index::BlockSize(axis) => return self.component(BuiltIn::WorkgroupSize, axis as u32),
            Index::Block(axis) => return self.component(BuiltIn::WorkgroupId, axis as u32),
            Index::GridSize(axis) => return self.component(BuiltIn::NumWorkgroups, axis as u32),
            Index::Lane => BuiltIn::SubgroupLocalInvocationId,
            Index::WarpSize => BuiltIn::SubgroupMaxSize,
        };
        let ty = self.writer.ty(Type::U32);
        let variable = self.writer.built_in(scalar, ty);
        self.writer.builder.load(ty, None, variable, None, [])
    }

    fn ballot(&mut self, holds: Word) -> Written<Word> {
        let (word, words) = (self.writer.ty(Type::U32), self.writer.vector(Type::U32, 4));
        let scope = self.sub_group(Capability::GroupNonUniformBallot);
        let lanes = self.writer.builder.group_non_uniform_ballot(words, None, scope, holds)?;
        self.writer.builder.composite_extract(word, None, lanes, [0])
    }

    fn barrier(&mut self, scope: spirv::Scope) -> Written {
        let (threads, memory) = (self.scope(scope), self.scope(spirv::Scope::Workgroup));
        let order = self.semantics(SEQUENTIAL);
        self.writer.builder.control_barrier(threads, memory, order)
    }

    /// A reduction need not order memory, so a barrier goes with it.
    fn count(&mut self, holds: Word) -> Written<Word> {
        self.barrier(spirv::Scope::Workgroup)?;
        self.writer.require(Capability::Groups);
        let [one, zero] = [1, 0].map(|value| self.writer.constant(Type::U32, value));
        let term = self.core(Op::Select, Type::U32, &[holds, one, zero])?;
        let (ty, scope) = (self.writer.ty(Type::U32), self.scope(spirv::Scope::Workgroup));
        self.writer.builder.group_i_add(ty, None, scope, GroupOperation::Reduce, term)
    }

    fn atomic(
        &mut self,
        opcode: Op,
        ty: Type,
        order: Order,
        scope: Scope,
        ids: &[Word],
    ) -> Written<Word> {
        if ty.bits() == 64 {
            self.writer.require(Capability::Int64Atomics);
        }
        let relaxed = self.semantics(MemorySemantics::RELAXED);
        let order = match order {
            Order::Relaxed => relaxed,
            Order::Release => self.semantics(MemorySemantics::RELEASE | SHARED_MEMORY),
        };
        let mut operands = vec![ids[0], self.scope(widened(scope)), order];
        match ids[1..] {
            [expected, new] => operands.extend([relaxed, new, expected]),
            _ => operands.extend(&ids[1..]),
        }
        self.core(opcode, ty, &operands)
    }

    fn print(&mut self, line: &str) -> Written {
        let words =
            line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let text = self.writer.table(&Table {
            name: Vec::from_iter(words).join("_"),
            element: Type::U8,
            entries: line.bytes().chain([b'\n', 0]).map(u64::from).collect(),
        });
        let (byte, zero) = (self.writer.ty(Type::U8), self.writer.constant(Type::U32, 0));
        let pointer = self.writer.pointer(StorageClass::UniformConstant, byte);
        let (status, library) = (self.writer.ty(Type::S32), self.writer.library());
        let builder = &mut self.writer.builder;
        let format = builder.in_bounds_ptr_access_chain(pointer, None, text, zero, [zero])?;
        builder.ext_inst(
            status,
            None,
            library,
            OpenclStd100Op::printf as Word,
            [Operand::IdRef(format)],
        )?;
        Ok(())
    }
}
