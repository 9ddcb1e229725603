//! The inverse hyperbolic functions.

use imf_ir::Op;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle, branch, unless_rare};

use super::logarithm::log_of_any;
use crate::fitted::exp::LN_2;
use crate::fitted::tanh::{ATANH_F32, ATANH_F64};
use crate::math::log::Reduced;
use crate::math::rough::{
    self, from_upper_word, is_in_binades, seeded_reciprocal, upper_fraction_bits, upper_word,
};
use crate::math::{ByFormat, Pair};

/// The logarithm of a rough s = |x| + √(x² + 1), and a Newton step on sinh log s = |x|.
pub(super) fn asinh(x: Float) -> Float {
    let a = x.abs();
    let moderate = || {
        let s = rough::plus_square_root(a, a.mul_add(a, 1.0));
        let g = s - 1.0;
        // 2·a·s - s² + 1, from differences that are exact for a small a.
        let difference = a.mul_add(2.0, -g);
        let residual = g.mul_add(difference, difference - g);
        Reduced::new(s).corrected(residual, seeded_reciprocal(s.mul_add(s, 1.0))).log()
    };
    let small = || {
        let series = [-1.0 / 6.0, 3.0 / 40.0, -5.0 / 112.0].map(|c| a.pick(f64::from(c as f32), c));
        a.mul_add(a * a * (a * a).polynomial(&series), a)
    };
    let extreme = || branch(a.lt(1.0), small, || log_of_any(a, 1, Reduced::log));
    unless_rare(is_in_binades(a, x.pick(-10, -8), huge(x)), moderate, extreme).with_sign_of(x)
}

/// The logarithm of a rough s = x + √(x² - 1), and a Newton step on cosh log s = x.
pub(super) fn acosh(x: Float) -> Float {
    let excess = x - 1.0;
    let moderate = || {
        let s = rough::plus_square_root(x, x.mul_add(x, -1.0));
        let g = s - 1.0;
        let residual = g.mul_add(g.mul_add(-0.5, excess), excess);
        Reduced::new(s).corrected(residual, seeded_reciprocal(x.mul_add(s, -1.0))).log()
    };
    let extreme = || {
        let of_small = x.eq(1.0).select(x.literal(0.0), f64::NAN);
        x.gt(1.0).select(log_of_any(x, 1, Reduced::log), of_small)
    };
    unless_rare(is_in_binades(excess, -x.format().fraction_bits(), huge(x)), moderate, extreme)
}

/// From this binade on, x + √(x² ± 1) is 2x.
fn huge(model: Float) -> i32 {
    model.pick(20, 40)
}

/// k·ln 2/2 + atanh s, with s = (B·a - A)/(B - A·a), where a = |x| and A and B are 2^k ∓ 1.
pub(super) fn atanh(x: Float) -> Float {
    let (format, a) = (x.format(), x.abs());
    let moderate = || {
        // 2^k is near (1 + a)/(1 - a), but 1 up to a = 1/4, which makes the dividend exact.
        let unit = 1u32 << upper_fraction_bits(format);
        let field =
            (upper_word(a + 1.0) - upper_word(-a + 1.0) + (unit / 4 - 1)) & unit.wrapping_neg();
        let power = from_upper_word(field + upper_word(x.literal(1.0)), format);
        let (less, more) = (power - 1.0, power + 1.0);
        let (dividend, divisor) = (a.mul_add(more, -less), (-a).mul_add(less, more));
        let inverse = seeded_reciprocal(divisor);
        let s = (dividend * inverse).unary(Op::Fence);
        let s = x.pick(s, (-s).mul_add(divisor, dividend).mul_add(inverse, s));

        let k = field.signed().to_float(format, Nearest);
        let step = Pair::constant(format, LN_2).scaled(0.5 / f64::from(unit));
        let high = k.mul_add(step.high, s);
        let low = (-s).mul_add(divisor, dividend).mul_add(inverse, k.mul_add(step.high, -high) + s);
        let low = x.pick(low, k.mul_add(step.low, low));
        let square = s * s;
        high + (s * square).mul_add(square.polynomial(x.pick_list(&ATANH_F32, &ATANH_F64)), low)
    };
    // Here 1 + a is 2, to within a small part of the result's last bit.
    let extreme = || log_of_any(-a + 1.0, -1, Reduced::log) * -0.5;
    unless_rare(a.lt(1.0 - 2f64.powi(2 - format.fraction_bits())), moderate, extreme)
        .with_sign_of(x)
}
