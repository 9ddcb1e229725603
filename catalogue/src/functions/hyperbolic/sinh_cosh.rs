//! sinh x and cosh x, as (e^x ∓ e^-x)/2 from one reduction of x.

use imf_ir::Format::{self, F32, F64};
use imf_ir::build::{Float, unless_rare};

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::magnitudes;
use crate::fitted::exp::{EXP_F32, EXP_F64, FINE_EXP_F32, FINE_EXP_F64, LN_2, LOG2_E};
use crate::kernels::cr::accurate::{self, number};
use crate::kernels::cr::decide::{everywhere, magnitude_up_to, within};
use crate::kernels::cr::estimate;
use crate::kernels::exp::{Exponential, plain_exp, reduce, reduction_rest};
use crate::kernels::exp_range::extreme;
use crate::kernels::rough::is_within;
use crate::kernels::{ByFormat, Pair};

/// (rising - falling)·cosh r + (rising + falling)·sinh r.
fn sinh(x: Float) -> Float {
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

/// (rising + falling)·cosh r + (rising - falling)·sinh r.
fn cosh(x: Float) -> Float {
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
        // The even terms of the series make (cosh r - 1)/r², and the odd ones (sinh r - r)/r³.
        let [of_cosh, of_sinh] = [0, 1].map(|first| {
            square.polynomial(&Vec::from_iter(series[first..].iter().step_by(2).copied()))
        });
        // sinh r less the high word of r.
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
    // x = k·ln 2 + r, and the halves are 2^±k/2.
    let (k, exact) = reduce(x);
    let half = x.literal(0.5);
    let (rising, falling) = (k.scale(half), k.unscale(half));
    let large =
        || extreme(Exponential { fraction: plain_exp(x).0, exponent: k.int() - 1 }, x, LN_2[0]);
    let halves = Halves { rising, falling, k: k.float, exact };
    // Up to here k is at most 124 or 1020, so that 2^-k/2 is normal.
    unless_rare(is_within(x, x.pick(86.0, 707.0)), || moderate(halves), large)
}

/// With g = e^x - 1, it is (g + g/(g + 1))/2.
fn cr_sinh(x: Float) -> Float {
    // The result overflows from 89.42 on.
    let a = magnitude_up_to(x, 90.0);
    let growth = estimate::exp2_less_one(a, LOG2_E[0]);
    let estimate = growth * estimate::reciprocal(growth + 1.0).mul_add(0.5, 0.5);
    let accurate = || {
        let growth = accurate::exp_less_one(a);
        (growth + growth / (growth + number(1.0))).scaled(0.5)
    };
    everywhere(estimate, accurate).with_sign_of(x)
}

fn cr_cosh(x: Float) -> Float {
    let wide = x.widen(F64);
    let power = estimate::exp2(wide, LOG2_E[0]);
    let estimate = (power + estimate::reciprocal(power)) * 0.5;
    let accurate = || {
        let power = accurate::exp(wide);
        (power + power.reciprocal()).scaled(0.5)
    };
    // The result overflows from 89.42 on.
    within(x.abs().lt(90.0), estimate, accurate, || x.abs() + f64::INFINITY)
}

pub(super) fn define(library: &mut Library) {
    library
        .math("sinh", "sinh(x)", sinh)
        .accuracy(Ulp(1))
        .ordinary(-10.0..10.0)
        .mix("wide", [magnitudes(1e-6..80.0).signed().with(0.1, 0.0)])
        .worst(F32, 0.929, &[0x40a6df7e])
        .worst(F64, 0.835, &[0x3fd62e432b9d6f04])
        .fitted_by(&["exp.sollya", "cr.sollya"])
        .correctly_rounded(cr_sinh);
    library
        .math("cosh", "cosh(x)", cosh)
        .accuracy(Ulp(1))
        .ordinary(-10.0..10.0)
        .mix("wide", [magnitudes(1e-6..80.0).signed().with(0.1, 0.0)])
        .worst(F32, 0.959, &[0x40d36f1b])
        .worst(F64, 0.863, &[0x40325e4fd3bca064])
        .fitted_by(&["exp.sollya", "cr.sollya"])
        .correctly_rounded(cr_cosh);
}
