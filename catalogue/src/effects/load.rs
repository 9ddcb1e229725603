//! Loads through the read-only caches, and copies of bytes.

use imf_ir::build::{Any, Handle, Int, Pointer, branch, repeat};
use imf_ir::{Cache, Parallel, Space, Type};

use crate::definition::Effects;

pub(super) fn define(effects: &mut Effects) {
    for (stem, cache, summary) in [
        ("ldg", Cache::ReadOnly, "loads global memory that the kernel never writes"),
        ("ldu", Cache::Uniform, "loads such memory, at one address for the whole warp"),
    ] {
        effects.define((stem, ""), summary, move |symbol, p| {
            let loaded = symbol.signature.returns.expect("a load gives something");
            Parallel::CachedLoad(cache, loaded.length()).run(p)
        });
    }
    effects.define(("memcpy", ""), "copies bytes that do not overlap", |_, arguments| {
        set_bytes(arguments[2], &arguments[..2], |at| at[1].load())
    });
    effects.define(("memset", ""), "sets bytes", |_, arguments| {
        set_bytes(arguments[2], &arguments[..1], |at| {
            (arguments[1].int().promoted() * 0x0101_0101).cast(at[0].element()).any()
        })
    });
}

/// Sets the bytes behind the first pointer to `value` of the pointers at each place: by words where
/// all are aligned, which the addresses tell better than the caller does.
fn set_bytes(size: Any, pointers: &[Any], value: impl Fn(&[Pointer]) -> Any) {
    let (size, bytes) = (size.int(), Vec::from_iter(pointers.iter().map(|any| any.pointer())));
    // The pointers advance, since a size has too many bits for an offset.
    let rounds = |count: Int, width: u32, first: Vec<Pointer>| {
        repeat(count, first, |_, pointers| {
            let at = |i: u32| Vec::from_iter(pointers.iter().map(|pointer| pointer.offset(i)));
            let values = Vec::from_iter((0..width).map(|i| value(&at(i))));
            (0..width).zip(values).for_each(|(i, value)| pointers[0].offset(i).store(value));
            at(width)
        })
    };
    let by_bytes =
        || drop(rounds(size.cast(Type::U32) & 3, 1, rounds(size >> 2, 4, bytes.clone())));
    // Intel's CPU runtime loses track of a private variable whose address becomes an integer.
    let space = bytes[0].space();
    if matches!(space, Space::Private | Space::Generic) {
        return by_bytes();
    }
    let retyped = |pointers: Vec<Pointer>, ty| {
        Vec::from_iter(pointers.iter().map(|pointer| Pointer::at(pointer.address(), space, ty)))
    };
    let by_words = || {
        let head = (-bytes[0].address() & 3).min(size);
        let words = retyped(rounds(head.cast(Type::U32), 1, bytes.clone()), Type::U32);
        let tail = retyped(rounds((size - head) >> 2, 1, words), Type::U8);
        rounds((size - head).cast(Type::U32) & 3, 1, tail);
    };
    match bytes[..] {
        [to, from] => branch(((to.address() ^ from.address()) & 3).eq(0), by_words, by_bytes),
        _ => by_words(),
    }
}
