//! Relaxed atomic updates, at three scopes.

use imf_ir::build::Handle;
use imf_ir::{Order, Parallel, Scope, Space, Update};

use super::Catalogue;
use crate::Kind;
use crate::Parameter::{Pointer, Value};

/// The updates whose order makes no difference, by their names.
pub(super) const COMMUTING: [(&str, Update); 6] = [
    ("add", Update::Add),
    ("and", Update::And),
    ("or", Update::Or),
    ("xor", Update::Xor),
    ("min", Update::Min),
    ("max", Update::Max),
];

const OTHERS: [(&str, Update); 4] = [
    ("xchg", Update::Exchange),
    ("cas", Update::CompareExchange),
    ("inc", Update::Increment),
    ("dec", Update::Decrement),
];

const SIGNED: [Kind; 3] = [Kind::INT, Kind::LONG, Kind::LLONG];

fn kinds(update: Update) -> Vec<Kind> {
    let more: &[Kind] = match update {
        Update::Increment | Update::Decrement => return vec![Kind::UINT],
        Update::Add => &[Kind::FLOAT, Kind::DOUBLE],
        Update::Min | Update::Max => &[Kind::UINT, Kind::ULONG, Kind::ULLONG],
        Update::CompareExchange => &[Kind::USHORT],
        _ => &[],
    };
    [&SIGNED, more].concat()
}

fn summary(update: Update) -> &'static str {
    match update {
        Update::Exchange => "stores x; gives the old value",
        Update::CompareExchange => "stores y if the old value is x; gives the old value",
        Update::Increment => "counts up, from x or more to 0; gives the old value",
        Update::Decrement => "counts down, from 0 or above x to x; gives the old value",
        _ => "combines x into memory; gives the old value",
    }
}

pub(super) fn define(catalogue: &mut Catalogue) {
    catalogue.family("nvvm-atomic", &[Space::Global, Space::Local]);
    let parameters = |kind| [("p", Pointer(kind)), ("x", Value(kind)), ("y", Value(kind))];
    for (word, update) in COMMUTING.into_iter().chain(OTHERS) {
        let count = if update == Update::CompareExchange { 3 } else { 2 };
        for (prefix, scope) in
            [("", Scope::Device), ("cta_", Scope::Block), ("sys_", Scope::System)]
        {
            for kind in kinds(update) {
                let name = format!("nvvm_atom_{prefix}{word}_gen_{}", kind.letters);
                let effect = Parallel::Atomic(update, Order::Relaxed, scope);
                let parameters = &parameters(kind)[..count];
                catalogue.define(name, summary(update), Some(kind), parameters, move |arguments| {
                    effect.run(arguments)
                });
            }
        }
    }
    for kind in SIGNED {
        let name = format!("nvvm_atom_sub_gen_{}", kind.letters);
        let add = Parallel::Atomic(Update::Add, Order::Relaxed, Scope::Device);
        catalogue.define(
            name,
            summary(Update::Add),
            Some(kind),
            &parameters(kind)[..2],
            move |them| add.run(&[them[0], (-them[1].int()).any()]),
        );
    }
}
