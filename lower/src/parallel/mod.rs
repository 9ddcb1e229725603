//! NVIDIA's warp, block and atomic operations in terms of OpenCL's.

mod atomic;
mod barrier_object;
mod machine;
mod matrix;
mod warp;

use imf_ir::build::{self, Any, Bool, Handle, Pointer, Values};
use imf_ir::{Function, Linkage, Parallel, Target, Vote};

/// `function` with each effect that `target` lacks replaced by an expansion.
pub(crate) fn expand_all(function: &Function, target: &dyn Target) -> Function {
    function.with_effects(&|effect, arguments| {
        let types = arguments.to_vec().types();
        if target.has_effect(effect, types.first().and_then(|ty| ty.pointee())) {
            return None;
        }
        let expansion = build::function("expansion", Linkage::Internal, &types, |them| {
            expand(effect, them, target)
        });
        Some(expand_all(&expansion, target).inline(arguments))
    })
}

fn expand(effect: Parallel, arguments: &[Any], target: &dyn Target) -> Vec<Any> {
    let (int, bool) = (|i: usize| arguments[i].int(), |i: usize| Bool::from_any(arguments[i]));
    let count = |holds: Bool| Parallel::BlockVote(Vote::Count).int(&[holds.any()]);
    match effect {
        Parallel::RequireWarp => warp::require(),
        Parallel::LaneMask(relation) => warp::lane_mask(relation).to_vec(),
        Parallel::ActiveLanes => Parallel::ActiveBallot.run(&[Bool::new(true).any()]),
        Parallel::Shuffle(mode) => warp::shuffle(mode, int(1), int(2), int(3)).to_vec(),
        Parallel::Vote(vote) => vec![warp::vote(vote, int(0), bool(1))],
        Parallel::MatchAny => warp::match_any(int(0), int(1)).to_vec(),
        Parallel::MatchAll => warp::match_all(int(0), int(1)).to_vec(),
        Parallel::Reduce(update) => warp::reduce(update, int(0), int(1)).to_vec(),
        Parallel::WarpBarrier => warp::barrier(),
        Parallel::WholeWarpBarrier => Parallel::WarpBarrier.run(&[warp::word(u32::MAX).any()]),
        Parallel::Matrix(job) => matrix::expand(job, arguments, target),
        Parallel::BlockVote(Vote::All) => count(!bool(0)).eq(0).to_vec(),
        Parallel::BlockVote(Vote::Any) => count(bool(0)).ne(0).to_vec(),
        Parallel::Atomic(update, order, scope) => {
            vec![atomic::by_exchange(update, order, scope, arguments[0].pointer(), &arguments[1..])]
        }
        Parallel::CachedLoad(_, count) => {
            let first: Pointer = arguments[0].pointer();
            (0..u32::from(count)).map(|i| first.offset(i).load()).collect()
        }
        Parallel::Machine(part) => machine::expand(part, arguments),
        _ => panic!("{effect:?} has no expansion"),
    }
}
