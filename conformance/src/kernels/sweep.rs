//! The kernel that makes its own inputs and gives back only digests.

use imf_ir::build::{self, Int, repeat, thread_index};
use imf_ir::{Function, Linkage, Type};
use imf_runtime::GROUP;

use super::{Callee, buffer, dispatch};
use crate::inputs::Domain;
use crate::observe::{Standard, digest_terms, observe};

/// How many inputs share a digest. One work-group makes them.
pub(crate) const BLOCK: usize = 1 << 16;

/// `(selector, first block, digests)`, with two zeroed words of digest for each block launched.
/// All callees have one domain.
pub(crate) fn kernel(name: &str, callees: &[Callee], standard: Standard) -> Function {
    let domain = Domain::of(callees[0].definition);
    let parameters = [Type::U32, Type::U32, buffer(Type::U32)];
    build::function(name, Linkage::Kernel, &parameters, |parameters| {
        let (selector, first_block) = (parameters[0].int(), parameters[1].int());
        let thread = thread_index();
        let (block, lane) = (thread >> GROUP.ilog2(), thread & (GROUP - 1));
        let first = (first_block + block) * BLOCK as u32 + lane;
        let (zero, rounds) = (Int::new(Type::U32, 0), Int::new(Type::U32, BLOCK as u32 / GROUP));
        let (low, high) = repeat(rounds, (zero, zero), |round, (low, high)| {
            let index = first + round * GROUP;
            let inputs = domain.swept(index);
            let terms = dispatch(selector, callees, &|callee: &Callee| {
                let words = observe(callee.definition, standard, &inputs, &callee.call_on(&inputs));
                digest_terms(callee.definition, index, &words)
            });
            (low + terms.0, high + terms.1)
        });
        let digest = parameters[2].pointer().offset(block * 2);
        digest.atomic_add(low);
        digest.offset(1).atomic_add(high);
    })
}
