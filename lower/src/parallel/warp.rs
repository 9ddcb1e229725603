//! Operations on the lanes of a mask. Lanes with different masks may run one of them together.

use imf_ir::build::{Any, Bool, Handle, Int, branch, repeat_while, unless_rare};
use imf_ir::{Axis, Comparison, Index, Parallel, Scope, Shuffle, Type, Update, Vote};

const NO_WARP: &str = "imf: error: this kernel calls a warp function, but its sub-groups do not \
                       have 32 lanes, so its results are wrong; declare it with IMF_WARP_KERNEL";

fn index(index: Index) -> Int {
    Parallel::Index(index).int(&[])
}

pub(super) fn word(value: u32) -> Int {
    Int::new(Type::U32, value)
}

/// The highest of some lanes.
fn last(lanes: Int) -> Int {
    word(31) - lanes.leading_zeros()
}

fn ballot(mask: Int, holds: Bool) -> Int {
    Parallel::Vote(Vote::Ballot).int(&[mask.any(), holds.any()])
}

fn members(mask: Int) -> Int {
    ballot(mask, Bool::new(true))
}

/// The value of a member anywhere in the warp.
pub(super) fn read(mode: Shuffle, mask: Int, value: Int, b: Int) -> Int {
    let part = |part: Int| {
        let arguments = [mask, part.cast(Type::U32), b, word(31)].map(Int::any);
        Parallel::Shuffle(mode).int(&arguments).cast(value.ty())
    };
    if value.ty().bits() == 64 { part(value >> 32) << 32 | part(value) } else { part(value) }
}

/// OpenCL cannot stop a kernel, so its first block prints the error. The size of a sub-group is a
/// constant to the compiler, which leaves nothing of this in a sound kernel.
pub(super) fn require() -> Vec<Any> {
    let report = || {
        let [x, y, z] = [Axis::X, Axis::Y, Axis::Z].map(|axis| index(Index::Block(axis)));
        let speaks =
            (x | y | z).eq(0) & index(Index::Lane).eq(last(Parallel::ActiveLanes.int(&[])));
        branch(speaks, || Parallel::Print(NO_WARP).run(&[]), Vec::new)
    };
    unless_rare(index(Index::WarpSize).eq(32), Vec::new, report)
}

pub(super) fn lane_mask(relation: Comparison) -> Int {
    let own = word(1) << index(Index::Lane);
    let below = own - 1;
    match relation {
        Comparison::Eq => own,
        Comparison::Ne => !own,
        Comparison::Lt => below,
        Comparison::Le => below | own,
        Comparison::Gt => !(below | own),
        Comparison::Ge => !below,
    }
}

pub(super) fn shuffle(mode: Shuffle, value: Int, b: Int, c: Int) -> Int {
    let (lane, b, c) = (index(Index::Lane).signed(), b.signed() & 31, c.signed());
    let segment_bits = (c >> 8) & 31;
    let in_segment = |bits: Int| lane & segment_bits | bits & !segment_bits;
    let source = match mode {
        Shuffle::Up => lane - b,
        Shuffle::Down => lane + b,
        Shuffle::Butterfly => lane ^ b,
        Shuffle::Index => in_segment(b),
    };
    let limit = in_segment(c & 31);
    let in_range = if mode == Shuffle::Up { source.ge(limit) } else { source.le(limit) };
    Parallel::ReadLane.int(&[value.any(), in_range.select(source, lane).unsigned().any()])
}

pub(super) fn vote(vote: Vote, mask: Int, holds: Bool) -> Any {
    let lanes = |holds: Bool| Parallel::ActiveBallot.int(&[holds.any()]) & mask;
    match vote {
        Vote::Ballot => lanes(holds).any(),
        Vote::Count => lanes(holds).count_ones().any(),
        Vote::Any => lanes(holds).ne(0).any(),
        Vote::All => lanes(!holds).eq(0).any(),
        Vote::Uniform => (lanes(holds).eq(0) | lanes(!holds).eq(0)).any(),
    }
}

/// One round for each distinct value.
pub(super) fn match_any(mask: Int, value: Int) -> Int {
    let round = |(rest, found): (Int, Int)| {
        let is_same = value.eq(read(Shuffle::Index, mask, value, last(rest)));
        let same = ballot(mask, is_same);
        (rest & !same, is_same.select(same, found))
    };
    repeat_while((members(mask), word(0)), |(rest, _)| rest.ne(0), round).1
}

pub(super) fn match_all(mask: Int, value: Int) -> (Int, Bool) {
    let members = members(mask);
    let agree = ballot(mask, value.ne(read(Shuffle::Index, mask, value, last(members)))).eq(0);
    (agree.select(members, 0), agree)
}

/// A butterfly for a whole warp, and else one round for each member.
pub(super) fn reduce(update: Update, mask: Int, value: Int) -> Int {
    let combine = |a: Int, b: Int| match update {
        Update::Add => a + b,
        Update::And => a & b,
        Update::Or => a | b,
        Update::Xor => a ^ b,
        Update::Min => a.min(b),
        Update::Max => a.max(b),
        _ => unreachable!("the validator allows no reduction by {update:?}"),
    };
    let members = members(mask);
    let butterfly = || {
        let step =
            |sum, distance| combine(sum, read(Shuffle::Butterfly, mask, sum, word(distance)));
        [1, 2, 4, 8, 16].into_iter().fold(value, step)
    };
    let in_turn = || {
        let take = |rest: Int| {
            (rest ^ word(1) << last(rest), read(Shuffle::Index, mask, value, last(rest)))
        };
        let round = |(rest, sum): (Int, Int)| {
            let (rest, next) = take(rest);
            (rest, combine(sum, next))
        };
        repeat_while(take(members), |(rest, _)| rest.ne(0), round).1
    };
    branch(members.eq(u32::MAX), butterfly, in_turn)
}

/// OpenCL's barrier needs every lane. Fewer are in lockstep, and lack only the fence.
pub(super) fn barrier() -> Vec<Any> {
    branch(
        Parallel::ActiveLanes.int(&[]).eq(u32::MAX),
        || Parallel::WholeWarpBarrier.run(&[]),
        || Parallel::Fence(Scope::Block).run(&[]),
    )
}
