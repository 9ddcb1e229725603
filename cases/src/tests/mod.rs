mod files;
mod values;

use fastrand::Rng;

/// Up to `most` pieces, drawn from `pieces` and joined.
fn scramble(rng: &mut Rng, pieces: &[&str], most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}
