//! What every fuzz needs: damage, and rounds that each follow from a seed.

use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use fastrand::Rng;

/// What a mutation may insert, with `|` between.
const PIECES: &str =
    "\t| |,|;|\"|'|#|\n|\r|.|-|0|9999999999|e|f|p|0x|nan|é|\u{feff}|\u{a0}|\0|(|)|[|:";

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

pub fn damage(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let pieces = Vec::from_iter(PIECES.split('|'));
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + pick(rng, &[0, 0, 1, 1, 3, 1000]));
        let patch = match rng.u8(..4) {
            0 => vec![rng.u8(..)],
            1 => Vec::new(),
            _ => pick(rng, &pieces).into(),
        };
        bytes.splice(start..end, patch);
    }
}

fn run_one(round: fn(&mut Rng), seed: u64) {
    let outcome = catch_unwind(|| round(&mut Rng::with_seed(seed)));
    assert!(outcome.is_ok(), "IMF_FUZZ_SEED={seed} shows it again");
}

/// The same thousand rounds each time.
pub fn run(round: fn(&mut Rng)) {
    (0..1000).for_each(|seed| run_one(round, seed));
}

pub fn run_at_length(round: fn(&mut Rng)) {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let first = setting("IMF_FUZZ_SEED").unwrap_or_else(|| fastrand::u64(..1 << 63));
    let end = Instant::now() + Duration::from_secs(setting("IMF_FUZZ_SECONDS").unwrap_or(60));
    let mut seed = first;
    while Instant::now() < end {
        run_one(round, seed);
        seed += 1;
    }
    println!("{} rounds from seed {first}", seed - first);
}
