//! The hyperbolic functions.

use std::f64::consts::LOG2_E;

use imf_ir::build::{Float, Handle, unless_rare};
use imf_ir::{Format, Op};

use super::exponential::extreme;
use crate::fitted::exp::{EXP_F32, EXP_F64, FINE_EXP_F32, FINE_EXP_F64, LN_2};
use crate::fitted::tanh::{TANH_F32, TANH_F64};
use crate::math::exp::{Exponential, Whole, plain_exp, reduce, reduction_rest};
use crate::math::rough::{is_within, seeded_reciprocal, upper_word, with_upper_word};
use crate::math::{ByFormat, Pair};

pub(super) fn sinh(x: Float) -> Float {
    let magnitude = half_sum(x.abs(), |halves| {
        let Halves { rising, falling, exact, .. } = halves;
        // With only as much of the falling half as the sum holds, the difference is exact too.
        let (sum, series) = (rising + falling, x.pick_list(&FINE_EXP_F32, &FINE_EXP_F64));
        let held = sum - rising;
        let (difference, lost) = (rising - held, falling - held);
        halves.combined(difference, [difference, sum], lost.mul_add(exact, -lost), series)
    });
    magnitude.with_sign_of(x)
}

pub(super) fn cosh(x: Float) -> Float {
    half_sum(x.abs(), |halves| {
        let Halves { rising, falling, .. } = halves;
        let series = x.pick_list(&EXP_F32, &EXP_F64);
        halves.combined(rising, [rising + falling, rising - falling], falling, series)
    })
}

/// For x = k·ln 2 + r: e^x/2 = `rising`·e^r and e^-x/2 = `falling`·e^-r.
#[derive(Clone, Copy)]
struct Halves {
    rising: Float,
    falling: Float,
    k: Float,
    /// The high word of r.
    exact: Float,
}

impl Halves {
    /// `large` + `even`·(cosh r - 1) + `odd`·sinh r + `small`, by the `series` of (e^r - 1 - r)/r².
    fn combined(
        self,
        large: Float,
        [even, odd]: [Float; 2],
        small: Float,
        series: &[f64],
    ) -> Float {
        let step = reduction_rest(self.k.format());
        let r = self.k.mul_add(step, self.exact);
        let square = r * r;
        let [of_cosh, of_sinh] = [0, 1].map(|first| {
            square.polynomial(&Vec::from_iter(series[first..].iter().step_by(2).copied()))
        });
        let beyond_linear = (r * square).mul_add(of_sinh, self.k * step);
        let with_rest =
            |addend| (even * square).mul_add(of_cosh, odd.mul_add(beyond_linear, addend));
        if r.format() == Format::F32 {
            // A sweep shows that these larger roundings keep the bound.
            return large + odd.mul_add(self.exact, with_rest(small));
        }
        let Pair { high, low } = Pair::ordered_mul_add(odd, self.exact, large);
        high + (with_rest(low) + small)
    }
}

/// (e^x ± e^-x)/2 for x ≥ 0: by `moderate` while both halves are normal, and then e^x/2.
fn half_sum(x: Float, moderate: impl FnOnce(Halves) -> Float) -> Float {
    let (k, exact) = reduce(x);
    let half = x.literal(0.5);
    let (rising, falling) = (k.scale(half), k.unscale(half));
    let large =
        || extreme(Exponential { fraction: plain_exp(x).0, exponent: k.int() - 1 }, x, LN_2[0]);
    let halves = Halves { rising, falling, k: k.float, exact };
    unless_rare(is_within(x, x.pick(86.0, 707.0)), || moderate(halves), large)
}

/// With x = k·ln 2/2 + r and t = tanh r, it is (A + B·t)/(B + A·t), where A and B are 2^k ∓ 1.
pub(super) fn tanh(x: Float) -> Float {
    let (format, a) = (x.format(), x.abs());
    let (k, step) = (steps(a), Pair::constant(format, LN_2).scaled(-0.5));
    let r = k.float.mul_add(step.high, a);
    let square = r * r;
    let (cube, tail) = (r * square, square.polynomial(x.pick_list(&TANH_F32, &TANH_F64)));
    let t = x.pick(cube.mul_add(tail, r), r + cube.mul_add(tail, k.float * step.low));

    let power = k.scale(x.literal(1.0));
    let (less, more) = (power - 1.0, power + 1.0);
    let inverse = seeded_reciprocal(less.mul_add(t, more));
    let q = more.mul_add(t, less) * inverse;
    let residual = t.mul_add((-q).mul_add(less, more), (-q).mul_add(more, less));
    let rounds_to_one = a.gt(x.pick(9.0078125, 19.0625));
    rounds_to_one.select(x.literal(1.0), residual.mul_add(inverse, q)).with_sign_of(x)
}

/// The k of [`tanh`]. It is 0 until the result passes 1/4, so that r is in [-0.092, 0.256], and
/// stops where 2^k + 1 is last exact: the larger r beyond hardly moves the result.
fn steps(a: Float) -> Whole {
    let (format, last) = (a.format(), f64::from(a.format().fraction_bits()));
    let [slope, delay] = [2.0 * LOG2_E, -0.238].map(|c| Float::nearest(format, c / last));
    let share = a.mul_add(slope, delay);
    let share = match format {
        Format::F32 => share.unary(Op::Saturate),
        _ => {
            let one = upper_word(a.literal(1.0)).signed();
            with_upper_word(share, upper_word(share).signed().min(one).unsigned())
        }
    };
    Whole::nearest(share, last)
}
