//! asinh x and acosh x, as log(x + √(x² ± 1)).

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, branch, unless_rare};

use super::small::odd;
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::fitted::exp::LN_2;
use crate::kernels::cr::decide::within;
use crate::kernels::cr::{accurate, estimate};
use crate::kernels::log::Reduced;
use crate::kernels::rough::{self, is_in_binades, seeded_reciprocal};
use crate::kernels::{ByFormat, Pair};

/// (s, a, b), which stand for log s + a·b. Each path gives one, so that all share the logarithm.
type Corrected = (Float, Float, Float);

/// The logarithm of a rough s = |x| + √(x² + 1), and a Newton step on sinh log s = |x|.
fn asinh(x: Float) -> Float {
    let a = x.abs();
    let moderate = || {
        let s = rough::plus_square_root(a, a.mul_add(a, 1.0));
        let g = s - 1.0;
        // 2·a·s - s² + 1, from differences that are exact for a small a.
        let difference = a.mul_add(2.0, -g);
        let residual = g.mul_add(difference, difference - g);
        // The step is (a - sinh log s)/cosh log s = residual/(s² + 1).
        (s, residual, seeded_reciprocal(s.mul_add(s, 1.0)))
    };
    let small = || {
        // a - a³/6 + 3a⁵/40 - 5a⁷/112.
        let series = [-1.0 / 6.0, 3.0 / 40.0, -5.0 / 112.0].map(|c| a.pick(f64::from(c as f32), c));
        just(a.mul_add(a * a * (a * a).polynomial(&series), a))
    };
    let extreme = || branch(a.lt(1.0), small, || of_twice(a));
    // The step must be small beside the logarithm, which is about a. Below 2^-10 or 2^-8 the series
    // serves, since it leaves out less than 2^-69.
    log(unless_rare(is_in_binades(a, x.pick(-10, -8), huge(x)), moderate, extreme)).with_sign_of(x)
}

/// The logarithm of a rough s = x + √(x² - 1), and a Newton step on cosh log s = x.
fn acosh(x: Float) -> Float {
    let excess = x - 1.0;
    let moderate = || {
        let s = rough::plus_square_root(x, x.mul_add(x, -1.0));
        let g = s - 1.0;
        // x·s - (s² + 1)/2, in terms of s - 1 and x - 1, which are small next to 1.
        let residual = g.mul_add(g.mul_add(-0.5, excess), excess);
        // The step is (x - cosh log s)/sinh log s, about residual/(x·s - 1).
        (s, residual, seeded_reciprocal(x.mul_add(s, -1.0)))
    };
    let small = || just(x.eq(1.0).select(x.literal(0.0), f64::NAN));
    let extreme = || branch(x.gt(1.0), || of_twice(x), small);
    // The binades start at the float next above 1.
    log(unless_rare(is_in_binades(excess, -x.format().fraction_bits(), huge(x)), moderate, extreme))
}

fn log((s, a, b): Corrected) -> Float {
    Reduced::new(s).log_plus_product(a, b)
}

/// log 1 + `value`.
fn just(value: Float) -> Corrected {
    (value.literal(1.0), value, value.literal(1.0))
}

/// log x + ln 2, for a huge x, ∞ or a NaN.
fn of_twice(x: Float) -> Corrected {
    (x, x.is_finite().select(Float::nearest(x.format(), LN_2[0]), x), x.literal(1.0))
}

/// From this binade on, x + √(x² ± 1) is 2x within 2^-42 or 2^-82.
fn huge(model: Float) -> i32 {
    model.pick(20, 40)
}

/// log(|x| + √(x² + 1)). The sum is off by 2^-50.9, which is 2^-38.9 of the least logarithm.
fn cr_asinh(x: Float) -> Float {
    let (estimate, accurate) = log_of_sum_with_root(x.abs().widen(F64), 1.0);
    odd(x, within(x.is_finite(), estimate, accurate, || x + x))
}

/// log(x + √(x² - 1)).
fn cr_acosh(x: Float) -> Float {
    let (estimate, accurate) = log_of_sum_with_root(x.widen(F64), -1.0);
    let outside = || x.eq(1.0).select(x.literal(0.0), x.gt(1.0).select(x, f64::NAN));
    within(x.gt(1.0) & x.lt(f64::INFINITY), estimate, accurate, outside)
}

fn log_of_sum_with_root(a: Float, addend: f64) -> (Float, impl FnOnce() -> Pair) {
    let (root, _) = estimate::square_roots(a.mul_add(a, addend));
    (estimate::log(a + root), move || accurate::log(Pair::sum(a.exact_mul(a), addend).sqrt() + a))
}

pub(super) fn define(library: &mut Library) {
    library
        .math("asinh", "asinh(x)", asinh)
        .accuracy(Ulp(1))
        .ordinary(-10.0..10.0)
        .mix("a tenth zeros", [uniform(-10.0..10.0).with(0.1, 0.0)])
        .mix("wide", [magnitudes(1e-8..1e8).signed()])
        .worst(F32, 0.875, &[0xbe7e929c])
        .worst(F64, 0.550, &[0x428aa6c765f4598c])
        .fitted_by(&["log.sollya", "rough.sollya", "cr.sollya"])
        .correctly_rounded(cr_asinh);
    library
        .math("acosh", "acosh(x)", acosh)
        .accuracy(Ulp(1))
        .ordinary(1.0..20.0)
        .mix("distances", [magnitudes(1.0..1e4).with(0.1, 1.0)])
        .worst(F32, 0.864, &[0x3f83dc0d])
        .worst(F64, 0.551, &[0x428a8e2b466c619b])
        .fitted_by(&["log.sollya", "rough.sollya", "cr.sollya"])
        .correctly_rounded(cr_acosh);
}
