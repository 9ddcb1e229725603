//! The scaled complementary error function, e^(x²)·erfc x.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, branch, unless_rare};

use super::accurate_erf::{accurate_scaled_complement, scaled_complement};
use super::mapped::{Curve, Point};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::fitted::erf::{ERFCX_F32, ERFCX_F64, ERFCX_SHAPE, INVERSE_ROOT_PI};
use crate::fitted::exp::LOG2_E;
use crate::kernels::cr::decide::{decide, rounded};
use crate::kernels::cr::{accurate, estimate};
use crate::kernels::exp::{Exponential, fine_exp, power_of_two};
use crate::kernels::pieces::at_most;
use crate::kernels::rough::{seeded_reciprocal, upper_word};
use crate::kernels::{ByFormat, Pair};

/// erfcx(a)/r.
const ERFCX: Curve = Curve(ERFCX_SHAPE, &ERFCX_F32, &ERFCX_F64);

/// Below 0 it is 2e^(x²) - erfcx(-x).
fn erfcx(x: Float) -> Float {
    let end = x.literal(2f64.powi(x.pick(9, 26)));
    let Point { short, excess, line, slope, rest } = ERFCX.at(x.abs(), [0.0; 2]);
    // The product with r = short + low.
    let low = short * excess;
    let rest = low.mul_add(slope, rest);
    let of_magnitude = short.mul_add(line, short.mul_add(rest, low * (line + rest)));
    let reflected = || {
        // There the result has just overflowed, and 2^k has not.
        let a = at_most(x, x.pick(9.390625, 26.6328125));
        let Exponential { fraction: Pair { high, low }, exponent } = fine_exp(Pair::product(a, a));
        let power = power_of_two(x.format(), exponent);
        // Beyond the curve's end, the value is no number to subtract.
        let smaller = x.gt(-end).select(of_magnitude * -0.5, 0.0);
        high.mul_add(power, low.mul_add(power, smaller)) * 2.0
    };
    // As an unsigned number, the upper word of a negative x is larger too.
    let rare = || branch(x.le(0.0), reflected, || asymptotic(x));
    unless_rare(upper_word(x).lt(upper_word(end)), || of_magnitude, rare)
}

/// (1 - 1/2x²)/(x·√π). The next term is below 2^-36 or 2^-104.
fn asymptotic(x: Float) -> Float {
    let Pair { high, low } = Pair::constant(x.format(), INVERSE_ROOT_PI);
    // 1/x = r·(1 + residual)/256, where r is normal for every x.
    let scaled = x.exact_mul(1.0 / 256.0);
    let r = seeded_reciprocal(scaled);
    let excess = (r * -2f64.powi(-17)).mul_add(r, (-scaled).mul_add(r, 1.0));
    let value = r.mul_add(high, r * excess.mul_add(high, low)) * (1.0 / 256.0);
    x.eq(f64::INFINITY).select(x.literal(0.0), value)
}

/// Below 0 it is 2e^(x²) - erfcx(-x).
fn cr_erfcx(x: Float) -> Float {
    let a = x.abs().widen(F64);
    let (square, of_magnitude) = (a.exact_mul(a), scaled_complement(a, 1.0));
    let reflected =
        || (estimate::exp2_less_one(square, LOG2_E[0]) + 1.0).mul_add(2.0, -of_magnitude);
    let estimate = branch(x.lt(0.0), reflected, || of_magnitude);
    let accurate = || {
        let of_magnitude = accurate_scaled_complement(a.into());
        let reflected = || accurate::exp(square).scaled(2.0) - of_magnitude;
        rounded(branch(x.lt(0.0), reflected, || of_magnitude))
    };
    let limit = || x.gt(0.0).select(x.literal(0.0), x.abs() + f64::INFINITY);
    // The result overflows below -9.39. It is about 1/(x·√π) far out, and so normal up to 2^125.
    let is_below = |end: f64| x.gt(-9.5) & x.lt(end);
    decide(estimate, is_below(2f64.powi(125)), || branch(is_below(f64::INFINITY), accurate, limit))
}

pub(super) fn define(library: &mut Library) {
    library
        .math("erfcx", "e^(x²)·erfc(x)", erfcx)
        .accuracy(Ulp(2))
        .ordinary(0.0..20.0)
        .mix("both signs", [uniform(-5.0..5.0)])
        .mix("wide magnitudes", [magnitudes(1e-3..1e6)])
        .worst(F32, 1.656, &[0x42971e18])
        .worst(F64, 1.300, &[0x4072f56bf9e0bd4d])
        .fitted_by(&["erf.sollya", "exp.sollya", "cr_erf.sollya", "cr.sollya"])
        .correctly_rounded(cr_erfcx);
}
