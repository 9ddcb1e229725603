//! 1/√x and 1/x, from which the expansions for a large x start.

use imf_ir::build::Float;

use crate::kernels::{ByFormat, Pair, rough};

pub(super) struct ReciprocalRoot {
    /// 1/√x in 12 or 21 bits.
    short: Float,
    /// 1/√x = `short`·(1 + `excess`).
    excess: Float,
    /// 1/x, within 0.51 ULP.
    pub inverse: Float,
}

impl ReciprocalRoot {
    /// For an x whose reciprocal is normal.
    pub fn of(x: Float) -> Self {
        let short = rough::short_reciprocal_root(x);
        // x·short² = 1 - e, and the series are those of (1 - e)^(-1/2) and 1/(1 - e).
        let (square, terms) = (short.exact_mul(short), x.pick(2, 3));
        let e = (-x).mul_add(square, 1.0);
        let excess = e * e.polynomial(&[0.5, 0.375, 0.3125][..terms]);
        let geometric = (1..terms).fold(e, |sum, _| sum.mul_add(e, e));
        Self { short, excess, inverse: square.mul_add(geometric, square) }
    }

    /// `limit`·(1 + `small`)/√x, for a limit of ten bits. The low word is as small as `small`.
    pub fn times(&self, limit: f64, small: Float) -> Pair {
        let high = self.short.exact_mul(limit);
        Pair::new(high, high * self.excess.mul_add(small + 1.0, small))
    }
}
