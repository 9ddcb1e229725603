//! The half line a ≥ 0, mapped to r = 1/(a + shift). There erfcx(a)/r and its logarithm are a line
//! plus a small polynomial, which `catalogue/coefficients/erf.sollya` fits.

use imf_ir::Format::F32;
use imf_ir::Rounding::Nearest;
use imf_ir::build::Float;

use crate::kernels::{ByFormat, rough};

/// The shift, the polynomial's centre and the line's coefficients; and the polynomial in `F32` and
/// in `F64`.
pub(super) struct Curve(pub [f64; 4], pub &'static [f64], pub &'static [f64]);

/// A curve at r = `short`·(1 + `excess`), where it is `line` + `slope`·(r - `short`) + `rest`.
pub(super) struct Point {
    /// Of 12 or 24 bits.
    pub short: Float,
    /// Below 2^-11 or 2^-23.
    pub excess: Float,
    /// The line at `short`, exactly.
    pub line: Float,
    pub slope: f64,
    pub rest: Float,
}

impl Curve {
    /// The curve plus a constant, whose high word goes to the line, at an a below 2^9 or 2^26.
    pub fn at(&self, a: Float, [high, low]: [f64; 2]) -> Point {
        let ([shift, centre, intercept, slope], series) = (self.0, a.pick_list(self.1, self.2));
        let nearest = rough::seeded_reciprocal(a.convert(F32, Nearest) + shift);
        let short = a.pick((nearest.bits() & !0xfff).as_float(F32), nearest).widen(a.format());
        // With e = 1 - (a + shift)·short, r is short·(1 + e + e² + …).
        let e = (-a).mul_add(short, short.mul_add(-shift, 1.0));
        let excess = e.mul_add(e, e);
        let q = short.mul_add(excess, short - centre);
        let rest =
            q.mul_add(q.polynomial(&series[1..]), Float::nearest(a.format(), series[0] + low));
        Point { short, excess, line: short.mul_add(slope, intercept + high), slope, rest }
    }
}
