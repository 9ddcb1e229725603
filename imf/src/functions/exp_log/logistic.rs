//! The logistic function 1/(1 + e^-x).

use imf_ir::Format::{F32, F64};
use imf_ir::Op;
use imf_ir::build::{Float, Handle, branch, unless_rare};

use crate::definition::Accuracy::Ulp;
use crate::definition::{Library, StandIn};
use crate::fitted::exp::{EXP_F32, LN_2, LOG2_E};
use crate::kernels::Pair;
use crate::kernels::cr::decide::{decide, rounded};
use crate::kernels::cr::{accurate, estimate};
use crate::kernels::exp::{Exponential, Series, fine_exp, power_of_two};
use crate::kernels::exp_range::extreme;
use crate::kernels::rough::is_within;

fn logistic(x: Float) -> Float {
    let moderate = || {
        // e^-x = 2^k·(1 + linear + rest).
        let Series { k, linear, rest } = Series::of_moderate(-x, &EXP_F32);
        let power = k.scale(x.literal(1.0));
        // The divisor is (2^k + 1) + 2^k·(linear + rest), in two words.
        let high = power.mul_add(linear + rest, power + 1.0);
        let low = power.mul_add(rest, power.mul_add(linear, power + 1.0 - high));
        Pair::new(high, low).rounded_reciprocal()
    };
    // With e^-x = m·2^k, it is 2^-k/(m + 2^-k).
    let far = || {
        let Exponential { fraction, exponent } = fine_exp(-x);
        // Stopping k at 100 keeps 2^-k normal, and it is far below the last bit of m by then.
        let divisor = fraction.plus_low(power_of_two(x.format(), -exponent.min(100)));
        let value = Exponential { fraction: divisor.rounded_reciprocal(), exponent: -exponent };
        // Above 0 it is 1 - m·2^k, which needs a normal 2^k. By 50, where k is -72, that is 1.
        let near_one = (-fraction.high).mul_add(power_of_two(x.format(), exponent), 1.0);
        x.gt(0.0).select(x.lt(50.0).select(near_one, 1.0), extreme(value, x, LN_2[0]))
    };
    // Up to here |k| is at most 23, so that 2^k + 1 is exact.
    unless_rare(is_within(x, 16.0), moderate, far)
}

fn cr_logistic(x: Float) -> Float {
    let wide = x.widen(F64);
    let estimate = estimate::reciprocal(estimate::exp2(wide, -LOG2_E[0]) + 1.0);
    let accurate = || rounded((accurate::exp(-wide) + wide.literal(1.0)).reciprocal());
    let limit = || x.is_nan().select(x + x, x.gt(0.0).select(x.literal(1.0), 0.0));
    // The result is normal down to -87, and rounds to 0 from -105 on.
    decide(estimate, x.abs().lt(87.0), || branch(x.abs().lt(105.0), accurate, limit))
}

/// There is no f64 form to measure it by.
const BY_EXP: StandIn = StandIn {
    stem: "exp",
    formula: |x, exp| {
        let power = exp(-x).unary(Op::Fence);
        power.literal(1.0) / (power + 1.0)
    },
};

pub(super) fn define(library: &mut Library) {
    library
        .math("fsigm", "1/(1 + e^-x)", logistic)
        .accuracy(Ulp(1))
        .ordinary(-10.0..10.0)
        .worst(F32, 0.795, &[0xc1799a90])
        .fitted_by(&["exp.sollya", "cr.sollya"])
        .correctly_rounded(cr_logistic)
        .within_f16(-9.0..9.0)
        .stand_in(BY_EXP);
}
