//! The tangent of an angle in half turns.

use imf_ir::Format::{F32, F64};
use imf_ir::build::Float;

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::uniform;
use crate::fitted::trig::{COT_F32, COT_F64};
use crate::kernels::reduce::{half_pi, split_half_turns};
use crate::kernels::rough::flipped;
use crate::kernels::{ByFormat, Pair};

/// tan r = r/(r·cot r), and in the odd quadrants the reciprocal, negated.
fn tan_pi(x: Float) -> Float {
    // The quotient is computed this much larger, so that the low word of r does not underflow.
    const LIFT: f64 = 1024.0;
    // |x| = quadrant/2 + rest exactly, and r = π·rest.
    let (quadrant, rest) = split_half_turns(x.abs());
    let lifted = half_pi(x.format()).scaled(2.0 * LIFT) * rest;
    let r = lifted.scaled(LIFT.recip());
    // r·cot r = 1 + r²·P(r²).
    let (square, series) = (r * r, x.pick_list(&COT_F32, &COT_F64));
    let r_cot_r = Pair::ordered_mul_add(square.high, square.high.polynomial(series), 1.0);
    let r_cot_r = Pair::new(r_cot_r.high, square.low.mul_add(series[0], r_cot_r.low));

    let is_odd = (quadrant & 1).ne(0);
    let dividend = Pair::select(is_odd, r_cot_r.scaled(-LIFT), lifted);
    let quotient = (dividend / Pair::select(is_odd, r, r_cot_r)).round() * LIFT.recip();
    // The four quadrants start with +0, +∞, -0 and -∞.
    let at_start = is_odd.select(x.literal(f64::INFINITY), 0.0);
    let at_start = (quadrant & 2).ne(0).select(-at_start, at_start);
    flipped(rest.eq(0.0).select(at_start, quotient), x.bits())
}

pub(super) fn define(library: &mut Library) {
    library
        .math("tanpi", "tan(pi*x)", tan_pi)
        .accuracy(Ulp(1))
        .ordinary(-100.0..100.0)
        .mix("Cauchy's quantiles", [uniform(-0.5..0.5).with(0.05, 0.0)])
        .worst(F32, 0.757, &[0xbfe01845])
        .worst(F64, 0.749, &[0x4e8037a57d97a])
        .fitted_by(&["trig.sollya", "reduce.sollya"]);
}
