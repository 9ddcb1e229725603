//! asin, acos and atan, as the angles of points.

use std::f64::consts::{FRAC_PI_2, PI};

use imf_ir::build::{Bool, Float};

use super::{TINY, ends, nan};
use crate::kernels::Pair;
use crate::kernels::nearest::pairs::root;
use crate::kernels::nearest::range::{is_sized, magnitude, two_to};
use crate::kernels::nearest::{Paths, Wide, angle};
use crate::kernels::rough::is_within;

pub(super) fn asin(x: Float) -> Paths {
    let a = x.abs();
    let estimate = angle::estimate(a.into(), other_side(a), Bool::new(false));
    let accurate =
        move || angle::accurate(magnitude(x).into(), wide_side(a), Bool::new(false)).into();
    let special = move || ends(x, TINY..1.0, a.eq(1.0).select(a.literal(FRAC_PI_2), nan()));
    Paths::new(is_sized(x, TINY, 1.0), estimate, special, accurate).odd_in(x)
}

pub(super) fn acos(x: Float) -> Paths {
    let (a, is_left) = (x.abs(), x.is_sign_negative());
    let estimate = angle::estimate(other_side(a), a.into(), is_left);
    let accurate = move || angle::accurate(wide_side(a), magnitude(x).into(), is_left).into();
    let special = move || (!a.lt(1.0), a.eq(1.0).select(is_left.select(a.literal(PI), 0.0), nan()));
    Paths::new(is_within(x, 1.0), estimate, special, accurate)
}

/// From 2^54 on it rounds as π/2 does. With a run of 1 the residual of a tiny slope is exact.
pub(super) fn atan(x: Float) -> Paths {
    let (a, one) = (x.abs(), x.literal(1.0));
    let estimate = angle::estimate(a.into(), one.into(), Bool::new(false));
    let accurate =
        move || angle::accurate::<3>(magnitude(x).into(), one.into(), Bool::new(false)).into();
    let special = move || ends(x, TINY..two_to(54), a.literal(FRAC_PI_2));
    Paths::new(is_within(x, two_to(500)), estimate, special, accurate).odd_in(x)
}

/// √(1 - a²). Both 1 - `near` and its difference from `high` are exact.
fn other_side(a: Float) -> Pair {
    let high = (-a).mul_add(a, 1.0);
    let near = -high + 1.0;
    root(Pair::new(high, (-a).mul_add(a, near) + ((-near + 1.0) - high)))
}

fn wide_side(a: Float) -> Wide {
    (Wide::from(-a) * a + 1.0).sqrt()
}
