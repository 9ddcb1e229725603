//! Sine and cosine, unrounded.
//!
//! The low word of a result is up to a ninth of the high one. The sum is within 0.3 ULP for a
//! sine of the rest, and 0.15 for a cosine.

use imf_ir::build::{Float, Int};

use super::reduce::Reduced;
use super::rough::flipped;
use super::{ByFormat, Pair};
use crate::fitted::trig::{COS_F32, COS_F64, SIN_F32, SIN_F64};

/// The sine and cosine of a [`Reduced::rest`].
pub(crate) fn sin_cos_of_rest(Pair { high, low }: Pair) -> (Pair, Pair) {
    let square = high * high;
    let parabola = Pair::ordered_mul_add(high.exact_mul(-0.5), high, 1.0);
    let sin_tail = square.polynomial(high.pick_list(&SIN_F32, &SIN_F64));
    let cos_tail = square.polynomial(high.pick_list(&COS_F32, &COS_F64));
    // The low word enters by the derivatives, roughly 1 - high²/2 and -high.
    let sin_low = (high * square).mul_add(sin_tail, low * parabola.high);
    let cos_low = (square * square).mul_add(cos_tail, (-high).mul_add(low, parabola.low));
    (Pair::new(high, sin_low), Pair::new(parabola.high, cos_low))
}

impl Reduced {
    /// The sine. With [`Self::cos`] of the same angle it shares its polynomials.
    pub fn sin(self) -> Pair {
        let (sin, cos) = sin_cos_of_rest(self.rest);
        let Pair { high, low } = Pair::select(self.is_odd(), cos, sin);
        let sign = self.sin_sign();
        Pair::new(flipped(high, sign), flipped(low, sign))
    }

    /// The cosine.
    pub fn cos(self) -> Pair {
        self.turned(1).sin()
    }

    /// A word whose sign bit is set in the last two quadrants.
    fn sin_sign(self) -> Int {
        let format = self.rest.high.format();
        self.quadrant.cast(format.unsigned()) << (format.bits() - 2)
    }
}

/// r², rounded once.
pub(crate) fn rounded_square(r: Pair) -> Float {
    r.high.mul_add(r.high, (r.high * r.low).exact_mul(2.0))
}

/// The sine and cosine of the angle that is `quadrant`·π/2 further.
pub(crate) fn turned(quadrant: Int, [sin, minus_sin]: [Float; 2], cos: Float) -> (Float, Float) {
    let format = sin.format();
    let (is_odd, sign) =
        ((quadrant & 1).ne(0), quadrant.cast(format.unsigned()) << (format.bits() - 2));
    (flipped(is_odd.select(cos, sin), sign), flipped(is_odd.select(minus_sin, cos), sign))
}

/// sin(π·x), for any x; a zero of either sign at the whole numbers.
pub(crate) fn sin_pi(x: Float) -> Pair {
    Reduced::of_half_turns(x).sin()
}
