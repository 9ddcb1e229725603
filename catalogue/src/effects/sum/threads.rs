//! The sums of several threads, merged word by word.

use imf_ir::build::{Bool, Handle, Int, branch, repeat, repeat_while};
use imf_ir::{Axis, Index, Parallel, Scope, Type, Update, Vote};

use super::accumulator::{Accumulator, DIGIT_BITS, DIGIT_MASK, fetch_add, index, overflow, word};

pub(super) fn merge_atomically(s: Accumulator, own: Accumulator, scope: Scope) {
    let any = repeat(index(s.length()), word(0), |i, any| {
        let amount = own.words.offset(i).load().int();
        any | overflow(fetch_add(s.words.offset(i), amount, Some(scope)), amount)
    });
    s.count_overflow(any, Some(scope));
}

pub(super) fn block(total: Accumulator, own: Accumulator) {
    let read = |index: Index| Parallel::Index(index).int(&[]);
    let (thread, threads) = [Axis::X, Axis::Y, Axis::Z].into_iter().fold(
        (index(0), index(1)),
        |(thread, size), axis| {
            (thread + read(Index::Thread(axis)) * size, size * read(Index::BlockSize(axis)))
        },
    );
    // Some threads may still be reading the total of an earlier call.
    Parallel::BlockBarrier.run(&[]);
    let clear = |i: Int| {
        total.words.offset(i).store(word(0));
        i + threads
    };
    repeat_while(thread, |i| i.lt(total.length()), clear);
    Parallel::BlockBarrier.run(&[]);
    merge_atomically(total, own, Scope::Block);
    Parallel::BlockBarrier.run(&[]);
}

/// A warp adds 32 bits at a time, so each word goes in three parts.
pub(super) fn warp(s: Accumulator, mask: Int) {
    Parallel::RequireWarp.run(&[]);
    repeat(index(s.length()), (), |i, ()| {
        let own = s.words.offset(i).load().int();
        let total = |part: Int| {
            let part = part.cast(Type::U32).any();
            Parallel::Reduce(Update::Add).int(&[mask.any(), part]).signed().cast(Type::S64)
        };
        let merge = || {
            let low =
                total(own & DIGIT_MASK) + (total(own >> DIGIT_BITS & DIGIT_MASK) << DIGIT_BITS);
            let high = total(own >> (2 * DIGIT_BITS));
            let sum = low + (high << (2 * DIGIT_BITS));
            s.words.offset(i).store(sum);
            let fits = (sum >> (2 * DIGIT_BITS)).eq(high + (low >> (2 * DIGIT_BITS)));
            s.count_overflow(fits.select(word(0), -1), None);
        };
        let is_used = Parallel::Vote(Vote::Any).run(&[mask.any(), own.ne(0).any()]);
        branch(Bool::from_any(is_used[0]), merge, || ());
    });
}
