//! The logarithm, log |z| + i·arg z, with its cut along the negative real axis; and |z| and arg z.

use imf_ir::Format::{F32, F64};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, branch, unless_rare};

use super::super::power_root::norm;
use super::super::trig::atan2;
use super::arithmetic::is_finite;
use super::wide::{Range, Wide};
use super::{Complex, is_infinite};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::uniform;
use crate::fitted::exp::LN_2;
use crate::kernels::exp::power_of_two;
use crate::kernels::log::{fine_log, log_of_one_plus};
use crate::kernels::rough::{is_in_binades, is_within, seeded_reciprocal};
use crate::kernels::{ByFormat, Pair};

fn clog(x: Float, y: Float) -> Complex {
    let of_norm = |range: Range| log_of_modulus(range.of(x), range.of(y)).round();
    let norm = (Range::Moderate.of(x).square() + Range::Moderate.of(y).square()).value.high;
    // What the squares lose to underflow does not count in these binades.
    let is_moderate = is_in_binades(norm, x.pick(-90, -900), x.pick(120, 1000));
    let is_on_circle = is_within(norm - 1.0, 2f64.powi(x.pick(-16, -32)));
    let rare = || {
        let is_regular = is_finite(x, y) & (x.ne(0.0) | y.ne(0.0));
        let extreme = || branch(is_regular, || of_norm(Range::Any), || log_of_special(x, y));
        branch(is_on_circle, || beside_circle(x, y), extreme)
    };
    (unless_rare(is_moderate & !is_on_circle, || of_norm(Range::Moderate), rare), atan2(y, x))
}

/// log |z| = log(x² + y²)/2, within 2^-33 or 2^-65 of itself, and u².
pub(super) fn log_of_modulus(x: Wide, y: Wide) -> Pair {
    let mut norm = x.square() + y.square();
    if let Some(n) = norm.exponent {
        // A small exponent joins the value, since their logarithms could cancel.
        let near = n.abs().lt(8).select(n, 0);
        norm = norm.scaled(power_of_two(x.value.high.format(), near)).times_two_to(-near);
    }
    let Wide { value: Pair { high, low }, exponent } = norm;
    // log(high + low) = log high + low/high.
    let of_high = fine_log(high);
    let log = Pair::new(of_high.high, low.mul_add(seeded_reciprocal(high), of_high.low));
    exponent.map_or(log, |n| binades(n.to_float(high.format(), Nearest)) + log).scaled(0.5)
}

/// log |z| where t = x² + y² - 1 is so small that log(1 + t) = t - t²/2.
fn beside_circle(x: Float, y: Float) -> Float {
    let (first, second) = (Pair::product(x, x), Pair::product(y, y));
    let sum = Pair::sum(first.high, second.high);
    // t is the sum of five floats. Two pairs hold them exactly, and cancel exactly if at all.
    let t = Pair::ordered_sum(sum.high - 1.0, sum.low) + Pair::sum(first.low, second.low);
    let rounded = t.round();
    (t.high + rounded.exact_mul(-0.5).mul_add(rounded, t.low)) * 0.5
}

/// log |z| for a zero, or where a part is not finite.
pub(super) fn log_of_special(x: Float, y: Float) -> Float {
    let otherwise = (x.is_nan() | y.is_nan()).select(x.literal(f64::NAN), f64::NEG_INFINITY);
    (is_infinite(x) | is_infinite(y)).select(x.literal(f64::INFINITY), otherwise)
}

/// log(1 + g) for g ≥ 0, within 1.9 ULP: that of the real function, and the rounding of g.
pub(super) fn log_of_one_more(g: Wide) -> Float {
    let Some(exponent) = g.exponent else { return log_of_one_plus(g.round()) };
    // From 2^70 on, the 1 does not count.
    let excess = (exponent - 70).max(0);
    let log = log_of_one_plus(g.times_two_to(-excess).round());
    (binades(excess.to_float(log.format(), Nearest)) + log).round()
}

/// n·ln 2.
fn binades(n: Float) -> Pair {
    Pair::constant(n.format(), LN_2) * n
}

pub(super) fn define(library: &mut Library) {
    library
        .math("clog", "log(x + iy)", clog)
        .accuracy(Ulp(2))
        .mix("unit square", [uniform(-1.0..1.0), uniform(-1.0..1.0)])
        .worst(F32, 0.906, &[0xeb1e, 0x80008001])
        .worst(F64, 0.749, &[0x7fe453f7ee03a752, 0xc01ff9d77bcfed70])
        .fitted_by(&["log.sollya", "trig.sollya"]);
    library
        .math("cabs", "|x + iy|, which is hypot(x, y)", |x, y| norm(&[x, y]))
        .accuracy(Ulp(1))
        .worst(F32, 0.834, &[0x8040578a, 0x40578b])
        .worst(F64, 0.831, &[0x8dd8afcbc23a6, 0x8000d6ff40a39])
        .fitted_by(&["rough.sollya"]);
    library
        .math("carg", "the angle of x + iy, which is atan2(y, x)", |x, y| atan2(y, x))
        .accuracy(Ulp(1))
        .worst(F32, 0.906, &[0xeb1e, 0x80008001])
        .worst(F64, 0.749, &[0x7fe453f7ee03a752, 0xc01ff9d77bcfed70])
        .fitted_by(&["trig.sollya"]);
}
