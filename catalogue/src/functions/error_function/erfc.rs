//! The complementary error function and the normal distribution.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Bool, Float, branch};

use super::accurate_erf::{accurate_complement, scaled_complement};
use super::mapped::{Curve, Point};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::uniform;
use crate::fitted::erf::{
    DAMPING_F32, DAMPING_F64, HALF_ROOT_2, LOG_ERFCX_F32, LOG_ERFCX_F64, LOG_ERFCX_SHAPE,
    LOG_NORMAL_F32, LOG_NORMAL_F64, LOG_NORMAL_SHAPE,
};
use crate::fitted::exp::{LN_2, LOG2_E};
use crate::kernels::ByFormat;
use crate::kernels::cr::accurate::constant;
use crate::kernels::cr::decide::{decide, magnitude_up_to, rounded};
use crate::kernels::cr::estimate;
use crate::kernels::exp::Whole;
use crate::kernels::pieces::at_most;

/// log(erfcx(a)/r).
const LOG_ERFCX: Curve = Curve(LOG_ERFCX_SHAPE, &LOG_ERFCX_F32, &LOG_ERFCX_F64);

/// log(erfcx(a/√2)/r).
const LOG_NORMAL: Curve = Curve(LOG_NORMAL_SHAPE, &LOG_NORMAL_F32, &LOG_NORMAL_F64);

/// Below 0 it is 2 - erfc(-x).
fn erfc(x: Float) -> Float {
    // From these on the tail rounds to 0.
    let a = at_most(x, x.pick(10.25, 27.5));
    tail_or_rest(lifted_tail(&LOG_ERFCX, a, a), 2.0, x.lt(0.0))
}

/// erfc(-x/√2)/2, with the square taken from x itself.
fn cdfnorm(x: Float) -> Float {
    // From these on the tail rounds to 0.
    let a = at_most(x, x.pick(14.5, 39.0));
    tail_or_rest(lifted_tail(&LOG_NORMAL, a, a * 0.5), 1.0, x.gt(0.0))
}

/// The power of two by which a tail stays normal: at the limits it is about 2^-156 or 2^-1103.
fn lift(model: Float) -> i32 {
    model.pick(64, 256)
}

/// r·e^(curve - a·b), times 2^[`lift`].
fn lifted_tail(curve: &Curve, a: Float, b: Float) -> Float {
    // This much of ln 2 has an exact sum with the line, for any multiple in the range.
    let grid = 2f64.powi(a.pick(16, 32));
    let ln_2 = (LN_2[0] * grid).round() / grid;
    let (ln_2_rest, lift) = (LN_2[0] - ln_2 + LN_2[1], f64::from(lift(a)));
    let Point { short, excess, line, slope, rest } = curve.at(a, [lift * ln_2, lift * ln_2_rest]);
    // r = short·e^(excess - excess²/2), and the line gains slope·short·excess.
    let rest = excess.mul_add(excess.mul_add(-0.5, short.mul_add(slope, 1.0)), rest);
    // The exponent is k·ln 2 + s, with |s| ≤ 0.41. Its leading terms cancel in one step.
    let k = Whole::nearest((-a).mul_add(b, line), LOG2_E[0]);
    let leading = (-a).mul_add(b, k.float.mul_add(-ln_2, line));
    let s = leading + k.float.mul_add(Float::nearest(a.format(), -ln_2_rest), rest);
    let (factor, series) = (k.scale(short), a.pick_list(&DAMPING_F32, &DAMPING_F64));
    factor.mul_add((s * s).mul_add(s.polynomial(&series[2..]), s), factor)
}

/// One tail of a bell whose area is `total`, or all but that tail.
fn tail_or_rest(lifted_tail: Float, total: f64, is_rest: Bool) -> Float {
    let unit = total / 2f64.powi(1 + lift(lifted_tail));
    is_rest.select(lifted_tail.mul_add(-unit, total), lifted_tail * unit)
}

fn cr_erfc(x: Float) -> Float {
    complement(x, [1.0, 0.0], 1.0, [9.125, 10.25])
}

/// erfc(-x/√2)/2.
fn cr_cdfnorm(x: Float) -> Float {
    complement(-x, HALF_ROOT_2, 0.5, [12.875, 14.5])
}

/// weight·erfc(x·√weight). It is normal below the first limit, and rounds to 0 from the second.
fn complement(x: Float, root: [f64; 2], weight: f64, [normal, zero]: [f64; 2]) -> Float {
    let a = magnitude_up_to(x, zero);
    let (square, is_negative) = (a.exact_mul(a), x.lt(0.0));
    // The value is start + side·erfcx z·e^-z², with z = a·√weight.
    let side = is_negative.select(a.literal(-weight), weight);
    let start = is_negative.select(a.literal(2.0 * weight), 0.0);
    let damping = estimate::exp2(square, -LOG2_E[0] * weight);
    let estimate = (scaled_complement(a, root[0]) * side).mul_add(damping, start);
    let accurate = || {
        let tail = accurate_complement(constant(root) * a, square.exact_mul(weight).into());
        rounded(tail.scaled(side) + start)
    };
    decide(estimate, x.lt(normal), || branch(x.ge(zero), || x.literal(0.0), accurate))
}

pub(super) fn define(library: &mut Library) {
    library
        .math("erfc", "1 - erf(x)", erfc)
        .accuracy(Ulp(2))
        .ordinary(-4.0..8.0)
        .mix("tails that underflow", [uniform(0.0..40.0)])
        .mix("Ewald sum", [uniform(0.0..4.0).with(0.1, 0.0)])
        .worst(F32, 1.458, &[0x4069e38f])
        .worst(F64, 1.495, &[0x4011041a625d6b36])
        .fitted_by(&["erf.sollya", "cr_erf.sollya", "cr.sollya"])
        .correctly_rounded(cr_erfc)
        .within_f16(-4.0..2.75);
    library
        .math("cdfnorm", "the standard normal distribution function", cdfnorm)
        .accuracy(Ulp(2))
        .ordinary(-6.0..6.0)
        .mix("tails that underflow", [uniform(-50.0..50.0)])
        .mix("open bounds", [uniform(-4.0..4.0).with(0.1, f64::NEG_INFINITY)])
        .worst(F32, 1.582, &[0xc1207b95])
        .worst(F64, 1.573, &[0xbf7660de3c87196a])
        .fitted_by(&["erf.sollya", "cr_erf.sollya", "cr.sollya"])
        .correctly_rounded(cr_cdfnorm)
        .within_f16(-3.5..6.0);
}
