//! atanh x = log((1 + x)/(1 - x))/2.

use imf_ir::Format::{F32, F64};
use imf_ir::Op;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle, branch, unless_rare};

use super::small::odd;
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::uniform;
use crate::fitted::exp::LN_2;
use crate::fitted::tanh::{ATANH_F32, ATANH_F64};
use crate::kernels::cr::decide::within;
use crate::kernels::cr::{accurate, estimate};
use crate::kernels::log::Reduced;
use crate::kernels::rough::{from_upper_word, seeded_reciprocal, upper_fraction_bits, upper_word};
use crate::kernels::{ByFormat, Pair};

/// k·ln 2/2 + atanh s, with s = (B·a - A)/(B - A·a), where a = |x| and A and B are 2^k ∓ 1.
fn atanh(x: Float) -> Float {
    let (format, a) = (x.format(), x.abs());
    let moderate = || {
        // 2^k is near (1 + a)/(1 - a), but 1 up to a = 1/4, which makes the dividend exact.
        let unit = 1u32 << upper_fraction_bits(format);
        let field =
            (upper_word(a + 1.0) - upper_word(-a + 1.0) + (unit / 4 - 1)) & unit.wrapping_neg();
        let power = from_upper_word(field + upper_word(x.literal(1.0)), format);
        let (less, more) = (power - 1.0, power + 1.0);
        // s is within ±0.28. In `F64` the reciprocal is rough, and a step follows.
        let (dividend, divisor) = (a.mul_add(more, -less), (-a).mul_add(less, more));
        let inverse = seeded_reciprocal(divisor);
        let s = (dividend * inverse).unary(Op::Fence);
        let s = x.pick(s, (-s).mul_add(divisor, dividend).mul_add(inverse, s));

        // k·ln 2/2 + s in two words, with what s lacks of the quotient.
        let k = field.signed().to_float(format, Nearest);
        let step = Pair::constant(format, LN_2).scaled(0.5 / f64::from(unit));
        let high = k.mul_add(step.high, s);
        let low = (-s).mul_add(divisor, dividend).mul_add(inverse, k.mul_add(step.high, -high) + s);
        let low = x.pick(low, k.mul_add(step.low, low));
        // atanh s = s + s³·P(s²).
        let square = s * s;
        high + (s * square).mul_add(square.polynomial(x.pick_list(&ATANH_F32, &ATANH_F64)), low)
    };
    // -log((1 - a)/2)/2: here 1 + a is 2, to within a small part of the result's last bit.
    let near_one = || Reduced::new(-a + 1.0).scaled(-1).log() * -0.5;
    let extreme = || branch(a.lt(1.0), near_one, || outside(x));
    // This far from 1, 2^k is about 2/(1 - a), and so small enough for A and B to be exact.
    unless_rare(a.lt(1.0 - 2f64.powi(2 - format.fraction_bits())), moderate, extreme)
        .with_sign_of(x)
}

/// The magnitude of the result, where |x| is not below 1.
fn outside(x: Float) -> Float {
    x.abs().eq(1.0).select(x.literal(f64::INFINITY), f64::NAN)
}

/// log((1 + |x|)/(1 - |x|))/2.
fn cr_atanh(x: Float) -> Float {
    let a = x.abs().widen(F64);
    let (above, below) = (a + 1.0, -a + 1.0);
    let accurate = || accurate::log_of_ratio(above.into(), below).scaled(0.5);
    let outside = || outside(x);
    odd(x, within(x.abs().lt(1.0), estimate::log_of_ratio(above, below) * 0.5, accurate, outside))
}

pub(super) fn define(library: &mut Library) {
    library
        .math("atanh", "atanh(x)", atanh)
        .accuracy(Ulp(1))
        .ordinary(-1.0..1.0)
        .mix("correlations", [uniform(-1.0..1.0).with(0.05, 1.0).with(0.05, 0.0)])
        .worst(F32, 0.785, &[0x3eeb832c])
        .worst(F64, 0.758, &[0xbfe1872851dd97ca])
        .fitted_by(&["tanh.sollya", "log.sollya", "cr.sollya"])
        .correctly_rounded(cr_atanh);
}
