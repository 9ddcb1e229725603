//! A thread's indices, and the barriers and fences of a block.

use imf_ir::build::{Bool, Handle};
use imf_ir::{Axis, Comparison, Index, Parallel, Type, Vote};

use super::scope_of;
use super::warp::in_warp;
use crate::definition::Effects;

pub(super) fn define(effects: &mut Effects) {
    indices(effects);
    let summary = "waits for the block, and orders its accesses";
    effects.define(("syncthreads", ""), summary, |_, _| Parallel::BlockBarrier.run(&[]));
    for (mode, vote, summary) in [
        ("and", Vote::All, "a barrier; 1 if it holds in every thread"),
        ("or", Vote::Any, "a barrier; 1 if it holds in some thread"),
        ("popc", Vote::Count, "a barrier; the number of threads where it holds"),
    ] {
        effects.define(("bar0", mode), summary, move |_, holds| {
            let result = Parallel::BlockVote(vote).run(&[holds[0].int().ne(0).any()])[0];
            match vote {
                Vote::Count => result.int().signed(),
                _ => Bool::from_any(result).to_int(Type::S32),
            }
        });
    }
    let summary = "orders this thread's accesses, as the scope sees them";
    effects.define(("membar", ""), summary, |symbol, _| Parallel::Fence(scope_of(symbol)).run(&[]));
}

fn indices(effects: &mut Effects) {
    for (stem, index, summary) in [
        ("tid", Index::Thread as fn(Axis) -> Index, "the thread's index in its block"),
        ("ntid", Index::BlockSize, "the threads in a block"),
        ("ctaid", Index::Block, "the block's index in the grid"),
        ("nctaid", Index::GridSize, "the blocks in the grid"),
    ] {
        for (mode, axis) in [("x", Axis::X), ("y", Axis::Y), ("z", Axis::Z)] {
            effects.define((stem, mode), summary, move |_, _| {
                Parallel::Index(index(axis)).run(&[])[0].int().signed()
            });
        }
    }
    let mut of_warp = |job, summary, effect| {
        effects.define(job, summary, move |_, _| in_warp(effect, &[])[0].int().signed());
    };
    of_warp(("laneid", ""), "the thread's index in its warp", Parallel::Index(Index::Lane));
    of_warp(("warpsize", ""), "32", Parallel::Index(Index::WarpSize));
    for (mode, relation) in [
        ("eq", Comparison::Eq),
        ("lt", Comparison::Lt),
        ("le", Comparison::Le),
        ("gt", Comparison::Gt),
        ("ge", Comparison::Ge),
    ] {
        let summary = "the lanes in that relation to this one";
        of_warp(("lanemask", mode), summary, Parallel::LaneMask(relation));
    }
}
