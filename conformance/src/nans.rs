//! Gives the NaNs that count as one value one encoding, lane by lane: on the host, and in the IR.

use imf_abi::{Kind, Lane};
use imf_ir::build::Int;

use crate::Batch;

/// Which NaNs count as one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nans {
    /// The quiet ones.
    Quiet,
    /// The signalling ones too.
    All,
}

/// One float of a value, with every mask and number at its place there.
struct Place {
    magnitude: u64,
    /// The least magnitude that is replaced.
    lowest: u64,
    /// The bits of the other floats.
    others: u64,
    nan: u64,
}

impl Nans {
    fn places(self, kind: Kind, nan: impl Fn(Lane) -> u64) -> Vec<Place> {
        let Some(lane) = kind.lane() else { return Vec::new() };
        let lowest = if self == Self::All { lane.lowest_nan() } else { lane.quiet_nan() };
        let whole = u64::MAX >> (64 - kind.bits());
        let place = |shift: u32| Place {
            magnitude: lane.magnitude_mask() << shift,
            lowest: lowest << shift,
            others: whole & !((lane.sign_mask() | lane.magnitude_mask()) << shift),
            nan: nan(lane) << shift,
        };
        (0..kind.bits()).step_by(lane.bits as usize).map(place).collect()
    }

    /// `batch`, whose columns are of `kinds`, with `nan` of its format for each such NaN.
    pub fn replaced(self, mut batch: Batch, kinds: Vec<Kind>, nan: impl Fn(Lane) -> u64) -> Batch {
        for (column, kind) in batch.columns.iter_mut().zip(kinds) {
            for Place { magnitude, lowest, others, nan } in self.places(kind, &nan) {
                let nans = column.iter_mut().filter(|bits| **bits & magnitude >= lowest);
                nans.for_each(|bits| *bits = *bits & others | nan);
            }
        }
        batch
    }

    /// The bits of a `kind`, with the lowest quiet NaN for each such NaN.
    pub(crate) fn replaced_in(self, bits: Int, kind: Kind) -> Int {
        self.places(kind, Lane::quiet_nan).into_iter().fold(bits, |bits, place| {
            (bits & place.magnitude).ge(place.lowest).select(bits & place.others | place.nan, bits)
        })
    }
}
