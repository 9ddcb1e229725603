//! Relaxed atomic updates, at three scopes.

use imf_abi::Symbol;
use imf_ir::build::{Any, Handle};
use imf_ir::{Parallel, Update};

use super::{COMMUTING, order_of, scope_of};
use crate::definition::Effects;

const COMBINES: &str = "combines x into memory; gives the old value";

pub(super) fn atomic(update: Update, symbol: &Symbol, arguments: &[Any]) -> Vec<Any> {
    Parallel::Atomic(update, order_of(symbol), scope_of(symbol)).run(arguments)
}

pub(super) fn define(effects: &mut Effects) {
    let others = [
        ("xchg", Update::Exchange, "stores x; gives the old value"),
        ("cas", Update::CompareExchange, "stores y if the old value is x; gives the old value"),
        ("inc", Update::Increment, "counts up, from x or more to 0; gives the old value"),
        ("dec", Update::Decrement, "counts down, from 0 or above x to x; gives the old value"),
    ];
    let commuting = COMMUTING.map(|(mode, update)| (mode, update, COMBINES));
    for (mode, update, summary) in commuting.into_iter().chain(others) {
        effects.define(("atom", mode), summary, move |symbol, them| atomic(update, symbol, them));
    }
    effects.define(("atom", "sub"), COMBINES, |symbol, them| {
        atomic(Update::Add, symbol, &[them[0], (-them[1].int()).any()])
    });
}
