//! How far apart two values are.

use imf_abi::Lane;

use super::Value;

impl Value {
    /// Whether `found` is within `steps` neighbouring floats of this expected value, lane by lane.
    /// +0 and -0 are one step apart, a NaN matches any NaN and nothing else, and integers must be
    /// equal.
    pub fn admits(self, found: Self, steps: u64) -> bool {
        let Some(lane) = self.kind.lane() else { return self == found };
        (0..self.kind.bits()).step_by(lane.bits as usize).all(|shift| {
            match (rank(lane, self.bits >> shift), rank(lane, found.bits >> shift)) {
                (Some(expected), Some(found)) => expected.abs_diff(found) <= steps,
                (expected, found) => expected == found,
            }
        })
    }
}

/// The lowest lane's place on the number line, with +0 at 0 and -0 at -1. A NaN has none.
pub(crate) fn rank(lane: Lane, bits: u64) -> Option<i64> {
    let magnitude = bits & lane.magnitude_mask();
    let rank = if bits & lane.sign_mask() == 0 { magnitude as i64 } else { -1 - magnitude as i64 };
    (magnitude < lane.lowest_nan()).then_some(rank)
}
