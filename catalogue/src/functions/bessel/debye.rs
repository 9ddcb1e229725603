//! Debye's expansions of J and Y for a large order n (DLMF 10.19.3 to 10.19.7).
//!
//! With R = √|x² - n²| and w = R/n, both functions are √(2/πR)·(a·even + b·odd), where the two
//! series hold the even and the odd terms of Σ uₖ(1/w)/nᵏ.
//!
//! | | ξ | (a, b) of J | (a, b) of Y |
//! |---|---|---|---|
//! | x < n | n·(atanh w - w) | (1, 1)·e^-ξ/2 | (-1, 1)·e^ξ |
//! | x > n | n·(w - atan w) - π/4 | (cos ξ, sin ξ) | (sin ξ, -cos ξ) |

use std::f64::consts::FRAC_2_PI;
use std::iter::successors;

use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Handle, Int, branch, repeat_while};
use imf_ir::{Op, Type};

use crate::fitted::gamma::INVERSE_PI;
use crate::kernels::exp::{Exponential, fine_exp, scale};
use crate::kernels::pieces::horner;
use crate::kernels::reduce::Reduced;
use crate::kernels::{ByFormat, Pair};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    J,
    Y,
}

pub(super) struct Debye {
    kind: Kind,
    x: Float,
    root: Float,
    /// 1/w.
    p: Float,
    /// 1 where x < n, and -1 beyond.
    side: Float,
    /// a and b, less the factor 2^`exponent`.
    weights: (Float, Float),
    exponent: Int,
}

impl Debye {
    /// For an x at least 6·∛x or 11·∛x from the order, so that ξ is above 13 or 34.
    pub fn new(kind: Kind, order: Int, x: Float) -> Self {
        let n = exactly(order, x);
        // Below this, J underflows and Y overflows.
        let least = n.high.exact_mul(1.0 / 1024.0);
        let x = x.lt(least).select(least, x);
        let gap = settled(n - x);
        let (side, is_far) = (x.literal(1.0).with_sign_of(gap.high), x.gt(n.high * 1.625));
        // Far out, R is taken relative to x.
        let base = Pair::select(is_far, x.into(), n);
        let ratio = (Pair::select(is_far, n, x.into()) / base).normalized();
        let root = square_root(gap.scaled(side) / base * (ratio + x.literal(1.0)));
        // There ξ = x - n·π/2 - π/4 + n·(2·atan v - v), with v = n/(x + R), loses less.
        let v = (ratio / (root + x.literal(1.0))).normalized();
        let excess = excess(Pair::select(is_far, v, root), side, n.high);
        let xi = (n * Pair::select(is_far, v - excess.scaled(2.0), excess)).normalized();

        let waving = || (waves(kind, xi, is_far, order, x), Int::new(Type::S32, 0));
        let (weights, exponent) = branch(gap.high.lt(0.0), waving, || exponentials(kind, xi));
        let root = root.rounded_product(base);
        Self { kind, x, root, p: n.high / root, side, weights, exponent }
    }

    pub fn value(&self) -> Float {
        self.sum(self.weights, |_| 1.0)
    }

    /// The derivative, of J where x < n and of Y beyond. Its polynomials vₖ follow from the uₖ.
    pub fn slope(&self) -> Float {
        let (a, b) = self.weights;
        let weights = if self.kind == Kind::J { (a, b) } else { (-b, a) };
        self.sum(weights, |power| (1.0 + 2.0 * power) / (1.0 - 2.0 * power)) * self.root / self.x
    }

    /// With a `factor` for each power of p.
    fn sum(&self, (a, b): (Float, Float), factor: impl Fn(f64) -> f64) -> Float {
        let (format, inverse) = (self.x.format(), self.x.literal(1.0) / self.root);
        let (q, ratio) = (self.p * self.p * self.side, inverse * inverse * self.side);
        // uₖ(p)/nᵏ is a polynomial in p² over Rᵏ. The first term left out is 2^-26 or 2^-53.
        let term = |(k, u): (usize, Vec<f64>)| {
            let c = |power: usize| Float::nearest(format, u[power] * factor(power as f64));
            (k..=3 * k).rev().filter(|m| (m - k) % 2 == 0).map(c).reduce(|s, c| s.mul_add(q, c))
        };
        let all =
            successors(Some(vec![1.0]), |u| Some(next_polynomial(u))).take(format.pick(7, 13));
        let terms = Vec::from_iter(all.enumerate().filter_map(term));
        let [even, odd] = [0, 1]
            .map(|first| horner(ratio, &Vec::from_iter(terms[first..].iter().copied().step_by(2))));
        let amplitude = (Float::nearest(format, FRAC_2_PI) / self.root).sqrt();
        scale(amplitude * a.mul_add(even, b * inverse * odd), self.exponent).unary(Op::Fence)
    }
}

/// uₖ₊₁ = p²(1 - p²)/2·uₖ' + ∫(1 - 5p²)/8·uₖ, by its coefficients.
fn next_polynomial(u: &[f64]) -> Vec<f64> {
    let mut next = vec![0.0; u.len() + 3];
    for (power, c) in u.iter().enumerate() {
        let m = power as f64;
        next[power + 1] += c * (m / 2.0 + 1.0 / (8.0 * (m + 1.0)));
        next[power + 3] -= c * (m / 2.0 + 5.0 / (8.0 * (m + 3.0)));
    }
    next
}

/// The weights where x < n, and their exponent.
fn exponentials(kind: Kind, xi: Pair) -> ((Float, Float), Int) {
    // From here on the result is out of range.
    let limit = xi.high.literal(xi.pick(300.0, 1600.0));
    let xi = Pair::select(xi.high.gt(limit), limit.into(), xi);
    let Exponential { fraction, exponent } = fine_exp(if kind == Kind::J { -xi } else { xi });
    let power = fraction.round();
    if kind == Kind::J { ((power, power), exponent - 1) } else { ((-power, power), exponent) }
}

/// The weights where x > n, from the multiple of n in ξ.
fn waves(kind: Kind, multiple: Pair, is_far: Bool, order: Int, x: Float) -> (Float, Float) {
    let inverse_pi = Pair::constant(x.format(), INVERSE_PI);
    let within_turn = |t: Float| (t * 0.5).unary(Op::RoundToIntegral(Nearest)).mul_add(-2.0, t);
    // All in half turns.
    let Reduced { quadrant, rest } = Reduced::of_magnitude_less_quarter_pi(x);
    let whole = ((quadrant - order) & 3).to_float(x.format(), Nearest).exact_mul(0.5);
    let others = Pair::select(is_far, rest * inverse_pi + whole, x.literal(-0.25).into());
    let Pair { high, low } = multiple * inverse_pi;
    let Pair { high, low } = others + within_turn(high) + within_turn(low);
    let angle = Reduced::of_half_turns(within_turn(high) + low);
    let (cos, sin) = (angle.cos().round(), angle.sin().round());
    if kind == Kind::J { (cos, sin) } else { (sin, -cos) }
}

/// atanh w - w, or with the side -1, w - atan w, precise enough to be multiplied by n. Nothing
/// cancels: if v is the tangent of half the angle, the excess at w is w·v² plus twice that at v.
fn excess(w: Pair, side: Float, n: Float) -> Pair {
    let one = side.literal(1.0);
    let halve = |(w, sum, weight): (Pair, Pair, Float)| {
        let v = (w / (square_root((w * w).scaled(-side) + one) + one)).normalized();
        (v, (sum + (w * v * v).scaled(weight)).normalized(), weight.exact_mul(2.0))
    };
    // After 22 halvings at most, one word and a short series are enough for what is left.
    let cube = |w: Float, weight: Float| weight * w * w * w;
    let is_large = |(w, _, weight): (Pair, Pair, Float)| {
        w.high.gt(0.03125) | (n * cube(w.high, weight)).gt(0.0625)
    };
    let (Pair { high: w, .. }, sum, weight) =
        repeat_while((w, side.literal(0.0).into(), one), is_large, halve);
    let series = [3.0, 5.0, 7.0, 9.0, 11.0].map(|it| Float::nearest(w.format(), 1.0 / it));
    Pair::sum(sum.high, cube(w, weight).mul_add(horner(w * w * side, &series), sum.low))
}

/// To the full precision of a pair.
fn square_root(x: Pair) -> Pair {
    let Pair { high, low } = settled(x);
    let root = high.sqrt();
    Pair::new(root, ((-root).mul_add(root, high) + low) / root.exact_mul(2.0))
}

/// Normalized, also after cancellation.
fn settled(x: Pair) -> Pair {
    Pair::sum(x.high, x.low)
}

/// A `U32`, in the format of `model`.
pub(super) fn exactly(n: Int, model: Float) -> Pair {
    let [high, low] = [n & !0xff, n & 0xff].map(|part| part.to_float(model.format(), Nearest));
    Pair::ordered_sum(high, low)
}
