//! The angle of the point (x, y).

use imf_ir::Format::{BF16, F16, F32, F64};
use imf_ir::Op;
use imf_ir::build::{Bool, Float, Handle, Int, unless_rare};

use super::angle::{FLAT, cubic_term, inverse_of, slope};
use crate::definition::Accuracy::{CorrectlyRounded, Ulp};
use crate::definition::Library;
use crate::definition::mix::{integers, magnitudes, uniform};
use crate::fitted::cr::PI;
use crate::fitted::trig::{QUARTER_PI_F32, WIDE_CELL_ATAN};
use crate::kernels::narrow::midpoint;
use crate::kernels::rough::{from_upper_word, upper_word};
use crate::kernels::slope_table::Direction;

pub(crate) fn atan2(y: Float, x: Float) -> Float {
    let (a, b, is_leftward) = (y.abs(), x.abs(), x.is_sign_negative());
    if x.format() == F32 {
        return by_eighths(a, b, is_leftward).with_sign_of(y);
    }
    let field = |value: Float| upper_word(value) & upper_word(x.literal(f64::INFINITY));
    let larger = field(y).max(field(x));
    let finite = by_table(scaled(a, b, larger), is_leftward);
    let is_finite = larger.ne(field(x.literal(f64::INFINITY)));
    unless_rare(is_finite, || finite, || toward_infinity(a, b, is_leftward)).with_sign_of(y)
}

/// With θ the angle of the point (b, a), it is θ or θ - π.
fn by_table((a, b): (Float, Float), is_leftward: Bool) -> Float {
    // θ = atan c + atan t, where t is the slope of the point times the conjugate of (1, c).
    let Direction { slope, angle } = Direction::near_quotient(a, b);
    let (rise, run) = ((-slope).mul_add(b, a), slope.mul_add(a, b));
    let inverse = inverse_of(run);
    let t = rise.mul_add(inverse, 0.0);
    // A multiple of 2^-20 less the high word of π is exact. The low word needs few bits.
    let less = |word: f64| is_leftward.select(a.literal(-word), 0.0);
    let low = f64::from_bits(PI[1].to_bits() >> 32 << 32);
    // atan t = t + t³·P(t²), and what t lacks of the quotient enters as it is.
    let tail = (t * (t * t)).mul_add((t * t).polynomial(&WIDE_CELL_ATAN), less(low));
    (angle + less(PI[0])) + (t + (-t).mul_add(run, rise).mul_add(inverse, tail))
}

/// Magnitudes times the power of two that brings the `larger` exponent field to that of 2^60, or at
/// least of 2^-51. No residual that counts then underflows. The origin moves to the right, by too
/// little for any other point to notice.
fn scaled(a: Float, b: Float, larger: Int) -> (Float, Float) {
    let word = |value: f64| upper_word(a.literal(value));
    let scale = (word(1.0) + word(2f64.powi(60)) - larger).min(word(2f64.powi(1023)));
    let scale = from_upper_word(scale, F64);
    (a * scale, b.mul_add(scale, 2f64.powi(-120)))
}

/// The angle that C gives a point with an infinite coordinate, or a NaN.
fn toward_infinity(a: Float, b: Float, is_leftward: Bool) -> Float {
    let [is_high, is_wide] = [a, b].map(|value| value.eq(f64::INFINITY));
    let eighths = is_high.select(is_wide.select(a.literal(1.0), 2.0), 0.0);
    let angle = is_leftward.select(-eighths + 4.0, eighths) * (PI[0] / 4.0);
    (a + b).is_nan().select(a.literal(f64::NAN), angle)
}

fn by_eighths(a: Float, b: Float, is_leftward: Bool) -> Float {
    let [first, second] = QUARTER_PI_F32;
    // Mirror the point into the first eighth of a turn: 0 ≤ rise ≤ run.
    let is_steep = a.gt(b);
    let ordered = |(a, b)| (is_steep.select(b, a), is_steep.select(a, b));
    let (rise, run) = (a.min(b), a.max(b));
    // Within these limits no reciprocal or residual comes near the ends of the range.
    let (limit, is_on_axis) = (2f64.powi(100), rise.eq(0.0));
    let is_moderate = (a + b).lt(limit) & (rise.ge(1.0 / limit) | is_on_axis);
    let moderate = || (rise, is_on_axis.select(a.literal(1.0), run));
    let (rise, run) = unless_rare(is_moderate, moderate, || ordered(tamed(a, b)));

    // With θ = atan(rise/run), the result is ±θ, ±(θ - π/2), ±(θ + π/2) or ±(θ - π).
    let eighths = |steep: f64, flat: f64| is_steep.select(a.literal(steep * first), flat * first);
    let start = is_leftward.select(eighths(2.0, -4.0), eighths(-2.0, 0.0));
    // A steeper slope than `FLAT` is turned back by π/4, which is `first`·`second`.
    let turn = rise.gt(run * FLAT).select(a.literal(1.0), 0.0);
    let (rise, run) = ((-turn).mul_add(run, rise), turn.mul_add(rise, run));
    // atan t = t + t³·P(t²).
    let (t, inverse) = slope(rise, run);
    let (cube, tail) = cubic_term(t);
    // What t lacks of the quotient enters by the derivative, roughly 1 - t².
    let weight = (-(t * t)).mul_add(inverse, inverse);
    let turned = t + (-t).mul_add(run, rise).mul_add(weight, cube * tail);
    turn.mul_add(first, start).mul_add(second, turned)
}

/// Moderate magnitudes with the angle that a and b have, or that C gives them.
fn tamed(a: Float, b: Float) -> (Float, Float) {
    // This takes the least subnormal within the limits of `by_eighths`, and leaves 2^60 finite.
    let lift = 2f64.powi(50);
    // What the smaller loses to the lower scale is far below the least subnormal in the quotient.
    let scale = (a + b).gt(2f64.powi(60)).select(a.literal(1.0 / 16.0), lift);
    let is_infinite = |value: Float| value.eq(f64::INFINITY);
    let scale = (is_infinite(a) | is_infinite(b)).select(a.literal(0.0), scale);
    let scaled =
        |value: Float| is_infinite(value).select(a.literal(1.0), (value * scale).unary(Op::Fence));
    (scaled(a), scaled(b))
}

/// The f32 result, rounded to 16 bits as the real value would be.
fn narrow_atan2(y: Float, x: Float) -> Float {
    let (format, y, x) = (x.format(), y.widen(F32), x.widen(F32));
    midpoint::rounded(atan2(y, x), format, |near| midpoint::side_of_angle(y, x, near))
}

const SUMMARY: &str = "atan(x/y), in the quadrant of the point (y, x)";

pub(super) fn define(library: &mut Library) {
    library
        .math("atan2", SUMMARY, atan2)
        .accuracy(Ulp(1))
        .ordinary(-100.0..100.0)
        .mix("on the axes", [uniform(-1.0..1.0).with(0.2, 0.0)])
        .mix("gradients of an image", [integers(-8.0..9.0)])
        .mix("wide", [magnitudes(1e-20..1e20).signed()])
        .worst(F32, 0.906, &[0x80008001, 0xeb1e])
        .worst(F64, 0.749, &[0xc007fffffffffffe, 0x7fcfffffffffffff])
        .fitted_by(&["trig.sollya"]);
    library.define_in(&[F16, BF16], "atan2", SUMMARY, narrow_atan2).accuracy(CorrectlyRounded);
}
