//! The sine, cosine and tangent, of a = |x|.

use imf_ir::build::{Bool, Float};

use super::{TINY, nan};
use crate::kernels::nearest::range::{is_sized, lifted, magnitude, two_to};
use crate::kernels::nearest::steps::{LIMIT, Reduced};
use crate::kernels::nearest::turns::{Turned, within_turn};
use crate::kernels::nearest::{Accurate, Paths, sine};
use crate::kernels::rough::is_within;

pub(super) fn sin(x: Float) -> Paths {
    let accurate = move || Turned::of(magnitude(x)).sin().into();
    let [estimate, _] = Reduced::near(x.abs()).quick_sin_cos();
    Paths::new(is_within(x, LIMIT), estimate, move || ends(x), accurate)
        .or_else(move || (Bool::new(true), [any(x).sin_cos()[0]]))
        .odd_in(x)
}

pub(super) fn cos(x: Float) -> Paths {
    let accurate = move || Turned::of(magnitude(x)).cos().into();
    let [_, estimate] = Reduced::near(x.abs()).quick_sin_cos();
    Paths::new(is_within(x, LIMIT), estimate, move || undefined(x), accurate)
        .or_else(move || (Bool::new(true), [any(x).sin_cos()[1]]))
}

pub(super) fn sincos(x: Float) -> Paths {
    // A tiny x is lifted, so that its sine keeps every bit.
    let accurate = move || {
        let (a, n) = lifted(magnitude(x));
        let [sin, cos] = Turned::of(a).sin_cos();
        vec![Accurate::new(sin, n), cos.into()]
    };
    let estimates = Reduced::near(x.abs()).quick_sin_cos().into();
    Paths::several(is_within(x, LIMIT), estimates, move || undefined(x), accurate)
        .or_else(move || (Bool::new(true), any(x).sin_cos()))
        .odd_in(x)
}

pub(super) fn tan(x: Float) -> Paths {
    let accurate = move || {
        let [sin, cos] = Turned::of(magnitude(x)).sin_cos();
        (sin / cos).into()
    };
    Paths::new(is_sized(x, TINY, LIMIT), Reduced::near(x.abs()).tan(), move || ends(x), accurate)
        .or_else(move || (Bool::new(true), [any(x).tan()]))
        .odd_in(x)
}

pub(super) fn sinpi(x: Float) -> Paths {
    let a = x.abs();
    let accurate = move || {
        let (a, n) = lifted(magnitude(x));
        Accurate::new(Turned::of_half_turns(a).sin(), n)
    };
    // From 2^52 on, every float is whole.
    let special = move || (!(a.gt(0.0) & a.lt(two_to(52))), a * 0.0);
    let closer = move || Reduced::of_half_turns(within_turn(a)).sin_cos()[0];
    Paths::new(is_sized(x, two_to(-800), two_to(43)), sine::of_half_turns(a, 0), special, accurate)
        .or_else(move || (a.ge(two_to(-800)), [closer()]))
        .odd_in(x)
}

pub(super) fn cospi(x: Float) -> Paths {
    let a = x.abs();
    let accurate = move || Turned::of_half_turns(a).cos().into();
    // From 2^53 on, every float is even.
    let special = move || (!a.lt(two_to(53)), a.mul_add(0.0, 1.0));
    Paths::new(is_within(x, two_to(43)), sine::of_half_turns(a, 1), special, accurate)
        .or_else(move || (Bool::new(true), [Reduced::of_half_turns(within_turn(a)).sin_cos()[1]]))
}

fn any(x: Float) -> Reduced {
    Reduced::of_any(magnitude(x))
}

fn undefined(x: Float) -> (Bool, Float) {
    (!x.is_finite(), nan())
}

fn ends(x: Float) -> (Bool, Float) {
    super::ends(x, TINY..f64::INFINITY, nan())
}
