//! The kernel that makes one call a thread, on inputs from memory.

use imf_catalogue::type_of;
use imf_ir::build::{self, Handle, branch, thread_index};
use imf_ir::{Function, Linkage, Type};

use super::{Callee, buffer, dispatch};
use crate::inputs::{from_bits, to_bits};

/// `(selector, rows, array length, arguments, arrays, results)`. Arguments and results lie column
/// after column as 64-bit words; arrays lie row after row. All callees take one kind of array, or
/// none.
pub(crate) fn kernel(name: &str, callees: &[Callee]) -> Function {
    let element = callees[0].definition.symbol.signature.array().map_or(Type::U32, type_of);
    let words = buffer(Type::U64);
    let parameters = [Type::U32, Type::U32, Type::U32, words, buffer(element), words];
    build::function(name, Linkage::Kernel, &parameters, |parameters| {
        let [selector, rows, length] = [0, 1, 2].map(|i| parameters[i].int());
        let [arguments, arrays, results] = [3, 4, 5].map(|i| parameters[i].pointer());
        let row = thread_index();
        let call = |callee: &Callee| {
            let kinds = callee.definition.symbol.signature.arguments().into_iter().zip(0u32..);
            let load = |column| arguments.offset(rows * column + row).load().int();
            let values: Vec<_> = kinds.map(|(kind, i)| from_bits(load(i), type_of(kind))).collect();
            let array = arrays.offset(row * length);
            for (result, column) in callee.call(&values, Some(array)).into_iter().zip(0u32..) {
                results.offset(rows * column + row).store(to_bits(result.any()).cast(Type::U64));
            }
        };
        branch(row.lt(rows), || dispatch(selector, callees, &call), || ());
    })
}
