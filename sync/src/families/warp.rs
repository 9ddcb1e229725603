//! Shuffles, votes, matches and reductions among the lanes of a warp.

use imf_ir::build::{Any, Bool, Handle};
use imf_ir::{Parallel, Shuffle, Space, Type, Update, Vote};

use super::Catalogue;
use crate::Parameter::{Out, Value};
use crate::{Kind, Parameter};

const MASK: (&str, Parameter) = ("mask", Value(Kind::UINT));

pub(super) fn define(catalogue: &mut Catalogue) {
    catalogue.family("nvvm-warp", &[Space::Private]);
    shuffles(catalogue);
    votes(catalogue);
    matches(catalogue);
    reductions(catalogue);
    catalogue.define(
        "nvvm_activemask",
        "the lanes that call it together",
        Some(Kind::UINT),
        &[],
        |_| in_warp(Parallel::ActiveLanes, &[]),
    );
    let summary = "waits for the lanes of the mask, and orders their accesses";
    catalogue.define("nvvm_bar_warp_sync", summary, None, &[MASK], |mask| {
        in_warp(Parallel::WarpBarrier, mask)
    });
}

/// Runs an effect that makes sense only among 32 lanes.
pub(super) fn in_warp(effect: Parallel, arguments: &[Any]) -> Vec<Any> {
    Parallel::RequireWarp.run(&[]);
    effect.run(arguments)
}

/// Defines the first name with a mask, and the second over the active lanes.
fn with_and_without_mask(
    catalogue: &mut Catalogue,
    [masked, active]: [String; 2],
    summary: &'static str,
    returns: Kind,
    parameters: &[(&'static str, Parameter)],
    body: impl Fn(&[Any]) -> Any + Copy + Send + Sync + 'static,
) {
    catalogue.define(masked, summary, Some(returns), &[&[MASK], parameters].concat(), body);
    catalogue.define(active, summary, Some(returns), parameters, move |arguments| {
        body(&[&Parallel::ActiveLanes.run(&[]), arguments].concat())
    });
}

fn shuffles(catalogue: &mut Catalogue) {
    for (word, mode, summary) in [
        ("up", Shuffle::Up, "the value of the lane b below"),
        ("down", Shuffle::Down, "the value of the lane b above"),
        ("bfly", Shuffle::Butterfly, "the value of lane xor b"),
        ("idx", Shuffle::Index, "the value of lane b of the segment"),
    ] {
        for kind in [Kind::INT, Kind::FLOAT] {
            let names = ["_sync", ""].map(|sync| format!("nvvm_shfl{sync}_{word}_{kind}"));
            let parameters =
                [("value", Value(kind)), ("b", Value(Kind::INT)), ("c", Value(Kind::INT))];
            with_and_without_mask(catalogue, names, summary, kind, &parameters, move |arguments| {
                let words = Vec::from_iter(arguments.iter().map(|any| any.bitcast(Type::U32)));
                in_warp(Parallel::Shuffle(mode), &words)[0].bitcast(kind.element)
            });
        }
    }
}

fn votes(catalogue: &mut Catalogue) {
    for (word, vote, returns, summary) in [
        ("all", Vote::All, Kind::BOOL, "whether it holds in every lane"),
        ("any", Vote::Any, Kind::BOOL, "whether it holds in some lane"),
        ("uni", Vote::Uniform, Kind::BOOL, "whether the lanes agree"),
        ("ballot", Vote::Ballot, Kind::UINT, "the lanes where it holds"),
    ] {
        let names = ["_sync", ""].map(|sync| format!("nvvm_vote_{word}{sync}"));
        let parameters = [("holds", Value(Kind::BOOL))];
        with_and_without_mask(catalogue, names, summary, returns, &parameters, move |arguments| {
            in_warp(Parallel::Vote(vote), arguments)[0]
        });
    }
}

fn matches(catalogue: &mut Catalogue) {
    for kind in [Kind::UINT, Kind::LONG] {
        let (bits, value, returns) =
            (kind.element.bits(), ("value", Value(kind)), Some(Kind::UINT));
        let (name, summary) = (format!("nvvm_match_any_sync_i{bits}"), "the lanes with this value");
        catalogue.define(name, summary, returns, &[MASK, value], |arguments| {
            in_warp(Parallel::MatchAny, arguments)
        });
        let name = format!("nvvm_match_all_sync_i{bits}p");
        let summary = "the lanes, and 1, if all have this value; else 0 and 0";
        let parameters = [MASK, value, ("agree", Out(Kind::INT))];
        catalogue.define(name, summary, returns, &parameters, |arguments| {
            let results = in_warp(Parallel::MatchAll, arguments);
            (results[0], Bool::from_any(results[1]).to_int(Type::S32))
        });
    }
}

fn reductions(catalogue: &mut Catalogue) {
    let signed = super::atomic::COMMUTING.map(|(word, update)| (word, update, Kind::INT));
    let unsigned = [("umin", Update::Min, Kind::UINT), ("umax", Update::Max, Kind::UINT)];
    for (word, update, kind) in signed.into_iter().chain(unsigned) {
        let (name, summary) =
            (format!("nvvm_redux_sync_{word}"), "combines the values of the lanes");
        // Here alone, Clang has the mask last.
        let parameters = [("value", Value(kind)), ("mask", Value(Kind::INT))];
        catalogue.define(name, summary, Some(kind), &parameters, move |arguments| {
            in_warp(Parallel::Reduce(update), &[arguments[1].bitcast(Type::U32), arguments[0]])
        });
    }
}
