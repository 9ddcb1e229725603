//! The angle of the point (x, y).

use imf_ir::Format::{BF16, F16, F32, F64};
use imf_ir::Op;
use imf_ir::build::{Float, Handle, unless_rare};

use super::angle::{FLAT, cubic_term, slope};
use crate::definition::Accuracy::{CorrectlyRounded, Ulp};
use crate::definition::Library;
use crate::fitted::trig::{QUARTER_PI_F32, QUARTER_PI_F64};
use crate::kernels::narrow::midpoint;
use crate::kernels::{ByFormat, rough};

fn atan2(y: Float, x: Float) -> Float {
    let (a, b, [first, second]) = (y.abs(), x.abs(), x.pick(QUARTER_PI_F32, QUARTER_PI_F64));
    // Mirror the point into the first eighth of a turn: 0 ≤ rise ≤ run.
    let is_steep = a.gt(b);
    let ordered = |(a, b)| (is_steep.select(b, a), is_steep.select(a, b));
    let (rise, run) = x.pick((a.min(b), a.max(b)), ordered((a, b)));
    // Within these limits no reciprocal or residual comes near the ends of the range.
    let limit = 2f64.powi(x.format().max_exponent() - x.format().fraction_bits() - 4);
    let is_moderate = rough::is_within(a + b, limit) & !rough::is_within(rise, 1.0 / limit);
    let (rise, run) = unless_rare(is_moderate, || (rise, run), || ordered(tamed(a, b)));

    // With θ = atan(rise/run), the result is ±θ, ±(θ - π/2), ±(θ + π/2) or ±(θ - π).
    let eighths = |steep: f64, flat: f64| is_steep.select(x.literal(steep * first), flat * first);
    let start = x.is_sign_negative().select(eighths(2.0, -4.0), eighths(-2.0, 0.0));
    // A steeper slope than `FLAT` is turned back by π/4, which is `first`·`second`.
    let turn = rise.gt(run * FLAT).select(x.literal(1.0), 0.0);
    let (rise, run) = ((-turn).mul_add(run, rise), turn.mul_add(rise, run));
    // atan t = t + t³·P(t²).
    let (t, inverse) = slope(rise, run);
    let (cube, tail) = cubic_term(t);
    // What t lacks of the quotient enters by the derivative, roughly 1 - t².
    let weight = (-(t * t)).mul_add(inverse, inverse);
    let turned = t + (-t).mul_add(run, rise).mul_add(weight, cube * tail);
    turn.mul_add(first, start).mul_add(second, turned).with_sign_of(y)
}

/// Moderate magnitudes with the angle that a and b have, or that C gives them.
fn tamed(a: Float, b: Float) -> (Float, Float) {
    // This takes the least subnormal within the limits of `atan2`, and leaves 2^60 finite.
    let lift = 2f64.powi(2 * a.format().fraction_bits() + 4);
    // What the smaller loses to the lower scale is far below the least subnormal in the quotient.
    let scale = (a + b).gt(2f64.powi(60)).select(a.literal(1.0 / 16.0), lift);
    let is_infinite = |value: Float| value.eq(f64::INFINITY);
    let scale = (is_infinite(a) | is_infinite(b)).select(a.literal(0.0), scale);
    let scaled =
        |value: Float| is_infinite(value).select(a.literal(1.0), (value * scale).unary(Op::Fence));
    (scaled(a), (a + b).eq(0.0).select(a.literal(1.0), scaled(b)))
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
        .worst(F32, 0.906, &[0x80008001, 0xeb1e])
        .worst(F64, 0.842, &[0x4043ae1562e6a8c4, 0x405329c7e3d5071d])
        .fitted_by(&["trig.sollya"]);
    library.define_in(&[F16, BF16], "atan2", SUMMARY, narrow_atan2).accuracy(CorrectlyRounded);
}
