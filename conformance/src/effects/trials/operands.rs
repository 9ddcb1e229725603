//! Who updates which address, and with what.

use fastrand::Rng;

use crate::effects::launch::BLOCK;
use crate::effects::model::update::Update;

/// The first threads have an address each, and try the corner cases. All later ones contend.
pub(super) const LONERS: usize = 8 * BLOCK;
/// The threads of the whole grid that share a word of memory.
const CROWD: usize = 1024;

/// The byte at which a thread's value starts, in a memory of one word for each thread.
pub(super) fn offset(update: &Update, thread: usize, threads: usize, random: &mut Rng) -> usize {
    let word = match thread {
        ..LONERS => thread,
        _ if update.within_block => thread - thread % BLOCK + thread / 4 % 2,
        _ => LONERS + thread / 4 % (threads / CROWD),
    };
    8 * word + update.bytes * random.usize(..8 / update.bytes)
}

/// A value for a thread's operand, or for the word of that number.
pub(super) fn value(update: &Update, thread: usize, random: &mut Rng) -> u64 {
    let (ones, any) = (update.mask(), random.u64(..) & update.mask());
    let sign = ones / 2 + 1;
    match (update.is_float(), thread < LONERS, random.u32(..4)) {
        (_, true, 0) => any,
        (true, true, 1) => {
            let corner =
                [0.0, 1.0, 1.5, f64::INFINITY, f64::NAN, f32::MAX.into()][random.usize(..6)];
            update.float(corner) | any & sign
        }
        // Around the least normal number.
        (true, true, _) => any & (sign | ones >> if update.bytes == 4 { 7 } else { 10 }),
        (true, false, _) => update.float(random.f64() * 100.0 - 40.0),
        (false, true, _) => [0, 1, 2, 3, sign - 1, sign, ones - 1, ones][random.usize(..8)],
        // Small limits make counters wrap, and values with few zeros or ones keep masks alive.
        (false, false, 0) => any % 16,
        (false, false, 1) => ones ^ 1 << (any % u64::from(ones.count_ones())),
        (false, false, _) => any,
    }
}

/// A memory of one word for each thread.
pub(super) fn memory(update: &Update, words: usize, random: &mut Rng) -> Vec<u64> {
    let mut word =
        |i| (0..8).step_by(update.bytes).map(|at| value(update, i, random) << (8 * at)).sum();
    (0..words).map(&mut word).collect()
}

pub(super) fn read(update: &Update, memory: &[u64], offset: usize) -> u64 {
    memory[offset / 8] >> (8 * (offset % 8)) & update.mask()
}
