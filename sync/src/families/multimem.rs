//! Reductions into every replica of a value: natively, and by one atomic for each.

use imf_ir::build::{Handle, Pointer, repeat};
use imf_ir::{Order, Parallel, Scope, Space, Update};

use super::Catalogue;
use super::atomic::COMMUTING;
use crate::{Kind, Parameter};

const ORDERS: [(&str, Order); 2] = [("relaxed", Order::Relaxed), ("release", Order::Release)];
const SCOPES: [(&str, Scope); 4] = [
    ("cta", Scope::Block),
    ("cluster", Scope::Cluster),
    ("gpu", Scope::Device),
    ("sys", Scope::System),
];

/// The types that PTX has for an update, by its names for them.
fn types(update: Update) -> &'static [(&'static str, Kind)] {
    const NUMBERS: [(&str, Kind); 4] =
        [("s32", Kind::INT), ("u32", Kind::UINT), ("u64", Kind::ULLONG), ("s64", Kind::LLONG)];
    match update {
        Update::Add => &NUMBERS[..3],
        Update::Min | Update::Max => &NUMBERS,
        _ => &[("b32", Kind::UINT), ("b64", Kind::ULLONG)],
    }
}

fn reductions() -> Vec<(String, Kind, Update, Order, Scope)> {
    let mut all = Vec::new();
    for (word, update) in COMMUTING {
        for (semantics, order) in ORDERS {
            for (reach, scope) in SCOPES {
                all.extend(types(update).iter().map(|&(ty, kind)| {
                    (
                        format!("multimem_red_{semantics}_{reach}_{word}_{ty}"),
                        kind,
                        update,
                        order,
                        scope,
                    )
                }));
            }
        }
    }
    all
}

pub(super) fn define(catalogue: &mut Catalogue) {
    catalogue.family("multimem", &[]);
    for (name, kind, update, order, scope) in reductions() {
        let summary = "combines x into every replica behind a multicast address";
        let parameters = [("p", Parameter::Pointer(kind)), ("x", Parameter::Value(kind))];
        catalogue.define(name, summary, None, &parameters, move |arguments| {
            Parallel::Multimem(update, order, scope).run(arguments)
        });
    }

    catalogue.family("multimem-each", &[Space::Global, Space::Private]);
    for (name, kind, update, order, scope) in reductions() {
        let summary = "combines x into each of `count` replicas in global memory";
        let parameters = [
            ("replicas", Parameter::Replicas(kind)),
            ("count", Parameter::Value(Kind::INT)),
            ("x", Parameter::Value(kind)),
        ];
        catalogue.define(name + "_each", summary, None, &parameters, move |arguments| {
            repeat(arguments[1].int(), (), |i, ()| {
                let address = arguments[0].pointer().offset(i).load().int();
                let replica = Pointer::at(address, Space::Global, kind.element);
                Parallel::Atomic(update, order, scope).run(&[replica.any(), arguments[2]]);
            });
        });
    }
}
