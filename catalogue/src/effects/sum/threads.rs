//! The sums of several threads, merged word by word.

use imf_ir::build::{Bool, Handle, Int, branch, repeat, repeat_while};
use imf_ir::{Axis, Index, Parallel, Scope, Type, Update, Vote};

use super::accumulator::{Accumulator, DIGIT_BITS, DIGIT_MASK, increase, index, word};

pub(super) fn merge_atomically(s: Accumulator, own: Accumulator, scope: Scope) {
    repeat(index(s.length()), (), |i, ()| {
        increase(s.words.offset(i), own.words.offset(i).load().int(), Some(scope));
    });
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
        let part = |shift: u32| {
            let part = (own >> shift & DIGIT_MASK).cast(Type::U32);
            Parallel::Reduce(Update::Add).int(&[mask.any(), part.any()]).cast(Type::S64) << shift
        };
        let merge = || s.words.offset(i).store(part(0) + part(DIGIT_BITS) + part(2 * DIGIT_BITS));
        let is_used = Parallel::Vote(Vote::Any).run(&[mask.any(), own.ne(0).any()]);
        branch(Bool::from_any(is_used[0]), merge, || ());
    });
}
