//! Loads through the read-only caches, and copies of bytes.

use imf_ir::build::{Any, Int, Pointer, repeat};
use imf_ir::{Cache, Parallel, Space, Type};

use super::Catalogue;
use crate::{Kind, Parameter};

const INTEGERS: [Kind; 11] = [
    Kind::CHAR,
    Kind::SCHAR,
    Kind::UCHAR,
    Kind::SHORT,
    Kind::USHORT,
    Kind::INT,
    Kind::UINT,
    Kind::LONG,
    Kind::ULONG,
    Kind::LLONG,
    Kind::ULLONG,
];
const FLOATS: [Kind; 4] = [Kind::HALF, Kind::HALVES, Kind::FLOAT, Kind::DOUBLE];

pub(super) fn define(catalogue: &mut Catalogue) {
    catalogue.family("nvvm-load", &[Space::Global]);
    for (word, cache, summary) in [
        ("ldg", Cache::ReadOnly, "loads global memory that the kernel never writes"),
        ("ldu", Cache::Uniform, "loads such memory, at one address for the whole warp"),
    ] {
        for kind in INTEGERS.into_iter().chain(FLOATS).flat_map(Kind::with_vectors) {
            let length = if kind.length == 1 { String::new() } else { kind.length.to_string() };
            let name = format!("nvvm_{word}_{}{length}", kind.letters);
            catalogue.define(
                name,
                summary,
                Some(kind),
                &[("p", Parameter::Constant(kind))],
                move |p| Parallel::CachedLoad(cache, kind.length).run(p),
            );
        }
    }

    catalogue.family("nvvm-load", &[Space::Global, Space::Local, Space::Private]);
    let parameters = |source| {
        let [size, alignment] = [Kind::ULONG, Kind::INT].map(Parameter::Value);
        [("to", Parameter::Pointer(Kind::UCHAR)), source, ("size", size), ("alignment", alignment)]
    };
    let from = parameters(("from", Parameter::Pointer(Kind::UCHAR)));
    catalogue.define("nvvm_memcpy", "copies bytes that do not overlap", None, &from, |arguments| {
        set_bytes(arguments[2], &arguments[..2], |at| at[1].load())
    });
    let value = parameters(("value", Parameter::Value(Kind::UCHAR)));
    catalogue.define("nvvm_memset", "sets bytes", None, &value, |arguments| {
        set_bytes(arguments[2], &arguments[..1], |_| arguments[1])
    });
}

/// Sets the bytes behind the first pointer to `value` of the pointers at each. Bytes are the one
/// width at which C lets any object be accessed; four are in flight at a time. The pointers
/// advance, since a size has too many bits for an offset.
fn set_bytes(size: Any, pointers: &[Any], value: impl Fn(&[Pointer]) -> Any) {
    let rounds = |count: Int, width: u32, first: Vec<Pointer>| {
        repeat(count, first, |_, pointers| {
            let at = |i: u32| Vec::from_iter(pointers.iter().map(|pointer| pointer.offset(i)));
            let values = Vec::from_iter((0..width).map(|i| value(&at(i))));
            (0..width).zip(values).for_each(|(i, value)| pointers[0].offset(i).store(value));
            at(width)
        })
    };
    let rest = rounds(size.int() >> 2, 4, pointers.iter().map(|any| any.pointer()).collect());
    rounds(size.int().cast(Type::U32) & 3, 1, rest);
}
