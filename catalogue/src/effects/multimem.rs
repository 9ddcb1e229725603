//! Reductions into every replica of a value: natively, and by one atomic for each.

use imf_ir::build::{Handle, Pointer, repeat};
use imf_ir::{Parallel, Space};

use super::atomic::atomic;
use super::{COMMUTING, order_of, scope_of};
use crate::definition::Effects;

pub(super) fn define(effects: &mut Effects) {
    for (mode, update) in COMMUTING {
        let summary = "combines x into every replica behind a multicast address";
        effects.define(("multimem", mode), summary, move |symbol, arguments| {
            Parallel::Multimem(update, order_of(symbol), scope_of(symbol)).run(arguments)
        });
        let summary = "combines x into each of `count` replicas in global memory";
        effects.define(("multimem_each", mode), summary, move |symbol, arguments| {
            let (replicas, count, x) = (arguments[0].pointer(), arguments[1].int(), arguments[2]);
            repeat(count, (), |i, ()| {
                let replica = Pointer::at(replicas.offset(i).load().int(), Space::Global, x.ty());
                atomic(update, symbol, &[replica.any(), x]);
            });
        });
    }
}
