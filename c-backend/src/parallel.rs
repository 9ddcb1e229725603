//! Indices, sub-groups, barriers and atomics in OpenCL C, with the macros of `prelude/parallel.h`.

use imf_ir::{Index, Order, Parallel, Scope, Type, Update};

use crate::Dialect;
use crate::spelling::c_type;

/// A portable effect on `inputs`, the first of which has the type `first`. `spare` names a variable
/// that a statement before the expression may declare.
pub(crate) fn expression(
    effect: Parallel,
    inputs: &[String],
    first: Option<Type>,
    spare: &str,
) -> (Option<String>, String) {
    let pointer = || Atomic { name: &inputs[0], ty: first.expect("a pointer") };
    let expression = match effect {
        Parallel::Index(index) => format!("(unsigned){}", index_call(index)),
        Parallel::Print(line) => format!("printf(\"{line}\\n\")"),
        Parallel::ActiveBallot => format!("sub_group_ballot({}).x", inputs[0]),
        Parallel::ReadLane => format!("sub_group_shuffle({})", inputs.join(", ")),
        Parallel::WholeWarpBarrier => "sub_group_barrier(IMF_SHARED_MEMORY)".into(),
        Parallel::BlockBarrier => BARRIER.into(),
        // A reduction need not order memory, so a barrier goes with it.
        Parallel::BlockVote(_) => {
            return (
                Some(BARRIER.into()),
                format!("work_group_reduce_add({} ? 1u : 0u)", inputs[0]),
            );
        }
        Parallel::Fence(scope) => format!("IMF_FENCE({})", scope_name(scope)),
        Parallel::AtomicLoad(scope) => {
            let (scoped, name, scope) = (pointer().scoped(), &inputs[0], scope_name(scope));
            let plain = c_type(pointer().ty, Dialect::OpenCl);
            format!(
                "IMF_SCOPED_OR(atomic_load_explicit({scoped}, memory_order_relaxed, \
                 IMF_SCOPE_{scope}), *(volatile {plain}){name})"
            )
        }
        Parallel::Atomic(update, order, scope) => {
            return pointer().update(update, order, scope, &inputs[1..], spare);
        }
        Parallel::Address => format!("(unsigned long)(uintptr_t){}", inputs[0]),
        Parallel::PointerAt(space, element) => {
            let ty = c_type(Type::Pointer(space, element), Dialect::OpenCl);
            format!("({ty})(uintptr_t){}", inputs[0])
        }
        _ => unreachable!("{effect:?} is not portable"),
    };
    (None, expression)
}

const BARRIER: &str = "barrier(IMF_SHARED_MEMORY)";

fn index_call(index: Index) -> String {
    match index {
        Index::Thread(axis) => format!("get_local_id({})", axis as u32),
        Index::BlockSize(axis) => format!("get_local_size({})", axis as u32),
        Index::Block(axis) => format!("get_group_id({})", axis as u32),
        Index::GridSize(axis) => format!("get_num_groups({})", axis as u32),
        Index::Lane => "get_sub_group_local_id()".into(),
        Index::WarpSize => "get_max_sub_group_size()".into(),
    }
}

fn scope_name(scope: Scope) -> &'static str {
    match scope {
        Scope::Block => "BLOCK",
        Scope::Cluster | Scope::Device => "DEVICE",
        Scope::System => "SYSTEM",
    }
}

/// A pointer to an integer that is accessed atomically.
struct Atomic<'a> {
    name: &'a str,
    ty: Type,
}

impl Atomic<'_> {
    fn element(&self) -> Type {
        self.ty.pointee().expect("a pointer")
    }

    /// The pointer as the atomics of OpenCL C 2.0 take it.
    fn scoped(&self) -> String {
        let atomic = match self.element() {
            Type::S32 => "atomic_int",
            Type::U32 => "atomic_uint",
            Type::S64 => "atomic_long",
            _ => "atomic_ulong",
        };
        let element = c_type(self.element(), Dialect::OpenCl);
        format!(
            "(volatile {}){}",
            c_type(self.ty, Dialect::OpenCl).replace(&element, atomic),
            self.name
        )
    }

    fn update(
        &self,
        update: Update,
        order: Order,
        scope: Scope,
        operands: &[String],
        spare: &str,
    ) -> (Option<String>, String) {
        let (object, name, scope) = (self.scoped(), self.name, scope_name(scope));
        let (order, fence) = match order {
            Order::Relaxed => ("memory_order_relaxed", String::new()),
            Order::Release => ("memory_order_release", format!("IMF_FENCE({scope}), ")),
        };
        let old = if self.element().bits() == 64 { "atom" } else { "atomic" };
        let either = |scoped: String, plain: String| {
            format!("IMF_SCOPED_OR(({scoped}), ({fence}{old}_{plain}))")
        };
        if let [expected, new] = operands {
            let scoped = format!(
                "atomic_compare_exchange_strong_explicit({object}, &{spare}, {new}, {order}, \
                 memory_order_relaxed, IMF_SCOPE_{scope}), {spare}"
            );
            let variable =
                format!("{} {spare} = {expected}", c_type(self.element(), Dialect::OpenCl));
            return (Some(variable), either(scoped, format!("cmpxchg({name}, {spare}, {new})")));
        }
        let (scoped, plain) = match format!("{update:?}").to_lowercase() {
            word if update == Update::Exchange => (word, "xchg".into()),
            word => (format!("fetch_{word}"), word),
        };
        let x = &operands[0];
        let scoped = format!("atomic_{scoped}_explicit({object}, {x}, {order}, IMF_SCOPE_{scope})");
        (None, either(scoped, format!("{plain}({name}, {x})")))
    }
}
