//! A thread's indices, and the barriers and fences of a block.

use imf_ir::build::{Bool, Handle};
use imf_ir::{Axis, Comparison, Index, Parallel, Scope, Type, Vote};

use super::Catalogue;
use super::warp::in_warp;
use crate::{Kind, Parameter};

pub(super) fn define(catalogue: &mut Catalogue) {
    indices(catalogue);
    catalogue.family("nvvm-block", &[]);
    catalogue.define(
        "syncthreads",
        "waits for the block, and orders its accesses",
        None,
        &[],
        |_| Parallel::BlockBarrier.run(&[]),
    );
    for (word, vote, summary) in [
        ("and", Vote::All, "a barrier; 1 if it holds in every thread"),
        ("or", Vote::Any, "a barrier; 1 if it holds in some thread"),
        ("popc", Vote::Count, "a barrier; the number of threads where it holds"),
    ] {
        let (name, parameters) =
            (format!("nvvm_bar0_{word}"), [("holds", Parameter::Value(Kind::INT))]);
        catalogue.define(name, summary, Some(Kind::INT), &parameters, move |holds| {
            let result = Parallel::BlockVote(vote).run(&[holds[0].int().ne(0).any()])[0];
            match vote {
                Vote::Count => result.int().signed(),
                _ => Bool::from_any(result).to_int(Type::S32),
            }
        });
    }
    for (word, scope) in [("cta", Scope::Block), ("gl", Scope::Device), ("sys", Scope::System)] {
        let summary = "orders this thread's accesses, as the scope sees them";
        catalogue.define(format!("nvvm_membar_{word}"), summary, None, &[], move |_| {
            Parallel::Fence(scope).run(&[])
        });
    }
}

fn indices(catalogue: &mut Catalogue) {
    catalogue.family("nvvm-index", &[]);
    let mut register = |name: &str, summary, effect: Parallel, of_warp: bool| {
        let name = format!("nvvm_read_ptx_sreg_{name}");
        catalogue.define(name, summary, Some(Kind::INT), &[], move |_| {
            let results = if of_warp { in_warp(effect, &[]) } else { effect.run(&[]) };
            results[0].int().signed()
        });
    };
    for (word, index, summary) in [
        ("tid", Index::Thread as fn(Axis) -> Index, "the thread's index in its block"),
        ("ntid", Index::BlockSize, "the threads in a block"),
        ("ctaid", Index::Block, "the block's index in the grid"),
        ("nctaid", Index::GridSize, "the blocks in the grid"),
    ] {
        for (letter, axis) in [('x', Axis::X), ('y', Axis::Y), ('z', Axis::Z)] {
            register(&format!("{word}_{letter}"), summary, Parallel::Index(index(axis)), false);
        }
    }
    register("laneid", "the thread's index in its warp", Parallel::Index(Index::Lane), true);
    register("warpsize", "32", Parallel::Index(Index::WarpSize), true);
    for relation in [Comparison::Eq, Comparison::Lt, Comparison::Le, Comparison::Gt, Comparison::Ge]
    {
        let name = format!("lanemask_{relation:?}").to_lowercase();
        register(
            &name,
            "the lanes in that relation to this one",
            Parallel::LaneMask(relation),
            true,
        );
    }
}
