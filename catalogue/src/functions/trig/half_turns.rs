//! The inverse functions that give an angle in half turns. Each is the angle of a point.

use imf_ir::Format::{F32, F64};
use imf_ir::Op;
use imf_ir::build::{Bool, Float, Handle};

use super::angle::cubic_term;
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::kernels::cr::sine::INVERSE_PI;
use crate::kernels::{Pair, rough};

/// An angle is computed this much larger, so that its low word does not underflow.
const LIFT: f64 = 1024.0;

/// The angle of (±`run`, `rise`) over π, for magnitudes whose residuals do not underflow.
fn half_turns(rise: Pair, run: Pair, is_leftward: Bool) -> Float {
    // Mirror the point into the first eighth of a turn.
    let is_steep = rise.high.gt(run.high);
    let (rise, run) = (Pair::select(is_steep, run, rise), Pair::select(is_steep, rise, run));
    // A slope beyond 1/2 is turned back by π/4. The difference of the high words is exact there.
    let turn = rise.high.gt(run.high * 0.5).select(run.high.literal(1.0), 0.0);
    let [high, low] = [(rise.high, run.high), (rise.low, run.low)]
        .map(|(rise, run)| (-turn).mul_add(run, rise).exact_mul(LIFT));
    let divisor = run.plus_smaller(rise.scaled(turn));

    // The slope t, lifted.
    let inverse = rough::seeded_reciprocal(divisor.high);
    let first = (high * inverse).unary(Op::Fence);
    let residual = (-first).mul_add(divisor.low, (-first).mul_add(divisor.high, high) + low);
    let slope = Pair::ordered_mul_add(residual, inverse, first);
    // atan t = t + t³·P(t²). The low word enters by the derivative, roughly 1 - t².
    let t = slope.high * LIFT.recip();
    let rest =
        (slope.high * (t * t)).mul_add(cubic_term(t).1, (-(t * t)).mul_add(slope.low, slope.low));
    let angle = Pair::new(slope.high, rest) * Pair::constant(t.format(), INVERSE_PI);

    // With θ = turn/4 + angle, the result is |θ|, |θ - 1/2|, |θ + 1/2| or |θ - 1|.
    let start = |steep: f64, flat: f64| is_steep.select(t.literal(steep * LIFT), flat * LIFT);
    let start = turn.mul_add(LIFT / 4.0, is_leftward.select(start(0.5, -1.0), start(-0.5, 0.0)));
    Pair::ordered_sum(start, angle.high).plus_low(angle.low).round().abs() * LIFT.recip()
}

/// The point's coordinates are first scaled, or replaced by those with the angle that C gives it.
fn atan2_pi(y: Float, x: Float) -> Float {
    let (rise, run) = (y.abs(), x.abs());
    let (sum, is_infinite) = (rise + run, |value: Float| value.eq(f64::INFINITY));
    // The higher scale gives the least subnormal a normal residual. What a value loses to the
    // lower one is far below the least subnormal in the quotient.
    let higher = 2f64.powi(2 * x.format().fraction_bits() + 4);
    let scale = sum.gt(2f64.powi(60)).select(x.literal(2f64.powi(-16)), higher);
    let scale = (is_infinite(rise) | is_infinite(run)).select(x.literal(0.0), scale);
    let scaled =
        |value: Float| is_infinite(value).select(x.literal(1.0), (value * scale).unary(Op::Fence));
    let run = sum.eq(0.0).select(x.literal(1.0), scaled(run));
    half_turns(scaled(rise).into(), run.into(), x.is_sign_negative()).with_sign_of(y)
}

fn atan_pi(x: Float) -> Float {
    // From 2^60 on, the result rounds to 1/2.
    let rise = x.abs().gt(2f64.powi(60)).select(x.literal(2f64.powi(60)), x.abs());
    half_turns(rise.into(), x.literal(1.0).into(), Bool::new(false)).with_sign_of(x)
}

fn asin_pi(x: Float) -> Float {
    in_domain(x, half_turns(x.abs().into(), other_leg(x), Bool::new(false)).with_sign_of(x))
}

fn acos_pi(x: Float) -> Float {
    in_domain(x, half_turns(other_leg(x), x.abs().into(), x.is_sign_negative()))
}

/// √(1 - x²).
fn other_leg(x: Float) -> Pair {
    let square = Pair::product(x, x);
    Pair::ordered_sum(x.literal(1.0), -square.high).plus_low(-square.low).normalized().sqrt()
}

fn in_domain(x: Float, result: Float) -> Float {
    x.abs().le(1.0).select(result, f64::NAN)
}

pub(super) fn define(library: &mut Library) {
    const SCRIPTS: &[&str] = &["trig.sollya", "rough.sollya", "cr.sollya"];
    library
        .math("asinpi", "asin(x)/pi", asin_pi)
        .accuracy(Ulp(1))
        .ordinary(-1.0..1.0)
        .mix("clamped cosines", [uniform(-1.0..1.0).with(0.2, 1.0)])
        .worst(F32, 0.753, &[0xbebd9a47])
        .worst(F64, 0.749, &[0x1b6373bde1f9b8])
        .fitted_by(SCRIPTS);
    library
        .math("acospi", "acos(x)/pi", acos_pi)
        .accuracy(Ulp(1))
        .ordinary(-1.0..1.0)
        .mix("clamped cosines", [uniform(-1.0..1.0).with(0.2, 1.0)])
        .worst(F32, 0.749, &[0x3f6e6480])
        .worst(F64, 0.664, &[0x3fedf4665d200a23])
        .fitted_by(SCRIPTS);
    library
        .math("atanpi", "atan(x)/pi", atan_pi)
        .accuracy(Ulp(1))
        .ordinary(-10.0..10.0)
        .mix("wide magnitudes", [magnitudes(1e-6..1e6).signed()])
        .worst(F32, 0.757, &[0xbece14e7])
        .worst(F64, 0.749, &[0x1b6373bde1f9b8])
        .fitted_by(SCRIPTS);
    library
        .math("atan2pi", "atan(x/y)/pi, in the quadrant of the point (y, x)", atan2_pi)
        .accuracy(Ulp(1))
        .ordinary(-100.0..100.0)
        .mix("on an axis", [uniform(-1.0..1.0).with(0.2, 0.0), uniform(-1.0..1.0).with(0.2, 0.0)])
        .worst(F32, 0.749, &[0xc0af226e, 0x7f000ab5])
        .worst(F64, 0.749, &[0xc005089e773a835b, 0x7fd00b0006ba338c])
        .fitted_by(SCRIPTS);
}
