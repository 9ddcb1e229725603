//! Effects that are parts of NVIDIA's hardware, each with its meaning.
//!
//! A cluster is a set of blocks that can reach each other's local memory; on a device without them,
//! each block is one. A barrier object is 8 bytes of local memory. It counts down the arrivals of a
//! phase, and the last one starts the next.

use crate::{Index, Order, Type};

/// What a special register holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    /// This number, where each block is a cluster.
    Constant(u8),
    /// This index, likewise.
    Index(Index),
    /// A count of cycles.
    Clock,
    /// Something that only NVIDIA's hardware has.
    Hardware,
}

/// How a cluster's local memory is addressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Window {
    /// By generic addresses.
    Generic,
    /// By addresses of its own, which a generic pointer is converted to.
    Shared,
}

/// A minimum or maximum of `F32`s, with -0 below +0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Extremum {
    /// Which of the two.
    pub is_max: bool,
    /// Whether it is one of magnitudes.
    pub abs: bool,
    /// Whether one NaN makes it `0x7fffffff`; if not, only all do.
    pub nan: bool,
}

/// A part of NVIDIA's hardware. Counts and numbers are `U32`s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Machine {
    /// The special register that PTX calls so.
    Register(&'static str, Type, Reading),
    /// `(pointer)`: whether it points into the state space that PTX calls so.
    IsIn(&'static str),
    /// `(nanoseconds)`: sleeps for no time, or for up to twice that.
    Sleep,
    /// `(mask)`: signals a profiler's event for each of 16 bits.
    Events,
    /// Ends the thread.
    Exit,
    /// `(mask, value)`: the extremum over the members of a warp.
    Reduce(Extremum),

    /// `(id)`: one of 16 block barriers, which all lanes of a warp reach at the same call.
    AlignedBarrier,
    /// `(id)`: the same, wherever they reach it.
    NamedBarrier,
    /// `(id, count)`: the same for so many threads of the block.
    PartialBarrier,

    /// Arrives at the cluster's barrier.
    ClusterArrive(Order),
    /// Waits until the whole cluster has, and acquires what it released.
    ClusterWait,
    /// A sequentially consistent fence within the cluster.
    ClusterFence,
    /// `(pointer, rank)`: the same place in the local memory of that block of the cluster.
    MapTo(Window),
    /// `(pointer)`: the rank of the block whose local memory it points into.
    RankOf(Window),

    /// `(to, from)`: starts to copy so many aligned bytes from global to local memory, by the cache
    /// policy that PTX calls so. With a third argument it reads only that many, and zeros follow.
    Copy(&'static str, u8),
    /// Makes a group of the thread's copies that are in none.
    CommitCopies,
    /// `(count)`: waits until at most its latest `count` groups are unfinished.
    WaitForGroups,
    /// Waits for all its copies.
    WaitForCopies,
    /// `(barrier)`: keeps the phase open until its copies so far are finished.
    HoldForCopies,
    /// `(barrier)`: arrives once they are.
    ArriveAfterCopies,

    /// `(barrier, count)`: each phase is to take `count` arrivals, below 2^20.
    InitBarrier,
    /// `(barrier)`: its memory is free for other use.
    InvalidateBarrier,
    /// `(barrier)`: arrives and releases, and gives the state before that, an `S64`. With a second
    /// argument it arrives so many times, which must not complete the phase.
    Arrive,
    /// The same, and later phases take as many arrivals fewer.
    ArriveAndDrop,
    /// `(state)`: the arrivals that its phase still lacked. Only for a counted arrival's state.
    PendingCount,
    /// `(barrier, state)`: whether that phase, the current or the last, is complete. If so, it
    /// acquires what the arrivals released.
    TestPhase,
}

impl Machine {
    /// The types of the results, if the effect takes these arguments.
    pub(crate) fn results(self, arguments: &[Type]) -> Option<Vec<Type>> {
        use Machine::*;
        use Type::{Bool, Pointer};
        const U32: Type = Type::U32;
        const S64: Type = Type::S64;
        const F32: Type = Type::F32;
        Some(match (self, arguments) {
            (Exit | ClusterArrive(_) | ClusterWait | ClusterFence, [])
            | (CommitCopies | WaitForCopies, [])
            | (Sleep | Events | AlignedBarrier | NamedBarrier | WaitForGroups, [U32])
            | (PartialBarrier, [U32, U32])
            | (Copy(..), [Pointer(..), Pointer(..)] | [Pointer(..), Pointer(..), U32])
            | (HoldForCopies | ArriveAfterCopies | InvalidateBarrier, [Pointer(..)])
            | (InitBarrier, [Pointer(..), U32]) => vec![],
            (Register(_, ty, _), []) | (MapTo(_), &[ty @ Pointer(..), U32]) => vec![ty],
            (IsIn(_), [Pointer(..)]) | (TestPhase, &[Pointer(..), S64]) => vec![Bool],
            (Reduce(_), &[U32, F32]) => vec![F32],
            (RankOf(_), [Pointer(..)]) | (PendingCount, &[S64]) => vec![U32],
            (Arrive | ArriveAndDrop, &[Pointer(..)] | &[Pointer(..), U32]) => vec![S64],
            _ => return None,
        })
    }

    /// Whether it tells of clusters, or works among them.
    pub fn needs_clusters(self) -> bool {
        use Machine::*;
        match self {
            Register(name, ..) | IsIn(name) => name.contains("cluster"),
            _ => {
                matches!(self, ClusterArrive(_) | ClusterWait | ClusterFence | MapTo(_) | RankOf(_))
            }
        }
    }

    /// Whether the accesses around it must stay on their sides.
    pub(crate) fn orders_memory(self) -> bool {
        use Machine::*;
        match self {
            Register(.., reading) => reading == Reading::Clock,
            _ => !matches!(self, IsIn(_) | Reduce(_) | MapTo(_) | RankOf(_) | PendingCount),
        }
    }
}
