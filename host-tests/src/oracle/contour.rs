//! J and Y of a large order, by quadrature, in a time that does not depend on the order.
//!
//! J + i·Y = 1/πi·∫ e^f(t) dt with f(t) = x·sinh t - n·t, from -∞ to ∞ + πi (DLMF 10.9.18). The path
//! runs along rays from the saddles of f, on which the integrand soon dies out.

use std::f64::consts::PI;

use rug::Float;
use rug::float::Constant;

/// The integrand counts until its logarithm has fallen this far.
const DEPTH: i32 = -56;

/// The nodes to each unit of the double exponential rule, which reaches 3.5 on either side.
const DENSITY: i32 = 48;

/// The real and the imaginary part.
type Complex = [Float; 2];

/// J and Y within about 2^-64 of their values or, where they oscillate, of their modulus. The order
/// is above 128, and x positive and finite.
pub fn of_both_kinds(order: u32, x: &Float) -> [Float; 2] {
    let precision = 128 + x.get_exp().unwrap_or(0).max(0).unsigned_abs();
    let integrand = Integrand { order, x: Float::with_val(precision, x) };
    let (zero, ratio) = (integrand.number(0.0), order / integrand.x.clone());
    let [real, imaginary] = if *x >= order {
        let saddle = [zero, ratio.acos()];
        // The directions suit a simple saddle, and the double one at x = n too.
        let [leaving, coming] = [1.0 / 3.0, 13.0 / 12.0].map(|it| integrand.ray(&saddle, it, PI));
        [0, 1].map(|part| leaving[part].clone() - &coming[part])
    } else {
        // Along the real axis over the peak at -α and down to α, and from there upward.
        let alpha = ratio.acosh();
        let (peak, between) = ([-alpha.clone(), zero.clone()], 2.0 * alpha.to_f64());
        let [down, _] = integrand.ray(&peak, 0.0, between);
        let [up, _] = integrand.ray(&peak, 1.0, PI);
        let [real, imaginary] = integrand.ray(&[between - alpha, zero], 5.0 / 12.0, PI);
        [real + down - up, imaginary]
    };
    let pi = Float::with_val(precision, Constant::Pi);
    [imaginary / &pi, -real / pi]
}

struct Integrand {
    order: u32,
    x: Float,
}

impl Integrand {
    fn number(&self, value: f64) -> Float {
        Float::with_val(self.x.prec(), value)
    }

    fn f(&self, [real, imaginary]: Complex) -> Complex {
        let (sinh, cosh) = real.clone().sinh_cosh(self.number(0.0));
        let (sin, cos) = imaginary.clone().sin_cos(self.number(0.0));
        [sinh * cos * &self.x - real * self.order, cosh * sin * &self.x - imaginary * self.order]
    }

    /// The integral from `start` in a direction, given in half turns, until the integrand has died
    /// out or the ray has this length.
    fn ray(&self, start: &Complex, direction: f64, longest: f64) -> Complex {
        let angle = Float::with_val(self.x.prec(), Constant::Pi) * direction;
        // The real axis is kept exactly.
        let heading = match direction {
            1.0 => [self.number(-1.0), self.number(0.0)],
            _ => [angle.clone().cos(), angle.sin()],
        };
        let at = |s: &Float| self.f([0, 1].map(|i| heading[i].clone() * s + &start[i]));
        let [top, _] = self.f(start.clone());
        let mut length = self.x.to_f64().max(self.order.into()).sqrt().recip();
        while length < longest && at(&self.number(length))[0].clone() - &top > DEPTH {
            length *= 1.25;
        }
        let length = length.min(longest);
        let mut sum = [self.number(0.0), self.number(0.0)];
        for node in -7 * DENSITY / 2..=7 * DENSITY / 2 {
            // s = length/(1 + e^(-π·sinh v)), for v = node/DENSITY.
            let (sinh, cosh) = (self.number(node.into()) / DENSITY).sinh_cosh(self.number(0.0));
            let power = (sinh * -PI).exp();
            let s = length / (power.clone() + 1u32);
            let weight = s.clone().square() / length * power * cosh * PI / DENSITY;
            let [magnitude, phase] = at(&s);
            let (size, (sin, cos)) =
                ((magnitude - &top).exp() * weight, phase.sin_cos(self.number(0.0)));
            sum[0] += cos * &size;
            sum[1] += sin * size;
        }
        let ([a, b], [c, d]) = (sum, heading);
        let product = [a.clone() * &c - b.clone() * &d, a * d + b * c];
        product.map(|part| if part.is_zero() { part } else { part * top.clone().exp() })
    }
}
