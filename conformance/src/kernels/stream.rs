//! The streaming kernel: one load for each argument, one call, and one store for each result.

use imf_catalogue::{Definition, type_of};
use imf_ir::build::{self, Any, Int, branch, repeat, thread_index};
use imf_ir::{Function, Linkage, Type};
use imf_runtime::GROUP;

use super::{Callee, buffer};
use crate::inputs::Domain;

/// A thread loads this many elements before it calls, which memory needs to reach its full speed.
pub(crate) const ELEMENTS_A_THREAD: u32 = 4;

pub(crate) fn suits(definition: &Definition) -> bool {
    let signature = &definition.symbol.signature;
    signature.array().is_none() && !signature.arguments().is_empty()
}

/// The thread's first element. Its others follow at steps of a work-group.
fn first_element() -> Int {
    let thread = thread_index();
    (thread & !(GROUP - 1)) * ELEMENTS_A_THREAD + (thread & (GROUP - 1))
}

fn map(inputs: &[Any], outputs: &[Any], function: impl Fn(&[Any]) -> Vec<Any>) {
    let first = first_element();
    let place = |array: &Any, step: u32| array.pointer().offset(first).offset(step * GROUP);
    let load = |step| Vec::from_iter(inputs.iter().map(|array| place(array, step).load()));
    let rows = Vec::from_iter((0..ELEMENTS_A_THREAD).map(load));
    for (row, step) in rows.iter().zip(0..) {
        outputs.iter().zip(function(row)).for_each(|(array, it)| place(array, step).store(it));
    }
}

/// `(fills, an array for each argument and result)`. If `fills` is not 0, it writes ordinary inputs
/// in place of calling.
pub(crate) fn kernel(name: &str, callee: &Callee) -> Function {
    let signature = &callee.definition.symbol.signature;
    let kinds = [signature.arguments(), signature.results()].concat();
    let arrays = kinds.into_iter().map(|kind| buffer(type_of(kind)));
    let parameters = Vec::from_iter([Type::U32].into_iter().chain(arrays));
    build::function(name, Linkage::Kernel, &parameters, |parameters| {
        let (inputs, outputs) = parameters[1..].split_at(signature.arguments().len());
        let fill = |step: Int, ()| {
            let element = first_element() + step * GROUP;
            let values = Domain::of(callee.definition).ordinary(element);
            inputs.iter().zip(values).for_each(|(to, it)| to.pointer().offset(element).store(it));
        };
        branch(
            parameters[0].int().eq(0),
            || map(inputs, outputs, |row| callee.call(row, None)),
            || repeat(Int::new(Type::U32, ELEMENTS_A_THREAD), (), fill),
        );
    })
}

/// `(from, to)`, both of 64-bit words.
pub(crate) fn copy_kernel(name: &str) -> Function {
    build::function(name, Linkage::Kernel, &[buffer(Type::U64); 2], |arrays| {
        map(&arrays[..1], &arrays[1..], <[Any]>::to_vec);
    })
}
