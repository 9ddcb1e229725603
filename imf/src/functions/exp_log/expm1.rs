//! e^x - 1 = (2^k - 1) + 2^k·(e^r - 1), for x = k·ln 2 + r.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, unless_rare};

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::fitted::exp::{FINE_EXP_F32, FINE_EXP_F64, LN_2, LOG2_E};
use crate::kernels::cr::decide::within;
use crate::kernels::cr::{accurate, estimate};
use crate::kernels::exp::{Exponential, Series, fine_exp, power_of_two};
use crate::kernels::exp_range::extreme;
use crate::kernels::rough::is_within;
use crate::kernels::{ByFormat, Pair};

fn expm1(x: Float) -> Float {
    let moderate = || {
        // e^r = 1 + linear + rest.
        let series = x.pick_list(&FINE_EXP_F32, &FINE_EXP_F64);
        let Series { k, linear, rest } = Series::of_moderate(x, series);
        // 2^k - 1 is exact, and the linear term joins it without a rounding.
        let power = k.scale(x.literal(1.0));
        let Pair { high, low } = Pair::ordered_mul_add(linear, power, power - 1.0);
        (high + rest.mul_add(power, low)).with_sign_of(x)
    };
    let far = || {
        // e^x = (high + low)·2^k.
        let (format, Exponential { fraction, exponent }) = (x.format(), fine_exp(x));
        let Pair { high, low } = fraction;
        // Above 0 it is (high + low - 2^-k)·2^k. Stopping k at 100 keeps 2^-k normal, and it is far
        // below the last bit by then.
        let one = power_of_two(format, -exponent.min(100));
        let large = Exponential { fraction: high + (low - one), exponent };
        // Below 0 it is high·2^k - 1, which needs a normal 2^k. By -50, where k is -72, the result
        // rounds to -1 in either format.
        let near_minus_one = high.mul_add(power_of_two(format, exponent), -1.0);
        x.lt(0.0).select(x.gt(-50.0).select(near_minus_one, -1.0), extreme(large, x, LN_2[0]))
    };
    // Up to here |k| is at most 23 or 52, so that 2^k - 1 is exact.
    unless_rare(is_within(x, x.pick(16.0, 36.0)), moderate, far)
}

fn cr_expm1(x: Float) -> Float {
    let wide = x.widen(F64);
    let limit = || x.lt(0.0).select(x.literal(-1.0), x * f64::INFINITY);
    let estimate = estimate::exp2_less_one(wide, LOG2_E[0]);
    // The result overflows from 88.73 on, and has long been -1 at -89.
    within(x.abs().lt(89.0), estimate, || accurate::exp_less_one(wide), limit).with_sign_of(x)
}

pub(super) fn define(library: &mut Library) {
    library
        .math("expm1", "e^x - 1", expm1)
        .accuracy(Ulp(1))
        .ordinary(-5.0..5.0)
        .worst(F32, 0.889, &[0x3eb17e5d])
        .worst(F64, 0.851, &[0x3fd6a09e670c13d1])
        .fitted_by(&["exp.sollya", "cr.sollya"])
        .correctly_rounded(cr_expm1);
}
