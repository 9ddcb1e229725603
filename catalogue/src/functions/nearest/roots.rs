//! The algebraic functions. Their accurate paths take the residual at the nearest float or midpoint.

use imf_ir::Format::F64;
use imf_ir::build::{Float, Handle};
use imf_ir::{Grade, Op, Seed};

use super::nan;
use crate::fitted::nearest::{CBRT_DOUBT, RSQRT_DOUBT};
use crate::kernels::Pair;
use crate::kernels::cr::estimate::square_roots;
use crate::kernels::nearest::pairs::{inverse, root};
use crate::kernels::nearest::range::{is_between, is_sized, power_of_two, shifted, split, two_to};
use crate::kernels::nearest::{Accurate, Estimate, Paths, Wide};
use crate::kernels::rough::{from_upper_word, short_reciprocal_cube_root, upper_word};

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
    Pair::new(y, (y * e * e.polynomial(&[1.0 / 2.0, 3.0 / 8.0, 5.0 / 16.0])).unary(Op::Fence))
}

pub(super) fn cbrt(x: Float) -> Paths {
    let a = x.abs();
    let accurate = move || {
        let (m, n) = split(a);
        // 21846/2^16 is a third.
        let third = (((n + 1200) * 21846) >> 16) - 400;
        let a = shifted(m, n - third * 3);
        let distance = |y: Wide| (-(y * y * y) + a).sum() * inverse(y.high() * y.high() * 3.0);
        Accurate::beside_grid(cube_root(a), third, distance)
    };
    let (estimate, special) =
        (Estimate::relative(cube_root(a), CBRT_DOUBT), move || (!x.is_finite_nonzero(), a + a));
    Paths::new(is_sized(x, two_to(-900), two_to(900)), estimate, special, accurate).odd_in(x)
}

/// a·y²·(1 - e)^(-2/3), with e = 1 - a·y³ below 2^-15 for a y of 17 bits.
fn cube_root(a: Float) -> Pair {
    let y = short_reciprocal_cube_root(a);
    let e = (-a).mul_add(y.exact_mul(y).exact_mul(y), 1.0);
    let Pair { high, low } = Pair::product(a, y.exact_mul(y));
    let series = e * e.polynomial(&[2.0 / 3.0, 5.0 / 9.0, 40.0 / 81.0, 110.0 / 243.0]);
    Pair::new(high, high.mul_add(series, low))
}

/// The sum of squares is within 2^-104 and its root within 2^-100.
pub(super) fn hypot(x: Float, y: Float) -> Paths {
    let (a, b) = (x.abs(), y.abs());
    let special = move || {
        let is_infinite = a.eq(f64::INFINITY) | b.eq(f64::INFINITY);
        let value = is_infinite.select(a.literal(f64::INFINITY), a + b);
        (!(x.is_finite_nonzero() & y.is_finite_nonzero()), value)
    };
    let sum = squares(x, y);
    let holds = is_between(sum.high, two_to(-800), two_to(1000));
    Paths::new(holds, Estimate::relative(root(sum), two_to(-96)), special, move || {
        accurate_hypot(a, b)
    })
}

pub(super) fn hypotf(x: Float, y: Float) -> Paths {
    let sum = x.mul_add(x, y * y);
    let holds = is_between(sum, two_to(-300), two_to(300));
    hypot(x, y).estimated(holds, Estimate::for_f32(square_roots(sum).0))
}

fn squares(x: Float, y: Float) -> Pair {
    Pair::product(x, x) + Pair::product(y, y)
}

/// With a in [1, 2), a² - m² is a multiple of 2^-106 and so exact. If b² nearly cancels it, their
/// sum is exact too. A b below 2^-60 counts as one of that size does.
fn accurate_hypot(a: Float, b: Float) -> Accurate {
    let ((a, n), (b, lower)) = (split(a.max(b)), split(a.min(b)));
    let b = b.exact_mul(power_of_two((lower - n).max(-60)));
    let residual = |m: Wide| Wide::from(a) * a - m * m + Wide::from(b) * b;
    let distance = |m: Wide| residual(m).sum() * inverse(m.high() + m.high());
    Accurate::beside_grid(root(squares(a, b)), n, distance)
}
