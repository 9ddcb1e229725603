//! The kernel whose instructions are counted: one call a thread, and as little else as can be.

use imf_catalogue::type_of;
use imf_ir::build::{self, Int, thread_index};
use imf_ir::{Function, Linkage, Type};

use super::{Callee, buffer};
use crate::inputs::{Domain, from_bits, to_bits};

/// The type of each buffer: the inputs, copies of them, and the results.
pub(crate) fn words(callee: &Callee) -> Vec<Type> {
    let inputs = Domain::of(callee.definition).types();
    let results = callee.definition.symbol.signature.results().into_iter().map(type_of);
    let word = |ty: Type| if ty.bits() == 64 { Type::U64 } else { Type::U32 };
    inputs.iter().chain(&inputs).copied().chain(results).map(word).collect()
}

/// Without `calls`, it makes the same loads and stores, with the first input for each result. The
/// copies keep every load alive.
pub(crate) fn kernel(name: &str, callee: &Callee, calls: bool) -> Function {
    let (types, words) = (Domain::of(callee.definition).types(), words(callee));
    let parameters = Vec::from_iter(words.iter().copied().map(buffer));
    build::function(name, Linkage::Kernel, &parameters, |buffers| {
        let thread = thread_index();
        let place = |index: usize| buffers[index].pointer().offset(thread);
        let inputs = Vec::from_iter((0..types.len()).map(|i| place(i).load().int()));
        let results: Vec<Int> = if calls {
            let values = inputs.iter().zip(&types).map(|(&bits, &ty)| from_bits(bits, ty));
            callee.call_on(&Vec::from_iter(values)).into_iter().map(to_bits).collect()
        } else {
            vec![inputs.first().copied().unwrap_or(thread); words.len() - 2 * types.len()]
        };
        for (value, index) in inputs.into_iter().chain(results).zip(types.len()..) {
            place(index).store(value.cast(words[index]));
        }
    })
}
