//! Shuffles, votes, matches and reductions among the lanes of a warp.

use imf_ir::build::{Any, Bool, Handle};
use imf_ir::{Extremum, Machine, Parallel, Shuffle, Type, Vote};

use super::COMMUTING;
use crate::definition::Effects;

pub(super) fn define(effects: &mut Effects) {
    shuffles(effects);
    votes(effects);
    matches(effects);
    for (mode, update) in COMMUTING {
        effects.define(("redux", mode), "combines the values of the lanes", move |_, them| {
            in_warp(Parallel::Reduce(update), &[them[1].bitcast(Type::U32), them[0]])
        });
    }
    for (mode, is_max) in [("fmin", false), ("fmax", true)] {
        let summary = "the extreme float of the lanes; `abs` drops signs, and `NaN` lets a NaN win";
        effects.define(("redux", mode), summary, move |symbol, them| {
            let [abs, nan] = ["_abs", "_NaN"].map(|word| symbol.name.contains(word));
            let reduce = Parallel::Machine(Machine::Reduce(Extremum { is_max, abs, nan }));
            in_warp(reduce, &[them[1].bitcast(Type::U32), them[0]])
        });
    }
    let summary = "the lanes that call it together";
    effects.define(("activemask", ""), summary, |_, _| in_warp(Parallel::ActiveLanes, &[]));
    let summary = "waits for the lanes of the mask, and orders their accesses";
    effects.define(("bar_warp", ""), summary, |_, mask| in_warp(Parallel::WarpBarrier, mask));
}

/// Runs an effect that makes sense only among 32 lanes.
pub(super) fn in_warp(effect: Parallel, arguments: &[Any]) -> Vec<Any> {
    Parallel::RequireWarp.run(&[]);
    effect.run(arguments)
}

/// A mask and then `operands` more. A function that takes no mask works among the active lanes.
fn masked(arguments: &[Any], operands: usize) -> Vec<Any> {
    match arguments.len() == operands {
        true => [&Parallel::ActiveLanes.run(&[]), arguments].concat(),
        false => arguments.to_vec(),
    }
}

fn shuffles(effects: &mut Effects) {
    for (mode, shuffle, summary) in [
        ("up", Shuffle::Up, "the value of the lane b below"),
        ("down", Shuffle::Down, "the value of the lane b above"),
        ("bfly", Shuffle::Butterfly, "the value of lane xor b"),
        ("idx", Shuffle::Index, "the value of lane b of the segment"),
    ] {
        effects.define(("shfl", mode), summary, move |_, arguments| {
            let arguments = masked(arguments, 3);
            let words = Vec::from_iter(arguments.iter().map(|any| any.bitcast(Type::U32)));
            in_warp(Parallel::Shuffle(shuffle), &words)[0].bitcast(arguments[1].ty())
        });
    }
}

fn votes(effects: &mut Effects) {
    for (mode, vote, summary) in [
        ("all", Vote::All, "whether it holds in every lane"),
        ("any", Vote::Any, "whether it holds in some lane"),
        ("uni", Vote::Uniform, "whether the lanes agree"),
        ("ballot", Vote::Ballot, "the lanes where it holds"),
    ] {
        effects.define(("vote", mode), summary, move |_, arguments| {
            in_warp(Parallel::Vote(vote), &masked(arguments, 1))[0]
        });
    }
}

fn matches(effects: &mut Effects) {
    let summary = "the lanes with this value";
    effects.define(("match", "any"), summary, |_, them| in_warp(Parallel::MatchAny, them));
    let summary = "the lanes, and 1, if all have this value; else 0 and 0";
    effects.define(("match", "all"), summary, |_, arguments| {
        let results = in_warp(Parallel::MatchAll, arguments);
        (results[0], Bool::from_any(results[1]).to_int(Type::S32))
    });
}
