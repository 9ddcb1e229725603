//! The atomic updates that OpenCL lacks, as loops around a compare-and-swap.

use imf_ir::build::{Any, Bool, Float, Handle, Int, Pointer, repeat_while};
use imf_ir::{Format, Order, Parallel, Scope, Space, Type, Update};

pub(super) fn by_exchange(
    update: Update,
    order: Order,
    scope: Scope,
    pointer: Pointer,
    operands: &[Any],
) -> Any {
    let replace = |word, next: &dyn Fn(Int) -> Int| replace(word, order, scope, next);
    let x = operands[0];
    match (update, pointer.element()) {
        (Update::Increment, _) => replace(pointer, &|old| old.lt(x.int()).select(old + 1, 0)).any(),
        (Update::Decrement, _) => {
            replace(pointer, &|old| (old.eq(0) | old.gt(x.int())).select(x.int(), old - 1)).any()
        }
        (Update::Add, Type::Float(format)) => {
            let flushes = format == Format::F32 && pointer.space() != Space::Local;
            let flush = |x: Float| if flushes { flushed(x) } else { x };
            let word = Pointer::at(pointer.address(), pointer.space(), format.unsigned().into());
            let sum = |old: Int| flush(flush(old.as_float(format)) + flush(x.float())).bits();
            replace(word, &sum).as_float(format).any()
        }
        // The half is exchanged within its aligned word, whose low half comes first in memory.
        (Update::CompareExchange, Type::U16) => {
            let address = pointer.address();
            let word = Pointer::at(address & !3u64, pointer.space(), Type::U32);
            let shift = (address.cast(Type::U32) & 2) << 3;
            let [expected, new] = [x, operands[1]].map(|half| half.int().cast(Type::U32));
            let half = |word: Int| (word >> shift) & 0xffff;
            let next =
                |old: Int| half(old).eq(expected).select(old ^ (expected ^ new) << shift, old);
            half(replace(word, &next)).cast(Type::U16).any()
        }
        (_, element) => panic!("{update:?} of a {element} has no expansion"),
    }
}

/// Replaces the integer by `next` of it, and gives what it was. No lane waits for another, so lanes
/// in lockstep cannot deadlock.
fn replace(word: Pointer, order: Order, scope: Scope, next: &dyn Fn(Int) -> Int) -> Int {
    let exchange = Parallel::Atomic(Update::CompareExchange, order, scope);
    let start = (Parallel::AtomicLoad(scope).int(&[word.any()]), Bool::new(true));
    let attempt = |(expected, _): (Int, Bool)| {
        let found = exchange.int(&[word.any(), expected.any(), next(expected).any()]);
        (found, found.ne(expected))
    };
    repeat_while(start, |(_, failed)| failed, attempt).0
}

fn flushed(x: Float) -> Float {
    let (format, bits) = (x.format(), x.bits());
    let is_tiny = (bits & format.magnitude_mask()).lt(1u64 << format.fraction_bits());
    is_tiny.select(bits & format.sign_mask(), bits).as_float(format)
}
