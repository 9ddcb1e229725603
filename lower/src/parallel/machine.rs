//! NVIDIA's hardware on a device where a cluster is one block, and a copy is finished at once.

use imf_ir::Format::F32;
use imf_ir::build::{Any, Float, Handle, Int, Pointer, branch, repeat};
use imf_ir::{Extremum, Machine, Parallel, Reading, Scope, Type, Update};

use super::barrier_object::BarrierObject;

pub(super) fn expand(part: Machine, arguments: &[Any]) -> Vec<Any> {
    use Machine::*;
    let barrier = || BarrierObject::at(arguments[0].pointer());
    let count = || arguments.get(1).map_or(Int::new(Type::U32, 1), |count| count.int());
    match part {
        Register(_, ty, Reading::Constant(value)) => return vec![Any::constant(ty, value.into())],
        Register(.., Reading::Index(index)) => return Parallel::Index(index).run(&[]),
        Reduce(extremum) => {
            return vec![reduce(extremum, arguments[0], arguments[1].float()).any()];
        }
        // Every thread that waits has arrived, so the wait is the whole barrier.
        AlignedBarrier | NamedBarrier | ClusterWait => return Parallel::BlockBarrier.run(&[]),
        ClusterFence => return Parallel::Fence(Scope::Block).run(&[]),
        MapTo(_) => return vec![arguments[0]],
        RankOf(_) => return vec![Any::constant(Type::U32, 0)],
        Arrive | ArriveAndDrop => return vec![barrier().arrive(count(), part != Arrive).any()],
        PendingCount => return vec![BarrierObject::pending(arguments[0].int()).any()],
        TestPhase => return vec![barrier().has_completed(arguments[1].int()).any()],

        Copy(_, bytes) => copy(bytes.into(), arguments),
        InitBarrier => barrier().init(count()),
        ArriveAfterCopies => _ = barrier().arrive(count(), false),
        HoldForCopies => _ = Parallel::Fence(Scope::Block).run(&[]),
        Sleep | ClusterArrive(_) | InvalidateBarrier => {}
        CommitCopies | WaitForGroups | WaitForCopies => {}
        Register(..) | IsIn(_) | Events | Exit | PartialBarrier => {
            panic!("{part:?} has no expansion")
        }
    }
    Vec::new()
}

/// By words; but by bytes if only some may be read.
fn copy(bytes: u32, arguments: &[Any]) {
    let [to, from] = [0, 1].map(|i| arguments[i].pointer());
    let whole = || {
        let [to, from] = [to, from].map(|it| Pointer::at(it.address(), it.space(), Type::U32));
        let words = Vec::from_iter((0..bytes / 4).map(|i| from.offset(i).load()));
        (0u32..).zip(words).for_each(|(i, word)| to.offset(i).store(word));
    };
    let Some(size) = arguments.get(2).map(|size| size.int()) else { return whole() };
    branch(size.eq(bytes), whole, || {
        repeat(size.literal(bytes), (), |i, ()| {
            let byte = branch(i.lt(size), || from.offset(i).load(), || Any::constant(Type::U8, 0));
            to.offset(i).store(byte);
        });
    });
}

/// One reduction of integers that are ordered as the floats are. A NaN becomes the integer that
/// always wins, or the one that never does, which are no number's.
fn reduce(Extremum { is_max, abs, nan }: Extremum, mask: Any, x: Float) -> Float {
    let mirrored = |bits: Int| if abs { bits } else { bits ^ (bits >> 31) & i32::MAX };
    let of_nan = if is_max == nan { i32::MAX } else { i32::MIN };
    let rank = mirrored(if abs { x.magnitude_bits() } else { x.bits() }.signed());
    let rank = x.is_nan().select(rank.literal(of_nan), rank);
    let update = if is_max { Update::Max } else { Update::Min };
    let best = Parallel::Reduce(update).int(&[mask, rank.any()]);
    best.eq(of_nan).select(best.literal(i32::MAX), mirrored(best)).unsigned().as_float(F32)
}
