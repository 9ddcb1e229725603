//! The angle of the point (x, y).

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use imf_ir::build::{Bool, Float};

use super::nan;
use crate::fitted::cr::ATAN;
use crate::kernels::cr::estimate::quotient;
use crate::kernels::nearest::angle::{self, quarters};
use crate::kernels::nearest::range::{is_sized, power_of_two, split, two_to};
use crate::kernels::nearest::{Accurate, Estimate, Paths};

/// About tan(π/8), the reach of [`ATAN`].
const STEEPEST: f64 = 0.4142;

/// Some quotients are within 2^-155 of the tangent of a midpoint, so it takes four words.
pub(super) fn atan2(y: Float, x: Float) -> Paths {
    let estimate = angle::estimate(y.abs().into(), x.abs().into(), x.is_sign_negative());
    let [of_y, of_x] = [y, x].map(|it| is_sized(it, two_to(-380), two_to(380)));
    Paths::new(of_y & of_x, estimate, move || on_axes(y, x), move || accurate::<4>(y, x)).odd_in(y)
}

/// The folded point is turned by π/4 if that leaves a smaller slope.
pub(super) fn atan2f(y: Float, x: Float) -> Paths {
    let (rise, run) = (y.abs(), x.abs());
    let is_steep = rise.gt(run);
    let (large, small) = (is_steep.select(rise, run), is_steep.select(run, rise));
    let turn = small.gt(large * STEEPEST).select(x.literal(1.0), 0.0);
    let t = quotient((-turn).mul_add(large, small), turn.mul_add(small, large));
    let base = quarters(is_steep, x.is_sign_negative()).mul_add(FRAC_PI_2, turn * FRAC_PI_4);
    let estimate = Estimate::for_f32(t.mul_add((t * t).polynomial(&ATAN), base).abs());
    let holds = is_sized(large, two_to(-150), f64::INFINITY);
    Paths::new(holds, estimate, move || on_axes(y, x), move || accurate::<3>(y, x)).odd_in(y)
}

/// A slope t below 2^-60 has the angle t·(1 - t²/3), and is no midpoint or 2^-107 from one. So the
/// same significand at 2^-60 rounds alike.
fn accurate<const N: usize>(y: Float, x: Float) -> Accurate {
    let ((rise, m), (run, n)) = (split(y.abs()), split(x.abs()));
    let is_left = x.is_sign_negative();
    let kept = (m - n).min(200).max(is_left.select(m.literal(-200), -60));
    let rise = rise.exact_mul(power_of_two(kept));
    let exponent = is_left.select(m.literal(0), (m - n - kept).min(0).max(-1200));
    Accurate::new(angle::accurate::<N>(rise.into(), run.into(), is_left), exponent)
}

/// Whether a zero, an infinity or a NaN decides the angle, and that multiple of π/4.
fn on_axes(y: Float, x: Float) -> (Bool, Float) {
    let (rise, run) = (y.abs(), x.abs());
    let is_diagonal = rise.eq(run) & rise.gt(0.0);
    let eighths = quarters(rise.gt(run), x.is_sign_negative())
        .mul_add(2.0, is_diagonal.select(x.literal(1.0), 0.0));
    let angle = (x.is_nan() | y.is_nan()).select(nan(), eighths.abs() * FRAC_PI_4);
    (!(x.is_finite_nonzero() & y.is_finite_nonzero()), angle)
}
