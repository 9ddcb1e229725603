//! Γ for the correctly rounded functions, as an exponent and a divisor.
//!
//! Stirling's series gives S = log Γ(|x| + 4). With p = (|x| + 1)(|x| + 2)(|x| + 3), Γ(x) is
//! e^S/(x·p) above 0, and by reflection e^-S/(sin(πx)/(π·p)) below. The absolute error of the
//! accurate logarithm is below 2^-72 near its zeros, which decides even the inputs nearest to them.

use imf_ir::Format::F64;
use imf_ir::Op;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Handle, branch};

use crate::fitted::cr::PI;
use crate::fitted::cr_gamma::{FINE_LOG, LONG_STIRLING, STIRLING, STIRLING_CONSTANT};
use crate::fitted::exp::LN_2;
use crate::kernels::Pair;
use crate::kernels::cr::accurate::{self, constant, folded, number, polynomial};
use crate::kernels::cr::estimate;
use crate::kernels::cr::sine::sine;

/// Whether x is finite and no pole.
pub(super) fn is_regular(x: Float) -> Bool {
    x.is_finite() & (x.gt(0.0) | x.unary(Op::RoundToIntegral(Nearest)).ne(x))
}

/// The exponent, within 2^-42.5 + |x|·2^-47, and the divisor, as good as the sine. `a` stands for
/// |x| outside the sine.
pub(super) fn estimated_parts(x: Float, a: Float) -> (Float, Float) {
    let (z, product) = (a + 4.0, (a + 2.0) * a.mul_add(a + 4.0, 3.0));
    // S = (z - 1/2)(log z - 1) + log √2π - 1/2 + P(1/z²)/z.
    let inverse = estimate::reciprocal(z);
    let rest = inverse.mul_add((inverse * inverse).polynomial(&STIRLING), STIRLING_CONSTANT[0]);
    let log = (a + 3.5).mul_add(fine_log(z) - 1.0, rest);
    let reflected = || {
        let sine = sine(x.widen(F64), [1.0, 0.0], 0.0);
        (-log, estimate::quotient(sine, product * PI[0]))
    };
    branch(x.gt(0.0), || (log, a * product), reflected)
}

pub(super) fn accurate_parts(x: Float, a: Float) -> (Pair, Pair) {
    let plus = |offset: f64| Pair::sum(a, offset);
    let (inverse, product) = (plus(4.0).reciprocal(), plus(1.0) * plus(2.0) * plus(3.0));
    let rest = inverse * polynomial(inverse * inverse, "stirling", &LONG_STIRLING);
    let log =
        plus(3.5) * (accurate::log(plus(4.0)) - number(1.0)) + rest + constant(STIRLING_CONSTANT);
    let reflected = || {
        let sine = accurate::sin_pi(folded(x.widen(F64).into(), 0.0));
        (-log, sine / (product * constant(PI)))
    };
    branch(x.gt(0.0), || (log, product * a), reflected)
}

/// log x within 2^-47, absolute, and the last rounding. Stirling's series multiplies that error.
pub(super) fn fine_log(x: Float) -> Float {
    let (k, near) = estimate::brought_near(x, x.literal(1.0));
    let u = estimate::quotient(x - near, x + near);
    u.mul_add((u * u).polynomial(&FINE_LOG), k * LN_2[0])
}
