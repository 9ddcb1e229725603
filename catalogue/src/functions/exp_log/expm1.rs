//! e^x - 1 = (2^k - 1) + 2^k·(e^r - 1), for x = k·ln 2 + r.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, branch, unless_rare};

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::fitted::exp::{FINE_EXP_F32, FINE_EXP_F64, LOG2_E};
use crate::kernels::cr::decide::within;
use crate::kernels::cr::{accurate, estimate};
use crate::kernels::exp::{power_of_two, reduce, reduction_rest};
use crate::kernels::rough::is_within;
use crate::kernels::{ByFormat, Pair};

fn expm1(x: Float) -> Float {
    // e^r = 1 + linear + rest, where the linear term is the high word of r.
    let (format, (k, linear)) = (x.format(), reduce(x));
    let tail = linear.polynomial(x.pick_list(&FINE_EXP_F32, &FINE_EXP_F64));
    let low = k.float * reduction_rest(format);
    let with_low = |low: Float| (linear * linear).mul_add(tail, low);
    let whole_rest = || with_low(low * linear.mul_add(linear.mul_add(tail, 1.0), 1.0));
    let moderate = || {
        // The low word is so small in `F32` that its product with r is left out, for 0.25 ULP.
        let rest = if format == F32 { with_low(low) } else { whole_rest() };
        // 2^k - 1 is exact, and the linear term joins it without a rounding.
        let power = k.scale(x.literal(1.0));
        let Pair { high, low } = Pair::ordered_mul_add(linear, power, power - 1.0);
        (high + rest.mul_add(power, low)).with_sign_of(x)
    };
    let large = || {
        // (e^r - 2^-k)·2^k. Stopping k at 100 keeps 2^-k normal, and far below the last bit.
        let rest = whole_rest() - power_of_two(format, -k.int().min(100));
        let fraction = Pair::ordered_sum(x.literal(1.0), linear).plus_low(rest).round();
        // Up to here 2^k/4 is finite, and the result has overflowed.
        let value = fraction * k.scale(x.literal(0.25)) * 4.0;
        is_within(x, x.pick(89.0, 710.0)).select(value, x + f64::INFINITY)
    };
    // Up to here |k| is at most 24 or 53, so that 2^k - 1 is exact. Below, -1 is within 0.71 ULP.
    let far = || branch(x.lt(0.0), || x.literal(-1.0), large);
    unless_rare(is_within(x, x.pick(16.98, 37.08)), moderate, far)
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
        .mix("ELU", [uniform(-30.0..0.0)])
        .mix("small rates", [magnitudes(1e-12..1.0).signed().with(0.1, 0.0)])
        .mix("Planck's law", [uniform(0.0..60.0)])
        .worst(F32, 0.889, &[0x3eb17e5d])
        .worst(F64, 0.851, &[0x3fd6a09e670c13d1])
        .fitted_by(&["exp.sollya", "cr.sollya"])
        .correctly_rounded(cr_expm1);
}
