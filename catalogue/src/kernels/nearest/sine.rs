//! sin(k·π/128 + r) = S·cos r + C·sin r, with S and C from a table of half a turn.

use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle, Int, repeat};
use imf_ir::{Op, Type};

use super::range::{flipped, shifted, two_to};
use super::tables::{coefficients, read, short};
use super::{Estimate, Wide, pairs};
use crate::fitted::nearest::{COS, COS_SERIES, INVERSE_PI, PI, SIN, SIN_SERIES, SINE_DOUBT, SINES};
use crate::kernels::Pair;
use crate::kernels::exp::Whole;
use crate::kernels::rough::upper_word;

/// The steps in half a turn.
const STEPS: f64 = 128.0;

/// A bound on r².
const SQUARED_RADIUS: f64 = 1.51e-4;

/// The estimates hold below this.
pub(crate) const LIMIT: f64 = 4294967296.0;

/// The angle `steps`·π/128 + `rest`.
#[derive(Clone, Copy)]
pub(crate) struct Reduced {
    /// A `U32`, of which the low 8 bits count.
    steps: Int,
    rest: Pair,
    /// |r³|, and what covers the error of the reduction.
    size: Float,
}

impl Reduced {
    /// The angle x ≥ 0.
    pub fn of(x: Float) -> Self {
        let (k, [first, second]) = (Whole::nearest(x, STEPS / PI[0]), [PI[0], PI[1]]);
        // This is x, or a multiple of 2^-59 below 2^-6, and so exact.
        let rough = k.float.mul_add(-first / STEPS, x);
        let rest = Pair::ordered_mul_add(k.float, -second / STEPS, rough);
        Self {
            steps: k.low_bits().unsigned(),
            rest,
            size: x.mul_add(two_to(-51), cube(rest).abs()),
        }
    }

    /// The angle π·x.
    pub fn of_half_turns(x: Float) -> Self {
        let k = Whole::nearest(x, STEPS);
        let rest = Pair::constant(x.format(), [PI[0], PI[1]]) * k.float.mul_add(-1.0 / STEPS, x);
        Self { steps: k.low_bits().unsigned(), rest, size: cube(rest).abs() }
    }

    /// S + r·(C - S·r/2) in pairs, and r³·(C·p(r²) + S·r·q(r²)).
    pub fn sin(self) -> Estimate {
        let (r, half) = (self.rest.high, self.rest.high.exact_mul(-0.5));
        let (sin, cos) = (entry(self.steps), entry(self.steps + 64));
        let inner = Pair::ordered_mul_add(sin.high, half, cos.high);
        // The sum is in the binade below that of S at the least, and no further from S than its top.
        let outer = Pair::ordered_mul_add(inner.high, r, sin.high);
        let low = r.mul_add(half.mul_add(sin.low, cos.low) + inner.low, outer.low + sin.low);
        let low = self.rest.low.mul_add(half.mul_add(sin.high, inner.high), low);
        let [odd, even] = [&SIN, &COS].map(|fit| (r * r).polynomial(fit));
        let tail = cos.high.mul_add(odd, sin.high * (r * even));
        let value = Pair::new(outer.high, cube(self.rest).mul_add(tail, low));
        Estimate::new(value, outer.high.abs().mul_add(two_to(-20), self.size), SINE_DOUBT)
    }

    pub fn cos(self) -> Estimate {
        Self { steps: self.steps + 64, ..self }.sin()
    }
}

fn cube(Pair { high: r, .. }: Pair) -> Float {
    r * r * r
}

/// sin(steps·π/128) within 2^-74.
fn entry(steps: Int) -> Pair {
    let [high, low] = read("sines", (&SINES, 3), steps & 127, |it| [it[0], short(it[1])]);
    pairs::flipped(Pair::new(high, low), steps << 24)
}

/// An angle whose sine and cosine come within 2^-148, relative.
#[derive(Clone, Copy)]
pub(crate) struct Turned {
    steps: Int,
    sin: Wide,
    cos_less_one: Wide,
}

impl Turned {
    /// The angle x ≥ 0, by the digits of 1/π whose products with x are not even.
    ///
    /// Each product is exact, and whole steps leave the sum at once. So the sum is rounded only
    /// after what cancels has cancelled, which is 61 bits at most. Seven digits reach 2^-235.
    pub fn of(x: Float) -> Self {
        // The last bit of x is worth 2^(above + 1), and 1366/2^16 is 1/48.
        let above = ((upper_word(x).signed() >> 20) - 1076).max(0).unsigned();
        let first = (above * 1366) >> 16;
        let start = (shifted(x, -(first * 48).signed()), first.literal(0), Wide::of(&[]));
        let (_, steps, rest) = repeat(Int::new(Type::U32, 7), start, |i, (x, steps, sum)| {
            let digit = Wide::<1>::read("inverse_pi", INVERSE_PI.chunks(1), first + i).high();
            let x = (x * two_to(-48)).unary(Op::Fence);
            let product = Pair::product(x, digit);
            let term = Pair::sum(within_turn(product.high), within_turn(product.low));
            let Wide([high, middle, low]) = sum + term;
            let (more, high) = in_steps(high);
            (x, steps + more, Wide([high, middle, low]).normalized())
        });
        Self::new(steps, rest)
    }

    /// The angle π·x, for any finite x.
    pub fn of_half_turns(x: Float) -> Self {
        let (steps, rest) = in_steps(within_turn(x));
        Self::new(steps, rest.into())
    }

    fn new(steps: Int, half_turns: Wide) -> Self {
        let r = Wide::constant(&PI) * half_turns;
        let series = |name, words| (r * r).series(name, &coefficients(words, 3), SQUARED_RADIUS);
        let sin = r + r * series("sin_series", &SIN_SERIES);
        Self { steps, sin, cos_less_one: series("cos_series", &COS_SERIES) }
    }

    pub fn sin(self) -> Wide {
        let entry = |steps: Int| {
            let words = Wide::<3>::read("sines", SINES.chunks(3), steps & 127).0;
            Wide(words.map(|word| flipped(word, steps << 24)))
        };
        let (sin, cos) = (entry(self.steps), entry(self.steps + 64));
        sin + (cos * self.sin).plus(sin * self.cos_less_one)
    }

    pub fn cos(self) -> Wide {
        Self { steps: self.steps + 64, ..self }.sin()
    }
}

/// x less the nearest even number.
fn within_turn(x: Float) -> Float {
    (x * 0.5).unary(Op::RoundToIntegral(Nearest)).mul_add(-2.0, x)
}

/// A few half turns as whole steps and the rest, exactly.
fn in_steps(x: Float) -> (Int, Float) {
    let k = Whole::nearest(x, STEPS);
    (k.low_bits().unsigned(), k.float.mul_add(-1.0 / STEPS, x))
}
