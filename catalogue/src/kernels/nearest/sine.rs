//! Estimates of sin(k·π/128 + r) = S·cos r + C·sin r, with S and C from a table of half a turn.
//!
//! A quick one keeps only S + C·r as a pair. It leaves one result in 2,000 to the close one, which
//! is 100 times better.

use imf_ir::Op;
use imf_ir::build::{Float, Handle, Int};

use super::range::two_to;
use super::steps::{Reduced, STEPS, in_steps};
use super::tables::{read, short};
use super::{Estimate, pairs};
use crate::fitted::nearest::{
    COS, COS_PI, QUICK_COS, QUICK_SIN, QUICK_SINE_DOUBT, SIN, SIN_PI, SINE_DOUBT, SINES,
};
use crate::kernels::Pair;

impl Reduced {
    pub fn quick_sin_cos(self) -> [Estimate; 2] {
        let [sin, cos] = row("sines", self.steps, 2);
        [[sin, cos], [cos, -sin]].map(|[value, slope]| {
            let r = self.rest.high;
            let sum = line(value, slope, r);
            let sum = Pair::new(sum.high, slope.high.mul_add(self.rest.low, sum.low));
            let (sum, size) = bent(sum, [value, slope], r, [&QUICK_COS, &QUICK_SIN], two_to(-20));
            Estimate::new(signed(sum, self.steps), self.with_slack(size), QUICK_SINE_DOUBT)
        })
    }

    pub fn sin_cos(self) -> [Estimate; 2] {
        let [sin, cos] = row("sines", self.steps, 2);
        [self.wave(sin, cos), self.wave(cos, -sin)]
    }

    /// S·cos r + C·sin r, as S + r·(C - S·r/2) in pairs and r³·(C·p(r²) + S·r·q(r²)).
    fn wave(self, sin: Pair, cos: Pair) -> Estimate {
        let (r, half) = (self.rest.high, self.rest.high.exact_mul(-0.5));
        let inner = Pair::ordered_mul_add(sin.high, half, cos.high);
        // Its difference is exact as that of `line` is.
        let outer = Pair::ordered_mul_add(inner.high, r, sin.high);
        let low = r.mul_add(half.mul_add(sin.low, cos.low) + inner.low, outer.low + sin.low);
        let low = self.rest.low.mul_add(half.mul_add(sin.high, inner.high), low);
        let (cube, [odd, even]) = (r * r * r, [&SIN, &COS].map(|fit| (r * r).polynomial(fit)));
        let tail = cos.high.mul_add(odd, sin.high * (r * even));
        let value = Pair::new(outer.high, cube.mul_add(tail, low));
        let size = outer.high.abs().mul_add(two_to(-20), self.with_slack(cube.abs()));
        Estimate::new(signed(value, self.steps), size, SINE_DOUBT)
    }
}

/// The quick estimate of sin(π·x + `quarters`·π/2), for x up to 2^43. Its slope is π·C.
pub(crate) fn of_half_turns(x: Float, quarters: u32) -> Estimate {
    let (steps, h) = in_steps(x);
    let steps = steps + quarters * (STEPS / 2);
    let [value, slope] = row("half_turns", steps, 4);
    let (sum, size) =
        bent(line(value, slope, h), [value, slope], h, [&COS_PI, &SIN_PI], two_to(-24));
    Estimate::new(signed(sum, steps), size, QUICK_SINE_DOUBT)
}

/// The sine of the step within its half turn, and the pair at a later `place`, each within 2^-74.
fn row(name: &str, steps: Int, place: usize) -> [Pair; 2] {
    let row = |it: &[f64]| [it[0], short(it[1]), it[place], short(it[place + 1])];
    let [value, value_low, slope, slope_low] = read(name, (&SINES, 6), steps & (STEPS - 1), row);
    [Pair::new(value, value_low), Pair::new(slope, slope_low)]
}

/// value + slope·h. The sum is in the binade below that of the value at the least, and no further
/// from it than that binade's top, so their difference is exact.
fn line(value: Pair, slope: Pair, h: Float) -> Pair {
    Pair::ordered_mul_add(slope.high, h, value.high).plus_low(slope.low.mul_add(h, value.low))
}

/// The line plus h²·(value·q(h²) + slope·h·p(h²)), and the size of that term with `floor` added to h².
fn bent(
    line: Pair,
    [value, slope]: [Pair; 2],
    h: Float,
    fits: [&[f64]; 2],
    floor: f64,
) -> (Pair, Float) {
    let square = (h * h).unary(Op::Fence);
    let [even, odd] = fits.map(|fit| square.polynomial(fit));
    let tail = (slope.high * h).mul_add(odd, value.high * even);
    (Pair::new(line.high, square.mul_add(tail, line.low)), tail.abs() * (square + floor))
}

/// An odd half turn negates a sine.
fn signed(value: Pair, steps: Int) -> Pair {
    pairs::flipped(value, steps << 24)
}
