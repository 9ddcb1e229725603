//! Loads through the read-only caches, and copies of bytes.

use imf_ir::build::{Any, Pointer, repeat};
use imf_ir::{Cache, Parallel, Space};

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
        for_each_byte(arguments[2], &arguments[..2], |at| at[0].store(at[1].load()))
    });
    let value = parameters(("value", Parameter::Value(Kind::UCHAR)));
    catalogue.define("nvvm_memset", "sets bytes", None, &value, |arguments| {
        for_each_byte(arguments[2], &arguments[..1], |at| at[0].store(arguments[1]))
    });
}

/// Runs `step` on each byte behind some pointers: the one width at which C lets any object be
/// accessed. The pointers advance, since a size has too many bits for an offset.
fn for_each_byte(size: Any, pointers: &[Any], step: impl Fn(&[Pointer])) {
    let first = Vec::from_iter(pointers.iter().map(|any| any.pointer()));
    repeat(size.int(), first, |_, pointers| {
        step(&pointers);
        pointers.iter().map(|pointer| pointer.offset(1)).collect()
    });
}
