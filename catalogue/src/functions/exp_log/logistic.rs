//! The logistic function 1/(1 + e^-x).

use imf_ir::Format::{F32, F64};
use imf_ir::Op;
use imf_ir::build::{Float, Handle, branch};

use crate::definition::Accuracy::Ulp;
use crate::definition::mix::uniform;
use crate::definition::{Library, StandIn};
use crate::fitted::exp::{EXP_F32, LOG2_E};
use crate::kernels::Pair;
use crate::kernels::cr::decide::{decide, rounded};
use crate::kernels::cr::{accurate, estimate};
use crate::kernels::exp::reduce_to_word;

/// It is u/(u + u·e^-x), where u = 2^-32 keeps the divisor finite while the result is not 0.
fn logistic(x: Float) -> Float {
    let unit = x.literal(2f64.powi(-32));
    // e^-x = 2^k·(1 + r·slope). Beyond the clamp the result is 0 or 1.
    let (k, r) = reduce_to_word(-x.unary(Op::Clamp(104)));
    let slope = r.mul_add(r.polynomial(&EXP_F32), 1.0);
    // u·2^k, stopped where it is of no account beside u.
    let power = k.scale(unit).bits().signed().max(x.literal(2f64.powi(-64)).bits().signed());
    let power = power.unsigned().as_float(F32);
    // The divisor in two words. In this order, the differences lose nothing for |k| up to 24.
    let step = power * r;
    let high = step.mul_add(slope, power + unit);
    let low = step.mul_add(slope, power - high + unit);
    Pair::new(high, low).rounded_reciprocal() * unit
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
        .mix("logits", [uniform(-30.0..30.0)])
        .mix("masked logits", [uniform(-120.0..120.0).with(0.1, f64::NEG_INFINITY)])
        .worst(F32, 0.901, &[0xc0bb1e77])
        .fitted_by(&["exp.sollya", "cr.sollya"])
        .correctly_rounded(cr_logistic)
        .within_f16(-9.0..9.0)
        .stand_in(BY_EXP);
}
