//! x^y = e^(y·log x), with the logarithm and the product as pairs.

use imf_ir::Format::{BF16, F16, F32, F64};
use imf_ir::Op;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Handle, branch, unless_rare};

use super::simple_powers::{is_simple, may_be_simple, simple_power};
use crate::definition::Accuracy::{CorrectlyRounded, Ulp};
use crate::definition::Library;
use crate::definition::mix::{always, integers, literal, magnitudes, uniform};
use crate::fitted::exp::LN_2;
use crate::kernels::Pair;
use crate::kernels::exp_range::{extreme, is_moderate};
use crate::kernels::exp_table::Power;
use crate::kernels::log::{Reduced, is_positive_normal};
use crate::kernels::narrow::midpoint;

pub(super) fn pow(x: Float, y: Float) -> Float {
    // The logarithm is so fine that even the largest y in range leaves a small error.
    let log = Reduced::of_magnitude(x).fine_log();
    let (power, exponent) = (Power::of_product(log, y), (log.high * y).unary(Op::Fence));
    let is_whole = |y: Float| y.unary(Op::RoundToIntegral(Nearest)).eq(y);
    let parity = || (is_whole(y), is_whole(y) & !is_whole(y * 0.5));

    // Each rarer kind of input has its own path, so that none waits for the work of another.
    let of_normal = || {
        let magnitude = extreme(power.parts(), exponent, LN_2[0]);
        branch(x.lt(0.0), || signed(x, magnitude, parity()), || magnitude)
    };
    let of_zero = || y.gt(0.0).select(x, y.eq(0.0).select(x.literal(1.0), y * f64::NEG_INFINITY));
    let of_any = || any_power(x, y, log_of_magnitude(x) * y, parity());
    let is_normal = || is_positive_normal(x.abs()) & y.is_finite();
    let other = || branch(x.bits().eq(0), of_zero, || branch(is_normal(), of_normal, of_any));
    let is_common = is_positive_normal(x) & is_moderate(exponent, LN_2[0]) & !may_be_simple(y);
    unless_rare(is_common, || power.normal(), || branch(is_simple(y), || simple_power(x, y), other))
}

pub(super) fn log_of_magnitude(x: Float) -> Pair {
    Reduced::of_any(x.abs()).fine_log()
}

/// x^y, given y·log |x| for a finite nonzero x, and whether y is whole and whether odd.
pub(super) fn any_power(x: Float, y: Float, log: Pair, parity: (Bool, Bool)) -> Float {
    // The logarithms of 0, ∞ and a NaN are -∞, ∞ and a NaN.
    let (a, power) = (x.abs(), Power::of_product(log, x.literal(1.0)));
    let of_special = a.eq(0.0).select(x.literal(f64::NEG_INFINITY), a) * y;
    let exponent = x.is_finite_nonzero().select(log.high, of_special.unary(Op::Fence));
    let magnitude = extreme(power.parts(), exponent, LN_2[0]);
    // 1^y and x^0 are 1, even for a NaN.
    signed(x, (a.eq(1.0) | y.eq(0.0)).select(x.literal(1.0), magnitude), parity)
}

/// A negative x has a power only for a whole y, and gives it its sign if y is odd.
fn signed(x: Float, magnitude: Float, (is_whole, is_odd): (Bool, Bool)) -> Float {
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
        .mix("a tenth zeros", [uniform(0.0..1.0).with(0.1, 0.0), uniform(0.2..3.0)])
        .mix("gamma curve", [uniform(0.0..1.0).with(0.1, 0.0), literal(2.2)])
        .mix("decay", [uniform(0.5..1.0), integers(1.0..5000.0)])
        .mix("whole exponents", [magnitudes(1e-3..1e3).signed(), integers(-8.0..9.0)])
        .mix("square, not literal", [magnitudes(1e-3..1e3).signed(), always(2.0)])
        .mix("square", [magnitudes(1e-3..1e3).signed(), literal(2.0)])
        .mix("cube", [magnitudes(1e-3..1e3).signed(), literal(3.0)])
        .mix("root", [magnitudes(1e-3..1e3).with(0.1, 0.0), literal(0.5)])
        .mix("inverse", [magnitudes(1e-3..1e3).signed(), literal(-1.0)])
        .mix("frequencies", [literal(10000.0), uniform(-1.0..0.0)])
        .worst(F32, 0.776, &[0x4a800000, 0xc0b74ec2])
        .worst(F64, 0.759, &[0x7fcfff34e82b858a, 0xbff00007dcb3e736])
        .fitted_by(&["exp.sollya", "log.sollya"]);
    library
        .define_in(&[F16, BF16], "pow", "x^y", narrow_pow)
        .accuracy(CorrectlyRounded)
        .ordinary(0.1..10.0)
        .then(-4.0..4.0);
}
