//! The effects by which threads find their place and work together, each with its exact meaning.
//!
//! A warp is 32 lanes. A `mask` is a `U32` with a bit for each lane that takes part, the caller's
//! own among them; all of these run the effect with the same mask. Its members are the lanes of the
//! mask that have not ended.

use crate::matrix::Matrix;
use crate::{Comparison, Element, Integer, Machine, Space, Type};

/// A dimension of a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the usual names")]
pub enum Axis {
    X,
    Y,
    Z,
}

/// A thread's place in a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Index {
    /// The thread's index in its block.
    Thread(Axis),
    /// The threads in a block.
    BlockSize(Axis),
    /// The block's index in the grid.
    Block(Axis),
    /// The blocks in the grid.
    GridSize(Axis),
    /// The thread's index in its warp.
    Lane,
    /// The lanes of a whole sub-group, which is a warp if they are 32.
    WarpSize,
}

/// The threads among which an access is atomic and ordered. A target may widen it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// One block.
    Block,
    /// One cluster of blocks.
    Cluster,
    /// One device.
    Device,
    /// Every device, and the host.
    System,
}

/// What an atomic access says about the thread's other accesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// Nothing.
    Relaxed,
    /// Whoever acquires its value sees the earlier ones.
    Release,
}

/// What becomes of a value `old`, given an operand x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Update {
    /// old + x. Floats round to nearest. Outside local memory, `F32` flushes subnormal operands and
    /// results to a zero of their sign.
    Add,
    /// Bitwise and.
    And,
    /// Bitwise or.
    Or,
    /// Bitwise exclusive or.
    Xor,
    /// The lower.
    Min,
    /// The higher.
    Max,
    /// x.
    Exchange,
    /// With a second operand y: y if old = x, else old. The one update of 16 bits.
    CompareExchange,
    /// 0 if old ≥ x, else old + 1. `U32` only.
    Increment,
    /// x if old = 0 or old > x, else old - 1. `U32` only.
    Decrement,
}

/// Which lane a shuffle reads, given the low five bits b of its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shuffle {
    /// lane - b.
    Up,
    /// lane + b.
    Down,
    /// lane xor b.
    Butterfly,
    /// Lane b of the segment.
    Index,
}

/// What is made of each thread's `Bool`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Vote {
    /// Whether all are true.
    All,
    /// Whether one is true.
    Any,
    /// Whether all are equal. Warps only.
    Uniform,
    /// The lanes where it is true, as a `U32`. Warps only.
    Ballot,
    /// How many are true, as a `U32`. Blocks only.
    Count,
}

/// What a load of global memory that the kernel never writes may assume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cache {
    /// Nothing more.
    ReadOnly,
    /// Every lane has the same address.
    Uniform,
}

/// An effect that involves other threads, or the memory that they share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Parallel {
    /// An index, as a `U32`.
    Index(Index),
    /// The lanes that stand in this relation to the thread's own, which is not `Ne`.
    LaneMask(Comparison),
    /// Reports an error if the kernel's sub-groups are not warps.
    RequireWarp,
    /// Prints a line, which has no character that C or `printf` escapes.
    Print(&'static str),

    /// The lanes that run this together.
    ActiveLanes,
    /// `(Bool)`: the active lanes where it is true.
    ActiveBallot,
    /// `(value, lane)`, all `U32`: the value of that lane, which is active.
    ReadLane,
    /// `(mask, value, b, c)`, all `U32`: another lane's value. Bits 8 to 12 of c mark the bits of a
    /// lane's index that number its segment, and bits 0 to 4 give the other bits of a limit. A
    /// source below the limit (`Up`) or above it (the others) gives the lane's own value.
    Shuffle(Shuffle),
    /// `(mask, Bool)`: a vote of the members.
    Vote(Vote),
    /// `(mask, value)`: the members with the same integer.
    MatchAny,
    /// `(mask, value)`: the members and true if all have the same integer, else 0 and false.
    MatchAll,
    /// `(mask, value)`: the members' 32-bit integers, combined by an update from `Add` to `Max`.
    Reduce(Update),
    /// `(mask)`: waits for the members, and orders their accesses.
    WarpBarrier,
    /// The same for a warp whose lanes are all active.
    WholeWarpBarrier,
    /// What such a warp does with a matrix.
    Matrix(Matrix),

    /// Waits for the block, and orders its accesses.
    BlockBarrier,
    /// `(Bool)`: a block barrier that is also a vote.
    BlockVote(Vote),
    /// A sequentially consistent fence.
    Fence(Scope),

    /// `(pointer)`: a relaxed atomic load of an integer.
    AtomicLoad(Scope),
    /// `(pointer, operands…)`: updates the element at once, and gives its old value.
    Atomic(Update, Order, Scope),
    /// `(pointer, x)`: updates every replica behind a multicast address, from `Add` to `Max`.
    Multimem(Update, Order, Scope),
    /// `(pointer)`: 1, 2 or 4 elements, which are aligned to their whole size.
    CachedLoad(Cache, u8),
    /// `(pointer)`: its address, as a `U64`.
    Address,
    /// `(address)`: the pointer that has it.
    PointerAt(Space, Element),
    /// A part of NVIDIA's hardware.
    Machine(Machine),
}

impl Update {
    /// Whether the order of several such updates makes no difference to an integer.
    fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::And | Self::Or | Self::Xor | Self::Min | Self::Max)
    }

    fn applies_to(self, ty: Type) -> bool {
        match self {
            Self::Increment | Self::Decrement => ty == Type::U32,
            Self::Add => is_word(ty) || matches!(ty, Type::F32 | Type::F64),
            Self::CompareExchange => is_word(ty) || ty == Type::U16,
            _ => is_word(ty),
        }
    }
}

fn is_word(ty: Type) -> bool {
    matches!(ty, Type::Int(Integer { bits: 32 | 64, .. }))
}

impl Parallel {
    /// The types of the results, if the effect takes these arguments.
    pub fn results(self, arguments: &[Type]) -> Option<Vec<Type>> {
        use Parallel::*;
        const U32: Type = Type::U32;
        let element = arguments.first().and_then(|ty| ty.pointee());
        let updates = |update: Update, operands: &[Type]| {
            let count = 1 + usize::from(update == Update::CompareExchange);
            element.filter(|&ty| update.applies_to(ty) && operands == vec![ty; count])
        };
        Some(match (self, arguments) {
            (LaneMask(Comparison::Ne), _) | (Vote(self::Vote::Count), _) => return None,
            (Matrix(matrix), _) => matrix.results(arguments)?,
            (RequireWarp | Print(_) | WholeWarpBarrier | BlockBarrier | Fence(_), [])
            | (WarpBarrier, [U32]) => vec![],
            (Index(_) | LaneMask(_) | ActiveLanes, [])
            | (ActiveBallot | BlockVote(self::Vote::Count), [Type::Bool])
            | (ReadLane, [U32, U32])
            | (Shuffle(_), [U32, U32, U32, U32])
            | (Vote(self::Vote::Ballot), [U32, Type::Bool]) => vec![U32],
            (Vote(_), [U32, Type::Bool])
            | (BlockVote(self::Vote::All | self::Vote::Any), [Type::Bool]) => vec![Type::Bool],
            (MatchAny, &[U32, ty]) if is_word(ty) => vec![U32],
            (MatchAll, &[U32, ty]) if is_word(ty) => vec![U32, Type::Bool],
            (Reduce(update), &[U32, ty @ (U32 | Type::S32)]) if update.commutes() => vec![ty],
            (AtomicLoad(_), [_]) => vec![element.filter(|&ty| is_word(ty))?],
            (Atomic(update, ..), [_, operands @ ..]) => vec![updates(update, operands)?],
            (Multimem(update, ..), &[_, ty]) if update.commutes() && is_word(ty) => {
                updates(update, &[ty]).map(|_| vec![])?
            }
            (CachedLoad(_, count @ (1 | 2 | 4)), [_]) => vec![element?; count.into()],
            (Machine(part), _) => part.results(arguments)?,
            (Address, [Type::Pointer(..)]) => vec![Type::U64],
            (PointerAt(space, element), [Type::U64]) => vec![Type::Pointer(space, element)],
            _ => return None,
        })
    }

    /// Whether OpenCL has it, on a first argument that is or points to an `element`. The others can
    /// be made of these, but for `Multimem`.
    pub fn is_portable(self, element: Option<Type>) -> bool {
        use Parallel::*;
        match self {
            Index(_) | Print(_) | ActiveBallot | ReadLane | WholeWarpBarrier | BlockBarrier => true,
            Fence(_) | AtomicLoad(_) | Address | PointerAt(..) => true,
            BlockVote(vote) => vote == self::Vote::Count,
            Atomic(Update::Increment | Update::Decrement, ..) => false,
            Atomic(..) => element.is_some_and(is_word),
            _ => false,
        }
    }

    /// Whether it writes memory, or orders the accesses around it.
    pub fn orders_memory(self) -> bool {
        use Parallel::*;
        matches!(self, WarpBarrier | WholeWarpBarrier | BlockBarrier | BlockVote(_) | Fence(_))
            || matches!(self, AtomicLoad(_) | Atomic(..) | Multimem(..))
            || matches!(self, Machine(part) if part.orders_memory())
            || matches!(self, Matrix(self::Matrix::Load(_) | self::Matrix::Store(_)))
    }
}
