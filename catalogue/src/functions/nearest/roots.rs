//! The algebraic functions. Their accurate paths take the residual at the nearest float or midpoint.

use imf_ir::Format::F64;
use imf_ir::build::{Bool, Float, Handle};
use imf_ir::{Grade, Op, Seed};

use super::nan;
use crate::fitted::nearest::{
    CBRT, CBRT_DOUBT, HYPOT_DOUBT, ROUGH_HYPOT_DOUBT, RSQRT, RSQRT_DOUBT,
};
use crate::kernels::Pair;
use crate::kernels::cr::estimate::square_roots;
use crate::kernels::nearest::pairs::{inverse, root};
use crate::kernels::nearest::range::{
    is_at_least, is_between, is_sized, magnitude, power_of_two, shifted, split, two_to,
};
use crate::kernels::nearest::{Accurate, Estimate, Paths, Wide};
use crate::kernels::rough::{from_upper_word, is_within, short_reciprocal_cube_root, upper_word};

pub(super) fn rsqrt(x: Float) -> Paths {
    let accurate = move || {
        let (m, n) = split(x);
        let half = (n >> 1) + 1;
        let x = shifted(m, n - half - half);
        let distance = |y: Wide| (-(y * y * x) + 1.0).sum() * y.high().exact_mul(0.5);
        Accurate::beside_grid(reciprocal_root(x), -half, distance)
    };
    // 0 and ∞ trade places.
    let special = move || {
        let traded = (x.bits() ^ F64.infinity()).as_float(F64);
        (!(x.gt(0.0) & x.is_finite()), x.ge(0.0).select(traded, nan()))
    };
    let estimate = Estimate::relative(reciprocal_root(x), RSQRT_DOUBT);
    Paths::new(is_between(x, two_to(-1000), two_to(1000)), estimate, special, accurate)
}

/// y·(1 - e)^(-1/2), with e = 1 - x·y² below 2^-16.6 for a seed y of 21 bits.
fn reciprocal_root(x: Float) -> Pair {
    let y = from_upper_word(upper_word(x.unary(Op::Seed(Seed::Rsqrt, Grade::HighWord))), F64);
    let e = (-x).mul_add(y.exact_mul(y), 1.0);
    Pair::new(y, (y * e * e.polynomial(&RSQRT)).unary(Op::Fence))
}

pub(super) fn cbrt(x: Float) -> Paths {
    let a = x.abs();
    let accurate = move || {
        let (m, n) = split(magnitude(x));
        // 21846/2^16 is a third.
        let third = (((n + 1200) * 21846) >> 16) - 400;
        let a = shifted(m, n - third * 3);
        let distance = |y: Wide| (-(y * y * y) + a).sum() * inverse(y.high() * y.high() * 3.0);
        Accurate::beside_grid(cube_root(a).0, third, distance)
    };
    let (root, e) = cube_root(a);
    // The seed's fit is no part of the bound, so e is tested.
    let holds = is_sized(x, two_to(-900), two_to(900)) & is_within(e, two_to(-15));
    let special = move || (!x.is_finite_nonzero(), a + a);
    Paths::new(holds, Estimate::relative(root, CBRT_DOUBT), special, accurate).odd_in(x)
}

/// a·y²·(1 - e)^(-2/3) and e = 1 - a·y³, which is below 2^-15 for a y of 17 bits.
fn cube_root(a: Float) -> (Pair, Float) {
    let y = short_reciprocal_cube_root(a);
    let e = (-a).mul_add(y.exact_mul(y).exact_mul(y), 1.0);
    let Pair { high, low } = Pair::product(a, y.exact_mul(y));
    (Pair::new(high, high.mul_add(e * e.polynomial(&CBRT), low)), e)
}

/// Both arguments are scaled so that the larger is in [1, 2).
pub(super) fn hypot(x: Float, y: Float) -> Paths {
    let is_wide = x.abs().ge(y.abs());
    let (large, small) = (is_wide.select(x, y), is_wide.select(y, x));
    let field = upper_word(large) & 0x7ff0_0000;
    let scale = from_upper_word(field.literal(0x7fe0_0000) - field, F64);
    let value = root(squares(large.exact_mul(scale), small * scale));
    let estimate =
        Estimate::relative(value, HYPOT_DOUBT).times_two_to((field.signed() >> 20) - 1023);
    let holds = is_between(from_upper_word(field, F64), f64::MIN_POSITIVE, two_to(1023));
    // A smaller argument that is a NaN gives one, which decides nothing.
    Paths::new(holds, estimate, move || on_axes(x, y), move || accurate_hypot(x, y))
}

pub(super) fn hypotf(x: Float, y: Float) -> Paths {
    let root = square_roots(x.mul_add(x, y * y)).0;
    let estimate = Estimate::relative(root.into(), ROUGH_HYPOT_DOUBT);
    // The origin, an infinity and a NaN give a NaN.
    let holds = is_at_least(root, two_to(-126));
    Paths::new(holds, estimate, move || on_axes(x, y), move || accurate_hypot(x, y))
        .or_else(move || (Bool::new(true), [estimate]))
}

/// Whether a zero, an infinity or a NaN decides the length, and that length.
fn on_axes(x: Float, y: Float) -> (Bool, Float) {
    let (a, b) = (x.abs(), y.abs());
    let is_infinite = a.eq(f64::INFINITY) | b.eq(f64::INFINITY);
    let value = is_infinite.select(a.literal(f64::INFINITY), a + b);
    (!(x.is_finite_nonzero() & y.is_finite_nonzero()), value)
}

/// The sum is at most twice the larger square, so that their difference is exact.
fn squares(large: Float, small: Float) -> Pair {
    let square = Pair::product(large, large);
    Pair::ordered_mul_add(small, small, square.high).plus_low(square.low)
}

/// With a in [1, 2), a² - m² is a multiple of 2^-106 and so exact. If b² nearly cancels it, their
/// sum is exact too. A b below 2^-60 counts as one of that size does.
fn accurate_hypot(x: Float, y: Float) -> Accurate {
    let (a, b) = (magnitude(x), magnitude(y));
    let ((a, n), (b, lower)) = (split(a.max(b)), split(a.min(b)));
    let b = b.exact_mul(power_of_two((lower - n).max(-60)));
    let residual = |m: Wide| Wide::from(a) * a - m * m + Wide::from(b) * b;
    let distance = |m: Wide| residual(m).sum() * inverse(m.high() + m.high());
    Accurate::beside_grid(root(squares(a, b)), n, distance)
}
