//! The correctly rounded J and Y, of orders 0 and 1.
//!
//! Up to 8 they are sums of powers, and Y has a logarithm too. Beyond, each is a modulus times the
//! sine of a phase. Either way the error is absolute. That of the accurate paths is below 2^-68 of
//! the modulus, which decides even the inputs nearest to the zeros.

use imf_ir::Format::F64;
use imf_ir::build::{Float, Handle, branch};
use imf_ir::{Op, Type};

use super::series::power_series;
use crate::fitted::cr::INVERSE_PI_TAILS;
use crate::fitted::cr_bessel::{
    J0, J1, LONG_MODULUS0, LONG_MODULUS1, LONG_PHASE0, LONG_PHASE1, LONG_REST0, LONG_REST1,
    MODULUS0, MODULUS1, PHASE0, PHASE1, REST0, REST1, TWO_OVER_PI,
};
use crate::kernels::Pair;
use crate::kernels::cr::accurate::{self, constant, folded, half_turns, polynomial};
use crate::kernels::cr::bracket::bracketed;
use crate::kernels::cr::estimate;
use crate::kernels::rough::{upper_word, with_upper_word};

/// Where the sums of powers end.
const NEAR: f64 = 8.0;

/// The absolute error of an estimate, in units of the modulus, or near 0 of (x/4)ⁿ.
const SLACK: f64 = 1.0 / (1u64 << 41) as f64;

/// A polynomial for the estimate, and one in pairs for the accurate path.
struct Fits(&'static [f64], &'static [f64]);

/// The polynomials of one order, as `catalogue/coefficients/cr_bessel.sollya` defines them.
pub(super) struct Order {
    n: usize,
    first_kind: &'static [f64],
    rest: Fits,
    modulus: Fits,
    phase: Fits,
}

pub(super) const ZERO: Order = Order {
    n: 0,
    first_kind: &J0,
    rest: Fits(&REST0, &LONG_REST0),
    modulus: Fits(&MODULUS0, &LONG_MODULUS0),
    phase: Fits(&PHASE0, &LONG_PHASE0),
};

pub(super) const ONE: Order = Order {
    n: 1,
    first_kind: &J1,
    rest: Fits(&REST1, &LONG_REST1),
    modulus: Fits(&MODULUS1, &LONG_MODULUS1),
    phase: Fits(&PHASE1, &LONG_PHASE1),
};

impl Order {
    /// J, for x ≥ 0.
    pub fn j(&self, x: Float) -> Float {
        let (a, is_near, lead) = (x.widen(F64), x.le(NEAR), 0.25 - self.n as f64 / 2.0);
        let near = || self.with_slack(a, centred_square(a).polynomial(self.first_kind));
        let estimate = branch(is_near, near, || self.wave(x, lead));
        let accurate =
            || branch(is_near, || power_series(self.n, a, -1.0), || self.accurate_wave(x, lead));
        bracketed(x.lt(f64::INFINITY), estimate, accurate, || at_infinity(x))
    }

    /// Y, which is 2/π·(log(x/2)·J(x) - n/x) + xⁿ·R(x²).
    pub fn y(&self, x: Float) -> Float {
        let (a, is_near, lead) = (x.widen(F64), x.le(NEAR), -0.25 - self.n as f64 / 2.0);
        let near = || {
            let log = estimate::log_of_ratio(a, a.literal(2.0)) * TWO_OVER_PI[0];
            let [j, rest] = [self.first_kind, self.rest.0].map(|p| centred_square(a).polynomial(p));
            let (sum, slack) = self.with_slack(a, log.mul_add(j, rest));
            let with_pole = || estimate::reciprocal(a).mul_add(-TWO_OVER_PI[0], sum);
            (if self.n == 0 { sum } else { with_pole() }, slack)
        };
        let estimate = branch(is_near, near, || self.wave(x, lead));
        let accurate = || branch(is_near, || self.accurate_y(a), || self.accurate_wave(x, lead));
        let limit = || x.eq(0.0).select(x.literal(f64::NEG_INFINITY), at_infinity(x));
        bracketed(x.gt(0.0) & x.lt(f64::INFINITY), estimate, accurate, limit)
    }

    /// aⁿ·even, and its absolute error.
    fn with_slack(&self, a: Float, even: Float) -> (Float, Float) {
        if self.n == 0 {
            return (even, a.literal(SLACK));
        }
        ((even * a).unary(Op::Fence), a.exact_mul(SLACK / 4.0))
    }

    fn accurate_y(&self, a: Float) -> Pair {
        let log = accurate::log_of_ratio(a.into(), a.literal(2.0));
        let singular = log * power_series(self.n, a, -1.0);
        let rest = self.accurate_fit("rest", &self.rest, a.exact_mul(a).into());
        if self.n == 0 {
            return singular * constant(TWO_OVER_PI) + rest;
        }
        (singular - Pair::from(a).reciprocal()) * constant(TWO_OVER_PI) + rest * a
    }

    /// M(1/x²)/√x·sin(x + π·(P(1/x²)/x + lead)), and its absolute error. Two words of 1/π serve
    /// below 2^32, and from there on the error is given as infinite.
    fn wave(&self, x: Float, lead: f64) -> (Float, Float) {
        let a = x.widen(F64);
        let inverse_root = estimate::square_roots(a).1;
        let inverse = inverse_root * inverse_root;
        let [modulus, phase] =
            [self.modulus.0, self.phase.0].map(|fit| (inverse * inverse).polynomial(fit));
        let (modulus, offset) = (modulus * inverse_root, inverse.mul_add(phase, lead));
        // The angle in half turns is a whole number, whose last bit flips the sine, and a rest.
        let [high, low, ..] = INVERSE_PI_TAILS;
        let shift = 1.5 * 2f64.powi(52);
        let shifted = a.mul_add(high, offset) + shift;
        let rest = a.mul_add(high, -(shifted - shift)) + a.mul_add(low, offset);
        let odd_sign = shifted.bits().cast(Type::U32) << 31;
        let sine = estimate::sin_pi(with_upper_word(rest, upper_word(rest) + odd_sign));
        let slack = x.lt(2f64.powi(32)).select(a.literal(SLACK), f64::INFINITY);
        ((modulus * sine).unary(Op::Fence), modulus * slack)
    }

    fn accurate_wave(&self, x: Float, lead: f64) -> Pair {
        let inverse = Pair::from(x.widen(F64)).reciprocal();
        let square = inverse * inverse;
        let angle = half_turns(x) + inverse * self.accurate_fit("phase", &self.phase, square);
        let sine = accurate::sin_pi(folded(angle, lead));
        self.accurate_fit("modulus", &self.modulus, square) * inverse.sqrt() * sine
    }

    fn accurate_fit(&self, name: &str, fits: &Fits, square: Pair) -> Pair {
        polynomial(square, &format!("bessel_{name}_{}", self.n), fits.1)
    }
}

/// About the middle of its range, where the terms of a polynomial cancel least.
fn centred_square(a: Float) -> Float {
    a.mul_add(a, -NEAR * NEAR / 2.0)
}

/// 0 at +∞, and a NaN for a NaN or a negative number.
fn at_infinity(x: Float) -> Float {
    x.gt(0.0).select(x.literal(0.0), f64::NAN)
}
