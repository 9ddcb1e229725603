//! The angle of the point (x, y).

use std::f64::consts::FRAC_PI_4;

use imf_ir::build::{Bool, Float, Int};

use super::nan;
use crate::fitted::nearest::ROUGH_ANGLE_DOUBT;
use crate::kernels::nearest::angle::{self, quarters};
use crate::kernels::nearest::range::{
    is_at_least, is_sized, magnitude, power_of_two, split, two_to,
};
use crate::kernels::nearest::{Accurate, Estimate, Paths, only_where};

/// Some quotients are within 2^-155 of the tangent of a midpoint, so it takes four words.
pub(super) fn atan2(y: Float, x: Float) -> Paths {
    let is_left = x.is_sign_negative();
    let estimate = angle::estimate(y.abs().into(), x.abs().into(), is_left);
    let [of_y, of_x] = [y, x].map(|it| is_sized(it, two_to(-380), two_to(380)));
    let of_any = move || {
        let (rise, run, exponent) = scaled(y, x);
        let estimate = angle::estimate(rise.into(), run.into(), is_left).times_two_to(exponent);
        (Bool::new(true), [estimate])
    };
    Paths::new(of_y & of_x, estimate, move || on_axes(y, x), move || accurate::<4>(y, x))
        .or_else(of_any)
        .odd_in(y)
}

pub(super) fn atan2f(y: Float, x: Float) -> Paths {
    let rough = || [angle::rough(y.abs(), x.abs(), x.is_sign_negative())];
    let [angle] = only_where(is_at_least(y, two_to(-149)), rough);
    let estimate = Estimate::relative(angle.into(), ROUGH_ANGLE_DOUBT);
    // An infinite x or a NaN gives a NaN.
    Paths::new(
        is_at_least(angle, two_to(-126)),
        estimate,
        move || on_axes(y, x),
        move || accurate::<3>(y, x),
    )
    .or_else(move || (Bool::new(true), [estimate]))
    .odd_in(y)
}

fn accurate<const N: usize>(y: Float, x: Float) -> Accurate {
    let (rise, run, exponent) = scaled(y, x);
    Accurate::new(angle::accurate::<N>(rise.into(), run.into(), x.is_sign_negative()), exponent)
}

/// A moderate rise and run, whose angle times 2^n rounds as that of the point does, and n.
///
/// A slope t below 2^-60 has the angle t·(1 - t²/3), and is a midpoint or 2^-107 from one. So the
/// same significand at 2^-60 rounds alike.
fn scaled(y: Float, x: Float) -> (Float, Float, Int) {
    let ((rise, m), (run, n)) = (split(magnitude(y)), split(magnitude(x)));
    let is_left = x.is_sign_negative();
    let kept = (m - n).min(200).max(is_left.select(m.literal(-200), -60));
    let exponent = is_left.select(m.literal(0), (m - n - kept).min(0).max(-1200));
    (rise.exact_mul(power_of_two(kept)), run, exponent)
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
