//! The bodies of the warp operations, atomics and multimem reductions, a family a file.

mod atomic;
mod block;
mod load;
mod machine;
mod matrix;
mod multimem;
mod sum;
mod warp;

use imf_abi::Symbol;
use imf_ir::{Order, Scope, Update};

use crate::definition::Effects;

pub(crate) fn define(effects: &mut Effects) {
    warp::define(effects);
    block::define(effects);
    atomic::define(effects);
    load::define(effects);
    multimem::define(effects);
    machine::define(effects);
    sum::define(effects);
    matrix::define(effects);
}

/// The updates whose order makes no difference, by their modes.
const COMMUTING: [(&str, Update); 6] = [
    ("add", Update::Add),
    ("and", Update::And),
    ("or", Update::Or),
    ("xor", Update::Xor),
    ("min", Update::Min),
    ("max", Update::Max),
];

fn scope_of(symbol: &Symbol) -> Scope {
    match symbol.scope.expect("a job that has scopes") {
        imf_abi::Scope::Block => Scope::Block,
        imf_abi::Scope::Cluster => Scope::Cluster,
        imf_abi::Scope::Device => Scope::Device,
        imf_abi::Scope::System => Scope::System,
    }
}

fn order_of(symbol: &Symbol) -> Order {
    if symbol.releases { Order::Release } else { Order::Relaxed }
}
