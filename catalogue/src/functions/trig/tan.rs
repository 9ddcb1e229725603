//! The tangent.

use std::f64::consts::FRAC_PI_2;

use imf_ir::Format::{F32, F64};
use imf_ir::Type;
use imf_ir::build::{Bool, Float};

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::fitted::cr::COT;
use crate::fitted::trig::{COT_F64, WIDE_COT_F32};
use crate::kernels::cr::accurate::{self, half_turns, number, split};
use crate::kernels::cr::decide::{decide, everywhere};
use crate::kernels::cr::estimate;
use crate::kernels::cr::sine::{INVERSE_PI, is_moderate_angle, reduced};
use crate::kernels::reduce::Reduced;
use crate::kernels::rough::{self, flipped};
use crate::kernels::sincos::rounded_square;
use crate::kernels::{ByFormat, Pair};

/// tan r = r/(r·cot r), and in the odd quadrants the reciprocal, negated. The series of r·cot r
/// converges up to π, where the tangent's own stops at π/2.
fn tan(x: Float) -> Float {
    // x = quadrant·π/2 + r, with r a pair within about ±π/4.
    let angle = Reduced::of(x);
    let (r, is_odd, square) = (angle.rest, angle.is_odd(), rounded_square(angle.rest));
    // r·cot r = 1 + r²·P(r²).
    let tail = square.polynomial(x.pick_list(&WIDE_COT_F32, &COT_F64));
    let high = square.mul_add(tail, 1.0);
    let r_cot_r = Pair::new(high, -(-square).mul_add(tail, high - 1.0));
    let quotient = if x.format() == F32 { single_quotient } else { double_quotient };
    quotient(is_odd, r, r_cot_r)
}

/// A rough quotient, less its excess over the divisor.
fn single_quotient(is_odd: Bool, r: Pair, r_cot_r: Pair) -> Float {
    // Next to a far multiple of π/2 the low word of r is too large to leave to the correction.
    let inverse = rough::seeded_reciprocal(is_odd.select(-r.high - r.low, r_cot_r.high));
    let quotient = is_odd.select(r_cot_r.high, r.high) * inverse;
    // The two words of quotient·divisor - dividend, whose sign keeps that of a zero.
    let excess = |dividend: Pair, divisor: Pair| {
        let [high, low] = [(dividend.high, divisor.high), (dividend.low, divisor.low)];
        [high, low].map(|(dividend, divisor)| quotient.mul_add(divisor, -dividend))
    };
    let (odd, even) = (excess(r_cot_r, -r), excess(r, r_cot_r));
    let [high, low] = [0, 1].map(|word| is_odd.select(odd[word], even[word]));
    (-(high + low)).mul_add(inverse, quotient)
}

/// The same in `F64`, where a choice costs less than an operation, and is made first. A negation
/// before it would be an operation too, so the low words stay negated, and the sign comes last.
fn double_quotient(is_odd: Bool, r: Pair, r_cot_r: Pair) -> Float {
    let [r, r_cot_r] = [r, r_cot_r].map(|pair| Pair::new(pair.high, -pair.low));
    let (dividend, divisor) = (Pair::select(is_odd, r_cot_r, r), Pair::select(is_odd, r, r_cot_r));
    // A Newton step takes in the low word, which is up to 2^-16 of r next to a far multiple of π/2.
    let seed = rough::narrowed_reciprocal(divisor.high);
    let error = divisor.low.mul_add(seed, (-divisor.high).mul_add(seed, 1.0));
    let inverse = seed.mul_add(error, seed);
    let quotient = dividend.high * inverse;
    let high = quotient.mul_add(divisor.high, -dividend.high);
    let excess = high + (-quotient).mul_add(divisor.low, dividend.low);
    flipped((-excess).mul_add(inverse, quotient), is_odd.to_int(Type::U64) << 63)
}

/// The angle is counted in quadrants here.
fn cr_tan(x: Float) -> Float {
    let a = x.abs();
    let (quadrant, r) = reduced(a.widen(F64), INVERSE_PI.map(|word| 2.0 * word), 0.0);
    let magnitude = decide(tangent((quadrant & 1).ne(0), r), is_moderate_angle(a), || {
        // As for the sine, a huge angle gets a second estimate.
        let (is_odd, r) = split(half_turns(a).scaled(2.0), 0.0);
        everywhere(tangent(is_odd, r.high), || {
            let sin = accurate::sin_pi(r.scaled(0.5));
            let cos = (number(1.0) - sin * sin).sqrt();
            Pair::select(is_odd, -cos, sin) / Pair::select(is_odd, sin, cos)
        })
    });
    flipped(magnitude, x.bits())
}

/// With C(r) = r·cot(πr/2), the estimate is r/C(r), and in the odd quadrants -C(r)/r.
fn tangent(is_odd: Bool, r: Float) -> Float {
    let c = (r * r).polynomial(&COT);
    estimate::quotient(is_odd.select(-c, r), is_odd.select(r, c))
}

pub(super) fn define(library: &mut Library) {
    library
        .math("tan", "tan(x)", tan)
        .accuracy(Ulp(1))
        .ordinary(-100.0..100.0)
        .mix("a half turn, a tenth zeros", [uniform(-FRAC_PI_2..FRAC_PI_2).with(0.1, 0.0)])
        .mix("phases to 10^6", [uniform(-1e6..1e6)])
        .mix("wide", [magnitudes(1e-12..1e12).signed()])
        .worst(F32, 0.928, &[0x65cac618])
        .worst(F64, 0.916, &[0xc0433de333548f00])
        .fitted_by(&["trig.sollya", "reduce.sollya", "cr.sollya"])
        .correctly_rounded(cr_tan);
}
