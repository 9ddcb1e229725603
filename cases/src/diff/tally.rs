//! Counts of the values that differ, and two examples.

use std::cmp::Reverse;

use imf_abi::Lane;

use super::{ValueType, tiles};
use crate::compare::rank;

/// Values are looked at one by one only in a block of this many bytes that differs.
const BLOCK_BYTES: usize = 2048;

/// How many values differ, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// All of them.
    pub values: u64,
    /// Those that differ. All NaNs are one value.
    pub differing: u64,
    /// Those that differ by more than the tolerance, which integers do not have.
    pub beyond: u64,
    /// Those that differ only as +0 and -0.
    pub zero_signs: u64,
    /// Those that are a NaN only in the first file, and only in the second.
    pub nan_in_one: [u64; 2],
    /// Those that are a NaN in both, and do not differ.
    pub nan_in_both: u64,
    /// The other ones that differ: the `k`th count is of distances above 2^(k-1), up to 2^k.
    pub distances: Vec<u64>,
}

/// The two values at one index.
#[derive(Debug, PartialEq, Eq)]
pub struct Pair {
    /// A coordinate for each axis.
    pub index: Vec<u64>,
    /// Each file's, as a decimal and as bits.
    pub values: [[String; 2]; 2],
    /// In ULP for floats, and the greater of the parts' if complex. `None` if one is a NaN.
    pub distance: Option<u64>,
}

/// How two values differ, from the least to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Same,
    BothNan,
    ZeroSign,
    Distance(u64),
    /// With the file that has it.
    Nan(usize),
}

#[derive(Clone, Copy)]
struct Example {
    index: u64,
    /// Each file's real and imaginary part.
    bits: [[u64; 2]; 2],
    distance: Option<u64>,
}

pub(super) struct Tally {
    pub value_type: ValueType,
    pub counts: Counts,
    lane: Option<Lane>,
    ulp: u64,
    /// With whether it is within the tolerance.
    first: Option<(bool, Example)>,
    worst: Option<Example>,
}

fn bits<const N: usize>(bytes: &[u8; N]) -> u64 {
    let mut word = [0; 8];
    word[..N].copy_from_slice(bytes);
    u64::from_le_bytes(word)
}

impl Tally {
    pub fn new(value_type: ValueType, ulp: u64) -> Self {
        let lane = value_type.float().and_then(|kind| kind.lane());
        let ulp = if lane.is_some() { ulp } else { 0 };
        Self { value_type, counts: Counts::default(), lane, ulp, first: None, worst: None }
    }

    /// Compares more values. `index` gives the place in C order of each, from its place here.
    pub fn add(&mut self, a: &[u8], b: &[u8], index: impl Fn(u64) -> u64) {
        match (self.value_type.part_size(), self.value_type.size()) {
            (1, _) => self.add_parts::<1, 1>(a, b, index),
            (2, _) => self.add_parts::<2, 1>(a, b, index),
            (4, 4) => self.add_parts::<4, 1>(a, b, index),
            (4, _) => self.add_parts::<4, 2>(a, b, index),
            (_, 8) => self.add_parts::<8, 1>(a, b, index),
            _ => self.add_parts::<8, 2>(a, b, index),
        }
    }

    fn add_parts<const SIZE: usize, const PARTS: usize>(
        &mut self,
        a: &[u8],
        b: &[u8],
        index: impl Fn(u64) -> u64,
    ) {
        self.counts.values += (a.len() / (SIZE * PARTS)) as u64;
        let starts = (0..).step_by(BLOCK_BYTES / (SIZE * PARTS));
        for ((a, b), start) in a.chunks(BLOCK_BYTES).zip(b.chunks(BLOCK_BYTES)).zip(starts) {
            if a == b {
                self.counts.nan_in_both += self.nans::<SIZE, PARTS>(a);
                continue;
            }
            let [a, b] = [a, b].map(|block| block.as_chunks::<SIZE>().0.as_chunks::<PARTS>().0);
            for ((a, b), place) in a.iter().zip(b).zip(start..) {
                let mut both = [[0; 2]; 2];
                let mut gap = Gap::Same;
                for part in 0..PARTS {
                    (both[0][part], both[1][part]) = (bits(&a[part]), bits(&b[part]));
                    gap = gap.max(self.gap(both[0][part], both[1][part]));
                }
                match gap {
                    Gap::Same => {}
                    Gap::BothNan => self.counts.nan_in_both += 1,
                    _ => self.count(gap, index(place), both),
                }
            }
        }
    }

    /// How many values of a block have a NaN. Its magnitude carries into the sign's place, so a word
    /// of values needs no branch.
    fn nans<const SIZE: usize, const PARTS: usize>(&self, block: &[u8]) -> u64 {
        let Some(lane) = self.lane else { return 0 };
        let lanes = u64::MAX / (u64::MAX >> (64 - 8 * SIZE));
        let (magnitudes, signs) = (lane.magnitude_mask() * lanes, lane.sign_mask() * lanes);
        let room = (lane.sign_mask() - lane.lowest_nan()) * lanes;
        let carries = |word: u64| (word & magnitudes).wrapping_add(room) & signs;
        let (words, rest) = block.as_chunks::<8>();
        if words.iter().fold(0, |all, word| all | carries(bits(word))) == 0 && rest.is_empty() {
            return 0;
        }
        let values = block.as_chunks::<SIZE>().0.as_chunks::<PARTS>().0.iter();
        values.map(|parts| parts.iter().fold(0, |all, part| all | carries(bits(part))).min(1)).sum()
    }

    #[inline]
    fn gap(&self, a: u64, b: u64) -> Gap {
        let distance = match self.lane.map(|lane| (rank(lane, a), rank(lane, b))) {
            Some((None, None)) => return Gap::BothNan,
            Some((None, _)) => return Gap::Nan(0),
            Some((_, None)) => return Gap::Nan(1),
            Some((Some(0), Some(-1)) | (Some(-1), Some(0))) => return Gap::ZeroSign,
            Some((Some(a), Some(b))) => a.abs_diff(b),
            None => self.value_type.whole(a).abs_diff(self.value_type.whole(b)) as u64,
        };
        if distance == 0 { Gap::Same } else { Gap::Distance(distance) }
    }

    #[inline]
    fn count(&mut self, gap: Gap, index: u64, bits: [[u64; 2]; 2]) {
        let counts = &mut self.counts;
        let (count, distance) = match gap {
            Gap::Nan(side) => (&mut counts.nan_in_one[side], None),
            Gap::Distance(distance) => {
                let row = (u64::BITS - (distance - 1).leading_zeros()) as usize;
                if row >= counts.distances.len() {
                    counts.distances.resize(row + 1, 0);
                }
                (&mut counts.distances[row], Some(distance))
            }
            _ => (&mut counts.zero_signs, Some(1)),
        };
        *count += 1;
        let is_within = distance.is_some_and(|distance| distance <= self.ulp);
        counts.differing += 1;
        counts.beyond += u64::from(!is_within);

        let example = Example { index, bits, distance };
        if self.first.is_none_or(|first| (is_within, index) < (first.0, first.1.index)) {
            self.first = Some((is_within, example));
        }
        let badness = |it: Example| (it.distance.is_none(), it.distance, Reverse(it.index));
        if self.worst.is_none_or(|worst| badness(example) > badness(worst)) {
            self.worst = Some(example);
        }
    }

    /// The first and the worst.
    pub fn examples(&self, shape: &[u64]) -> (Option<Pair>, Option<Pair>) {
        let pair = |Example { index, bits, distance }| Pair {
            index: tiles::coordinates(index, shape),
            values: bits.map(|parts| self.value_type.texts(parts)),
            distance,
        };
        (self.first.map(|first| pair(first.1)), self.worst.map(pair))
    }
}
