//! The digests in a record. Unlike the suite's, they cover the results of `fast` functions too.

use std::ops::AddAssign;

use imf_abi::Lane;
use imf_catalogue::{Accuracy, Definition};
use imf_conformance::{Batch, Nans};
use serde::{Deserialize, Serialize};

/// A sum of hashes, written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Digest(pub(crate) u64);

impl Digest {
    /// The digest of rows that are numbered from `first`.
    pub(crate) fn of(first: u64, batch: &Batch) -> Self {
        let mut digest = Self::default();
        for (values, column) in batch.columns.iter().zip(0..) {
            digest += Self::of_values(first, column, values.iter().copied());
        }
        digest
    }

    /// A zero adds nothing, so the padding of an array does not count.
    pub(super) fn of_values(first: u64, column: u64, values: impl Iterator<Item = u64>) -> Self {
        let term = |(value, row): (u64, u64)| {
            let place = (row << 20 | column).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            if value == 0 { 0 } else { mix(value.wrapping_add(place)) }
        };
        Self(values.zip(first..).map(term).fold(0, u64::wrapping_add))
    }
}

/// SplitMix64's finaliser.
fn mix(x: u64) -> u64 {
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

impl AddAssign for Digest {
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        format!("{:016x}", digest.0)
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digest = u64::from_str_radix(&text, 16).ok().filter(|_| text.len() == 16);
        digest.map(Self).ok_or("a digest has 16 hexadecimal digits")
    }
}

/// Identifies some calls of a function, and what the evaluator gives for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// How many calls there are.
    pub rows: u64,
    /// The digest of their inputs.
    pub inputs: Digest,
    /// The digest of the evaluator's results.
    pub baseline: Digest,
}

impl Fingerprint {
    pub(crate) fn of(inputs: &Batch, baseline: &Batch) -> Self {
        let mut fingerprint = Self::default();
        fingerprint.add(inputs, baseline);
        fingerprint
    }

    /// Takes in the next calls.
    pub(crate) fn add(&mut self, inputs: &Batch, baseline: &Batch) {
        self.inputs += Digest::of(self.rows, inputs);
        self.baseline += Digest::of(self.rows, baseline);
        self.rows += inputs.rows as u64;
    }

    pub(crate) fn has_inputs_of(self, other: Self) -> bool {
        (self.rows, self.inputs) == (other.rows, other.inputs)
    }
}

/// Gives all NaNs among `results` one encoding, unless the function only moves bits.
pub(crate) fn with_one_nan(definition: &Definition, results: Batch) -> Batch {
    if matches!(definition.accuracy, Accuracy::MovesBits) {
        return results;
    }
    Nans::All.replaced(results, definition.symbol.signature.results(), Lane::quiet_nan)
}
