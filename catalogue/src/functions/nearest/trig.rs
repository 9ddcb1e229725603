//! The sine, cosine and tangent, of a = |x|.

use imf_ir::build::{Bool, Float};

use super::nan;
use crate::fitted::nearest::SINE_DOUBT;
use crate::kernels::cr::estimate::reciprocal;
use crate::kernels::nearest::pairs::quotient;
use crate::kernels::nearest::range::{is_sized, lifted, two_to};
use crate::kernels::nearest::sine::{LIMIT, Reduced, Turned};
use crate::kernels::nearest::{Accurate, Estimate, Paths};
use crate::kernels::rough::is_within;

pub(super) fn sin(x: Float) -> Paths {
    let (a, accurate) = (x.abs(), move || Turned::of(x.abs()).sin().into());
    Paths::new(is_within(x, LIMIT), Reduced::of(a).sin(), move || ends(a), accurate).odd_in(x)
}

pub(super) fn cos(x: Float) -> Paths {
    let accurate = move || Turned::of(x.abs()).cos().into();
    Paths::new(is_within(x, LIMIT), Reduced::of(x.abs()).cos(), move || undefined(x), accurate)
}

pub(super) fn sincos(x: Float) -> Paths {
    let angle = Reduced::of(x.abs());
    // A tiny x is lifted, so that its sine keeps every bit.
    let accurate = move || {
        let (a, n) = lifted(x.abs());
        let angle = Turned::of(a);
        vec![Accurate::new(angle.sin(), n), angle.cos().into()]
    };
    let estimates = vec![angle.sin(), angle.cos()];
    Paths::several(is_within(x, LIMIT), estimates, move || undefined(x), accurate).odd_in(x)
}

/// The error of s/c is that of s, and |s/c| times that of c, over |c|.
pub(super) fn tan(x: Float) -> Paths {
    let (a, angle) = (x.abs(), Reduced::of(x.abs()));
    let (sin, cos) = (angle.sin(), angle.cos());
    let divisor = cos.value.normalized();
    let value = quotient(sin.value.normalized(), divisor);
    let size = value.high.abs().mul_add(cos.size, sin.size) * reciprocal(divisor.high);
    let accurate = move || {
        let angle = Turned::of(a);
        (angle.sin() / angle.cos()).into()
    };
    let estimate = Estimate::new(value, size, SINE_DOUBT);
    Paths::new(is_within(x, LIMIT), estimate, move || ends(a), accurate).odd_in(x)
}

pub(super) fn sinpi(x: Float) -> Paths {
    let a = x.abs();
    let accurate = move || {
        let (a, n) = lifted(a);
        Accurate::new(Turned::of_half_turns(a).sin(), n)
    };
    // From 2^52 on, every float is whole.
    let special = move || (!(a.gt(0.0) & a.lt(two_to(52))), a * 0.0);
    let estimate = Reduced::of_half_turns(a).sin();
    Paths::new(is_sized(x, two_to(-800), two_to(43)), estimate, special, accurate).odd_in(x)
}

pub(super) fn cospi(x: Float) -> Paths {
    let a = x.abs();
    let accurate = move || Turned::of_half_turns(a).cos().into();
    // From 2^53 on, every float is even.
    let special = move || (!a.lt(two_to(53)), a.mul_add(0.0, 1.0));
    Paths::new(is_within(x, two_to(43)), Reduced::of_half_turns(a).cos(), special, accurate)
}

fn undefined(x: Float) -> (Bool, Float) {
    (!x.is_finite(), nan())
}

fn ends(a: Float) -> (Bool, Float) {
    super::ends(a, f64::INFINITY, nan())
}
