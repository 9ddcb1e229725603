//! The instructions of effects that involve other threads.

mod matrix;

use imf_ir::{Cache, Index, Machine, Order, Parallel, Scope, Shuffle, Space, Type, Update, Vote};

use crate::Ptx;
use crate::spelling::space;

/// Whether [`instruction`] can print `effect`.
pub(crate) fn is_native(effect: Parallel, target: Ptx) -> bool {
    use Parallel::*;
    match effect {
        Reduce(_) => target.sm >= 80,
        Matrix(_) => target == Ptx::HOPPER,
        Machine(part) => crate::machine::is_native(part, target),
        Multimem(..) => target.sm >= 90,
        Print(_) | ActiveBallot | ReadLane | WholeWarpBarrier | AtomicLoad(_) => false,
        _ => true,
    }
}

/// Ten times the version of the PTX ISA that `effect` needs, beyond that of its architecture.
pub(crate) fn version(effect: Parallel) -> u32 {
    match effect {
        Parallel::Multimem(..) => 81,
        Parallel::Machine(Machine::ClusterArrive(Order::Relaxed)) => 80,
        _ => 63,
    }
}

/// A native effect as one line; nothing for one that always holds.
pub(crate) fn instruction(
    effect: Parallel,
    outputs: &[(String, Type)],
    inputs: &[(String, Type)],
    target: Ptx,
) -> Option<String> {
    let names = |values: &[(String, Type)], between: &str| {
        Vec::from_iter(values.iter().map(|value| value.0.as_str())).join(between)
    };
    let (result, (first, first_type)) =
        (names(outputs, "|"), inputs.first().cloned().unwrap_or((String::new(), Type::Bool)));
    let rest = names(inputs.get(1..).unwrap_or_default(), ", ");
    // PTX has the mask last.
    let masked = |mnemonic: String| format!("{mnemonic} {result}, {rest}, {first};");
    let ordered = |order, scope| format!("{}.{}", order_name(order), scope_name(scope, target));
    Some(match effect {
        Parallel::RequireWarp => return None,
        Parallel::Machine(part) => crate::machine::instruction(part, &result, inputs),
        Parallel::Index(index) => format!("mov.u32 {result}, {};", special_register(index)),
        Parallel::LaneMask(relation) => format!("mov.u32 {result}, %lanemask_{};", lower(relation)),
        Parallel::ActiveLanes => format!("activemask.b32 {result};"),
        Parallel::Shuffle(mode) => masked(format!("shfl.sync.{}.b32", shuffle_name(mode))),
        Parallel::Vote(Vote::Ballot) => masked("vote.sync.ballot.b32".into()),
        Parallel::Vote(Vote::Uniform) => masked("vote.sync.uni.pred".into()),
        Parallel::Vote(vote) => masked(format!("vote.sync.{}.pred", lower(vote))),
        Parallel::MatchAny => masked(format!("match.any.sync.b{}", inputs[1].1.bits())),
        Parallel::MatchAll => masked(format!("match.all.sync.b{}", inputs[1].1.bits())),
        Parallel::Reduce(update) => masked(format!("redux.sync.{}", typed(update, inputs[1].1))),
        Parallel::Matrix(job) => matrix::instruction(job, outputs, inputs),
        Parallel::WarpBarrier => format!("bar.warp.sync {first};"),
        Parallel::BlockBarrier => "bar.sync 0;".into(),
        Parallel::BlockVote(Vote::All) => format!("bar.red.and.pred {result}, 0, {first};"),
        Parallel::BlockVote(Vote::Any) => format!("bar.red.or.pred {result}, 0, {first};"),
        Parallel::BlockVote(_) => format!("bar.red.popc.u32 {result}, 0, {first};"),
        Parallel::Fence(Scope::Block) => "membar.cta;".into(),
        Parallel::Fence(Scope::Cluster | Scope::Device) => "membar.gl;".into(),
        Parallel::Fence(Scope::System) => "membar.sys;".into(),
        Parallel::Atomic(update, order, scope) => {
            // ptxas has shortcuts for unsigned sums alone.
            let is_sum = (update, inputs[1].1) == (Update::Add, Type::S32);
            let update = typed(update, if is_sum { Type::U32 } else { inputs[1].1 });
            let order = ordered(order, scope);
            format!("atom.{order}{}.{update} {result}, [{first}], {rest};", space(first_type))
        }
        Parallel::Multimem(update, order, scope) => in_global(&inputs[0], |address| {
            let (order, update) = (ordered(order, scope), typed(update, inputs[1].1));
            format!("multimem.red.{order}.global.{update} [{address}], {rest};")
        }),
        Parallel::CachedLoad(cache, count) => in_global(&inputs[0], |address| {
            let load = if cache == Cache::Uniform { "ldu.global" } else { "ld.global.nc" };
            let values = names(outputs, ", ");
            // With its sign in the load, a narrow integer needs no instruction to extend it.
            let ty = match outputs[0].1 {
                ty @ Type::Int(_) => ty.to_string(),
                ty => format!("b{}", ty.bits()),
            };
            match count {
                1 => format!("{load}.{ty} {values}, [{address}];"),
                _ => format!("{load}.v{count}.{ty} {{{values}}}, [{address}];"),
            }
        }),
        // An address is that of the generic pointer.
        Parallel::Address => match space(first_type) {
            "" => format!("mov.b64 {result}, {first};"),
            space => format!("cvta{space}.u64 {result}, {first};"),
        },
        Parallel::PointerAt(Space::Generic, _) => format!("mov.b64 {result}, {first};"),
        Parallel::PointerAt(..) => format!("cvta.to{}.u64 {result}, {first};", space(outputs[0].1)),
        _ => unreachable!("{effect:?} is not native"),
    })
}

/// An access to global memory, through a pointer that may be generic.
fn in_global((pointer, ty): &(String, Type), access: impl Fn(&str) -> String) -> String {
    match ty {
        Type::Pointer(Space::Generic, _) => {
            format!("{{ .reg .b64 t; cvta.to.global.u64 t, {pointer}; {} }}", access("t"))
        }
        _ => access(pointer),
    }
}

fn lower(name: impl std::fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}

fn special_register(index: Index) -> String {
    match index {
        Index::Thread(axis) => format!("%tid.{}", lower(axis)),
        Index::BlockSize(axis) => format!("%ntid.{}", lower(axis)),
        Index::Block(axis) => format!("%ctaid.{}", lower(axis)),
        Index::GridSize(axis) => format!("%nctaid.{}", lower(axis)),
        Index::Lane => "%laneid".into(),
        Index::WarpSize => "WARP_SZ".into(),
    }
}

fn shuffle_name(mode: Shuffle) -> &'static str {
    match mode {
        Shuffle::Up => "up",
        Shuffle::Down => "down",
        Shuffle::Butterfly => "bfly",
        Shuffle::Index => "idx",
    }
}

fn order_name(order: Order) -> &'static str {
    if order == Order::Release { "release" } else { "relaxed" }
}

fn scope_name(scope: Scope, target: Ptx) -> &'static str {
    match scope {
        Scope::Block => "cta",
        Scope::Cluster if target.sm >= 90 => "cluster",
        Scope::Cluster | Scope::Device => "gpu",
        Scope::System => "sys",
    }
}

/// The operation and its type, such as `min.s32`.
fn typed(update: Update, ty: Type) -> String {
    let bits = ty.bits();
    match update {
        Update::Add if ty == Type::S64 => "add.u64".into(),
        Update::Add | Update::Min | Update::Max => format!("{}.{ty}", lower(update)),
        Update::And | Update::Or | Update::Xor => format!("{}.b{bits}", lower(update)),
        Update::Exchange => format!("exch.b{bits}"),
        Update::CompareExchange => format!("cas.b{bits}"),
        Update::Increment => "inc.u32".into(),
        Update::Decrement => "dec.u32".into(),
    }
}
