//! J and Y beyond their tables, as a modulus times the sine of a phase:
//!
//! √(2/π)·(1 + M(1/x²))/√x·sin(x - lag·π + P(1/x²)/x).

use std::f64::consts::FRAC_1_PI;

use imf_ir::build::{Float, Int, branch, unless_rare};

use super::root::ReciprocalRoot;
use crate::definition::{Accuracy, Envelope};
use crate::fitted::bessel::{
    MODULUS0_F32, MODULUS0_F64, MODULUS1_F32, MODULUS1_F64, PHASE0_F32, PHASE0_F64, PHASE1_F32,
    PHASE1_F64, SINE_F32, SINE_F64, WAVE_LIMIT,
};
use crate::fitted::cr::PI;
use crate::kernels::exp::Whole;
use crate::kernels::pieces::Fit;
use crate::kernels::reduce::Reduced;
use crate::kernels::rough::flipped;
use crate::kernels::{ByFormat, Pair};

/// Up to here the error is relative next to the zeros too.
pub(super) const RELATIVE_END: f64 = 64.0;

/// The half turn of the first zero in a table of them.
const FIRST_TURN: i32 = 7;

/// Further out, the error next to a zero is relative to the modulus.
pub(super) const BEYOND_TWO: Accuracy = Accuracy::Envelope(Envelope {
    text: "2 ULP up to abs(x) = 2, 4 ULP up to 64, then 4 ULP of the amplitude sqrt(2/(pi abs(x)))",
    below: -2.0,
    above: 2.0,
    relative_up_to: RELATIVE_END,
});

/// One of the four functions, from 23.5 on.
pub(super) struct Wave {
    pub order: usize,
    /// In half turns: order/2 - 1/4 for J, and order/2 + 1/4 for Y.
    pub lag: f64,
    /// Each in two words, up to [`RELATIVE_END`].
    pub zeros: Fit,
}

impl Wave {
    pub fn at(&self, x: Float) -> Float {
        let root = ReciprocalRoot::of(x);
        let (u, w) = (root.inverse, root.inverse * root.inverse);
        let shift = u * w.polynomial(self.phase(x));
        // The phase is k·π + r. So much of π keeps the first step exact.
        let turns = x.mul_add(Float::nearest(x.format(), FRAC_1_PI), -self.lag);
        let (k, grid) = (Whole::nearest(turns, 1.0), 2f64.powi(x.pick(20, 49)));
        let (multiple, pi) = (k.float + self.lag, (PI[0] * grid).round() / grid);
        let rest = multiple.mul_add(Float::nearest(x.format(), pi - PI[0] - PI[1]), shift);
        let r = multiple.mul_add(-pi, x) + rest;
        let modulus = root.times(WAVE_LIMIT[0], w.polynomial(self.modulus(x)));
        let value = |r: Float| {
            let series = (r * r).polynomial(x.pick_list(&SINE_F32, &SINE_F64));
            let sign = k.int().cast(x.format().unsigned()) << (x.format().bits() - 1);
            flipped(product(modulus, (r * r * r).mul_add(series, r)), sign)
        };
        // The errors of the shift count where r is not much larger, and those of π far out.
        let is_clear = r.abs().gt(shift.abs() * 4.0) | x.gt(RELATIVE_END);
        let is_moderate = x.lt(2f64.powi(x.pick(20, 48)));
        let near_zero = || value(self.angle_from_zero(x, u, k.int()));
        let rare = || branch(is_moderate, near_zero, || self.far(x));
        unless_rare(is_clear & is_moderate, || value(r), rare)
    }

    /// The phase at x less that at the zero z of half turn k. With u = 1/x and v = 1/z it is
    /// (x - z)·(1 - u·v·D), where D is the divided difference of u·P(u²) at u and v.
    fn angle_from_zero(&self, x: Float, u: Float, k: Int) -> Float {
        let ([high, low], _) = self.zeros.row(x.format(), (k - FIRST_TURN).unsigned());
        let distance = x - high - low;
        // v = u/(1 - distance·u), where that product is below 2^-8.
        let v = u * (distance * u).polynomial(&[1.0; 6][..x.pick(2, 6)]);
        // Horner's rule gives P(u²), and once more the divided difference of P at u² and v².
        let (&last, others) = self.phase(x).split_last().expect("a coefficient");
        let step = |(sum, difference): (Float, Float), &c: &f64| {
            (sum.mul_add(u * u, c), difference.mul_add(v * v, sum))
        };
        let (sum, difference) = others.iter().rev().fold((x.literal(last), x.literal(0.0)), step);
        let slope = v.mul_add(u, v * v).mul_add(difference, sum);
        x - high - (distance * u * v).mul_add(slope, low)
    }

    /// The first term of each polynomial is enough.
    fn far(&self, x: Float) -> Float {
        // The reciprocal of x itself may be subnormal.
        let root = ReciprocalRoot::of(x.exact_mul(1.0 / 16.0));
        let Reduced { quadrant, rest } = Reduced::of_magnitude_less_quarter_pi(x);
        let rest = Pair::new(rest.high, root.inverse.mul_add(self.phase(x)[0] / 16.0, rest.low));
        let angle = Reduced { quadrant, rest: rest.normalized() };
        let sine = angle.turned((0.5 - 2.0 * self.lag) as i32).sin().round();
        let modulus = root.times(WAVE_LIMIT[0] / 4.0, x.literal(self.modulus(x)[0]));
        x.eq(f64::INFINITY).select(x.literal(0.0), product(modulus, sine))
    }

    fn modulus(&self, model: Float) -> &'static [f64] {
        let of_order_0 = model.pick_list(&MODULUS0_F32, &MODULUS0_F64);
        [of_order_0, model.pick_list(&MODULUS1_F32, &MODULUS1_F64)][self.order]
    }

    fn phase(&self, model: Float) -> &'static [f64] {
        let of_order_0 = model.pick_list(&PHASE0_F32, &PHASE0_F64);
        [of_order_0, model.pick_list(&PHASE1_F32, &PHASE1_F64)][self.order]
    }
}

fn product(modulus: Pair, sine: Float) -> Float {
    modulus.high.mul_add(sine, modulus.low * sine)
}
