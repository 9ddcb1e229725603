//! x^y = e^(y·log x), with the logarithm and the product as pairs.

use imf_ir::Format::{BF16, F16, F32, F64};
use imf_ir::Op;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Handle, unless_rare};

use crate::definition::Accuracy::{CorrectlyRounded, Ulp};
use crate::definition::Library;
use crate::fitted::exp::{EXP_F32, EXP_F64, LN_2};
use crate::kernels::exp::{Exponential, Series, Whole};
use crate::kernels::exp_range::{extreme, is_moderate};
use crate::kernels::log::Reduced;
use crate::kernels::narrow::midpoint;
use crate::kernels::{ByFormat, Pair};

pub(super) fn pow(x: Float, y: Float) -> Float {
    let is_whole = |y: Float| y.unary(Op::RoundToIntegral(Nearest)).eq(y);
    let parity = || (is_whole(y), is_whole(y) & !is_whole(y * 0.5));
    // y·log |x|, with a logarithm so fine that even the largest y in range leaves a small error.
    let reduced = Reduced::new(x.abs());
    let log = reduced.fine_log() * y;
    let (fraction, k) = exponential(log);
    // The common case has a normal positive x and a normal result.
    let is_common = x.gt(0.0) & reduced.is_moderate() & is_moderate(log.high, LN_2[0]);
    let any = || {
        let log = unless_rare(reduced.is_moderate(), || log, || log_of_magnitude(x) * y);
        any_power(x, y, log, parity())
    };
    unless_rare(is_common, || k.scale(fraction), any)
}

pub(super) fn log_of_magnitude(x: Float) -> Pair {
    Reduced::of_any(x.abs()).fine_log()
}

/// e^x as m·2^k.
fn exponential(x: Pair) -> (Float, Whole) {
    let series = Series::of(x, x.pick_list(&EXP_F32, &EXP_F64));
    (series.fraction().round(), series.k)
}

/// x^y, given y·log |x| for a finite nonzero x, and whether y is whole and whether odd.
pub(super) fn any_power(x: Float, y: Float, log: Pair, (is_whole, is_odd): (Bool, Bool)) -> Float {
    let (a, (fraction, k)) = (x.abs(), exponential(log));
    let value = Exponential { fraction, exponent: k.int() };
    // The logarithms of 0, ∞ and a NaN are -∞, ∞ and a NaN.
    let of_special = a.eq(0.0).select(x.literal(f64::NEG_INFINITY), a) * y;
    let magnitude = extreme(value, x.is_finite_nonzero().select(log.high, of_special), LN_2[0]);
    // 1^y and x^0 are 1, even for a NaN.
    let magnitude = (a.eq(1.0) | y.eq(0.0)).select(x.literal(1.0), magnitude);
    // A negative x has a power only for a whole y, and gives it its sign if y is odd.
    let signed = is_odd.select(magnitude.with_sign_of(x), magnitude);
    (x.lt(0.0) & x.is_finite() & !is_whole).select(x.literal(f64::NAN), signed)
}

/// The f32 result, rounded to 16 bits as the real value would be.
fn narrow_pow(x: Float, y: Float) -> Float {
    let (format, x, y) = (x.format(), x.widen(F32), y.widen(F32));
    midpoint::rounded(pow(x, y), format, |near| midpoint::side_of_power(x, y, near))
}

pub(super) fn define(library: &mut Library) {
    library
        .math("pow", "x^y", pow)
        .accuracy(Ulp(1))
        .ordinary(0.01..100.0)
        .then(-8.0..8.0)
        .worst(F32, 0.789, &[0x5f4000, 0x3f800001])
        .worst(F64, 0.779, &[0x7fd824bbb2cb3a8b, 0xbfefffc26e45787d])
        .fitted_by(&["exp.sollya", "log.sollya"]);
    library
        .define_in(&[F16, BF16], "pow", "x^y", narrow_pow)
        .accuracy(CorrectlyRounded)
        .ordinary(0.1..10.0)
        .then(-4.0..4.0);
}
