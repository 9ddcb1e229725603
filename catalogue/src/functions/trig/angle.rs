//! The angle of a point, which the inverse functions share.
//!
//! A point is turned by the multiple of π/4 that leaves it a small slope t. An odd multiple leaves
//! a t so small beside the result that the roundings of the turn hardly count. The plain `F64`
//! functions turn it by the nearest angle of a table instead.

use imf_ir::Format::F64;
use imf_ir::Op;
use imf_ir::build::{Bool, Float, Handle};

use crate::fitted::cr::{LONG_ATAN, PI};
use crate::fitted::trig::{ATAN_F32, ATAN_F64};
use crate::kernels::cr::accurate::{constant, polynomial};
use crate::kernels::{ByFormat, Pair, rough};

/// The largest slope that the plain functions do not turn, and so the reach of their polynomial.
pub(super) const FLAT: f64 = 0.625;

/// About tan(π/8), the steepest slope that the correctly rounded functions leave.
pub(super) const STEEPEST: f64 = 0.4142;

/// rise/run within 1.5 ULP in `F32`, and the reciprocal that gave it.
pub(super) fn slope(rise: Float, run: Float) -> (Float, Float) {
    let inverse = rough::seeded_reciprocal(run);
    ((rise * inverse).unary(Op::Fence), inverse)
}

/// 1/run within 0.51 ULP, for an `F64` well within the range of `F32`.
pub(super) fn inverse_of(run: Float) -> Float {
    // With e = 1 - run·y, it is y·(1 + e + e² + …).
    let seed = rough::narrowed_reciprocal(run);
    let error = (-run).mul_add(seed, 1.0);
    seed.mul_add(error.mul_add(error, error), seed)
}

/// Two factors of atan t - t.
pub(super) fn cubic_term(t: Float) -> (Float, Float) {
    (t * (t * t), (t * t).polynomial(t.pick_list(&ATAN_F32, &ATAN_F64)))
}

/// The direction (1, 0), (1, 1) or (0, 1), and its angle in eighths of a turn.
pub(super) fn turn(has_cos: Bool, has_sin: Bool) -> (Float, Float, Float) {
    let [cos, sin] = [has_cos, has_sin].map(|has| has.select(Float::new(F64, 1.0), 0.0));
    (cos, sin, has_cos.select(sin, 2.0))
}

/// The angle of a point in the first quadrant.
pub(super) fn accurate_angle(rise: Pair, run: Pair) -> Pair {
    let (cos, sin, eighths) =
        turn(run.high.gt(rise.high * STEEPEST), rise.high.gt(run.high * STEEPEST));
    // The point times the conjugate of (cos, sin) has this slope.
    let t =
        (rise.scaled(cos) - run.scaled(sin)).normalized() / (rise.scaled(sin) + run.scaled(cos));
    t * polynomial(t * t, "atan", &LONG_ATAN) + constant(PI).scaled(eighths.exact_mul(0.25))
}
