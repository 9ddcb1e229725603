//! The accurate sine and cosine, by the series of sin(π·h).

use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle, Int, repeat};
use imf_ir::{Op, Type};

use super::Wide;
use super::range::{flipped, shifted, two_to};
use super::tables::coefficients;
use crate::fitted::nearest::{INVERSE_PI, PI, SIN_PI_SERIES};
use crate::kernels::Pair;
use crate::kernels::exp::Whole;
use crate::kernels::rough::upper_word;

/// A bound on h².
const SQUARED_RADIUS: f64 = 0.2501;

/// The angle (`quadrant`/2 + `rest`)·π, whose sine and cosine come within 2^-150, relative.
#[derive(Clone, Copy)]
pub(crate) struct Turned {
    /// A `U32`, of which the low two bits count.
    quadrant: Int,
    /// Within about ±1/4.
    rest: Wide,
}

impl Turned {
    /// The angle x ≥ 0, by the digits of 1/π whose products with x are not even.
    ///
    /// Each product is exact, and whole quadrants leave the sum at once. So the sum is rounded only
    /// after what cancels has cancelled, which is 61 bits at most. Seven digits reach 2^-235.
    pub fn of(x: Float) -> Self {
        // The last bit of x is worth 2^(above + 1), and 1366/2^16 is 1/48.
        let above = ((upper_word(x).signed() >> 20) - 1076).max(0).unsigned();
        let first = (above * 1366) >> 16;
        let start = (shifted(x, -(first * 48).signed()), first.literal(0), Wide::of(&[]));
        let (_, quadrant, rest) = repeat(Int::new(Type::U32, 7), start, |i, (x, quadrant, sum)| {
            let digit = Wide::<1>::read("inverse_pi", INVERSE_PI.chunks(1), first + i).high();
            let x = (x * two_to(-48)).unary(Op::Fence);
            let product = Pair::product(x, digit);
            let term = Pair::sum(within_turn(product.high), within_turn(product.low));
            let Wide([high, middle, low]) = sum.plus(term.into());
            let (more, high) = in_quadrants(high);
            (x, quadrant + more, Wide([high, middle, low]).normalized())
        });
        Self { quadrant, rest }
    }

    /// The angle π·x, for any finite x.
    pub fn of_half_turns(x: Float) -> Self {
        let (quadrant, rest) = in_quadrants(within_turn(x));
        Self { quadrant, rest: rest.into() }
    }

    /// In an odd quadrant it is that of 1/2 - |rest|.
    pub fn sin(self) -> Wide {
        let mirrored = -negated_by(self.rest, upper_word(self.rest.high())) + 0.5;
        let h = Wide::select((self.quadrant & 1).eq(0), self.rest, mirrored);
        sin_pi(negated_by(h, self.quadrant << 30))
    }

    pub fn cos(self) -> Wide {
        Self { quadrant: self.quadrant + 1, ..self }.sin()
    }

    /// Both by one series, since the cosine of the rest is √(1 - sin²).
    pub fn sin_cos(self) -> [Wide; 2] {
        let sin = sin_pi(self.rest);
        let cos = (-sin * sin + 1.0).sqrt();
        [self.quadrant, self.quadrant + 1].map(|quadrant| {
            negated_by(Wide::select((quadrant & 1).eq(0), sin, cos), quadrant << 30)
        })
    }
}

fn sin_pi(h: Wide) -> Wide {
    let series =
        (h * h).series("sin_pi_series", 1, &coefficients(&SIN_PI_SERIES, 3), SQUARED_RADIUS);
    Wide::constant(&PI).plus_smaller(series) * h
}

fn negated_by(x: Wide, word: Int) -> Wide {
    x.scaled(flipped(x.high().literal(1.0), word))
}

/// x less the nearest even number.
pub(crate) fn within_turn(x: Float) -> Float {
    (x * 0.5).unary(Op::RoundToIntegral(Nearest)).mul_add(-2.0, x)
}

/// A few half turns as whole quadrants and the rest, exactly.
fn in_quadrants(x: Float) -> (Int, Float) {
    let k = Whole::nearest(x, 2.0);
    (k.low_bits().unsigned(), k.float.mul_add(-0.5, x))
}
