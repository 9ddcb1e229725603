//! z^w = e^(w·log z), with the logarithm in pairs.
//!
//! Angles are counted in half turns, so that the whole powers of a number on an axis or a diagonal
//! have exact zeros.

use imf_ir::Format::{F32, F64};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle, branch, unless_rare};
use imf_ir::{Op, Type};

use super::Complex;
use super::arithmetic::{infinite_product, is_finite};
use super::exp::{limited, moderate_limit, polar, without_angle};
use super::log::{log_of_modulus, log_of_special};
use super::wide::{Range, Wide, are_moderate};
use crate::definition::Accuracy::Measured;
use crate::definition::Library;
use crate::definition::mix::{always, integers, uniform};
use crate::fitted::complex::HALF_TURNS;
use crate::kernels::cr::sine::INVERSE_PI;
use crate::kernels::exp::Whole;
use crate::kernels::pieces::columns;
use crate::kernels::reduce::{Reduced, half_pi, split_half_turns};
use crate::kernels::rough::{flipped, is_within, seeded_reciprocal};
use crate::kernels::{ByFormat, Pair};

fn cpow(x: Float, y: Float, c: Float, d: Float) -> Complex {
    let logarithm = |range: Range| {
        let (x, y) = (range.of(x), range.of(y));
        let (rise, run) = Wide::in_ratio(y, x);
        (log_of_modulus(x, y), half_turns_of(rise, run))
    };
    let moderate = || {
        let (log, angle) = logarithm(Range::Moderate);
        times(log, angle, c, d)
    };
    let extreme = || {
        let (log, angle) = logarithm(Range::Any);
        // Where a product could overflow, a far smaller w has left the range as well.
        let is_huge = !is_within(c.abs().max(d.abs()), 2f64.powi(x.pick(112, 1000)));
        let is_far = (log.high.abs() + angle.high.abs()).gt(0.125);
        let share = (is_huge & is_far).select(c.literal(2f64.powi(-12)), 1.0);
        times(log, angle, c * share, d * share)
    };
    let has_base = x.ne(0.0) | y.ne(0.0);
    let is_moderate = are_moderate(&[x, y]) & is_within(c.abs() + d.abs(), 2f64.powi(100));
    let (growth, phase) = unless_rare(is_moderate & has_base, moderate, extreme);

    let (cos, sin) = cos_sin_of_half_turns(phase);
    let out_of_range = || {
        let high = limited(growth.high);
        polar(Range::Any, Pair::new(high, high.eq(growth.high).select(growth.low, 0.0)), cos, sin)
    };
    let is_regular = is_finite(x, y) & is_finite(c, d) & has_base;
    let rare = || branch(is_regular, out_of_range, || special(x, y, c, d));
    let is_in_range = is_regular & is_within(growth.high, moderate_limit(x));
    unless_rare(is_in_range, || polar(Range::Moderate, growth, cos, sin), rare)
}

/// (`log` + iπ·`angle`)·(c + id): the real part, and the imaginary one over π.
fn times(log: Pair, angle: Pair, c: Float, d: Float) -> (Pair, Pair) {
    let pi = half_pi(c.format()).scaled(2.0);
    let growth = log * c - angle * pi * d;
    let phase = angle * c + log * Pair::constant(c.format(), INVERSE_PI) * d;
    (Pair::sum(growth.high, growth.low), phase)
}

/// atan2(y, x)/π within 2^-34 or 2^-63 of itself, unless it is near underflow.
fn half_turns_of(y: Float, x: Float) -> Pair {
    let (a, b, format) = (y.abs(), x.abs(), x.format());
    // Mirror the point into the first eighth of a turn, and turn it back by the nearest slope k/16.
    let is_steep = a.gt(b);
    let (rise, run) = (is_steep.select(b, a), is_steep.select(a, b));
    let k = Whole::nearest(rise * seeded_reciprocal(run), 16.0);
    let slope = k.times(1.0 / 16.0);
    let (rise, run) = ((-slope).mul_add(run, rise), Pair::ordered_mul_add(slope, rise, run));
    let t = (Range::Moderate.of(rise) / Range::Moderate.of(run)).value;
    // atan t = t - t³/3 + t⁵/5 - …, with |t| ≤ 1/32.
    let term = |n: i32| Float::nearest(format, (-1f64).powi(n) / f64::from(2 * n + 1));
    let (near, last) = (t.round(), x.pick(2, 6));
    let tail = (1..last).rev().fold(term(last), |sum, n| sum.mul_add(near * near, term(n)));
    let rest = Pair::new(t.high, (near * near * near).mul_add(tail, t.low)).normalized();

    let words = |pair: &[f64]| {
        let high = format.pick(f64::from(pair[0] as f32), pair[0]);
        [high, pair[0] - high + pair[1]]
    };
    let rows = Vec::from_iter(HALF_TURNS.chunks(2).map(words));
    let index = k.low_bits().cast(Type::U32) & 31;
    let rows = Vec::from_iter(rows.iter().map(|row| &row[..]));
    let row = columns::read("half_turns", format, index.min(16), &rows);
    let angle = Pair::new(row[0], row[1]).plus_smaller(rest * Pair::constant(format, INVERSE_PI));

    // The mirrors make θ, 1/2 - θ, 1/2 + θ or 1 - θ of it.
    let is_left = x.lt(0.0);
    let start = is_steep.select(x.literal(0.5), is_left.select(x.literal(1.0), 0.0));
    let angle = angle.scaled((is_steep ^ is_left).select(x.literal(-1.0), 1.0));
    let Pair { high, low } = Pair::ordered_sum(start, angle.high).plus_low(angle.low);
    Pair::new(flipped(high, y.bits()), flipped(low, y.bits()))
}

/// A zero sine has the sign of the angle, and a zero cosine is positive.
fn cos_sin_of_half_turns(angle: Pair) -> (Pair, Pair) {
    let turns = (angle.high * 0.5).unary(Op::RoundToIntegral(Nearest));
    let within_turn = Pair::sum(turns.mul_add(-2.0, angle.high), angle.low);
    let (quadrant, rest) = split_half_turns(within_turn.high);
    let pi = half_pi(rest.format()).scaled(2.0);
    let reduced = Reduced { quadrant, rest: pi * Pair::ordered_sum(rest, within_turn.low) };
    let (cos, sin) = (reduced.cos(), reduced.sin());
    let high = sin.high.eq(0.0).select(sin.high.with_sign_of(angle.high), sin.high);
    (Pair::new(cos.high + 0.0, cos.low), Pair::new(high, sin.low))
}

/// For z = 0, or where a part is not finite: 1 if w is 0, and else cexp(w·clog z).
fn special(x: Float, y: Float, c: Float, d: Float) -> Complex {
    // Only the signs of the logarithm's parts count, and whether they are finite or 0.
    let is_regular = is_finite(x, y) & (x.ne(0.0) | y.ne(0.0));
    let (larger, smaller) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
    let outward =
        larger.eq(1.0).select(smaller, smaller.mul_add(smaller, larger.mul_add(larger, -1.0)));
    let log = is_regular.select(outward.min(1.0), log_of_special(x, y));
    let is_along_axis = !x.is_sign_negative() & (y.eq(0.0) | x.eq(f64::INFINITY) & y.is_finite());
    let angle = is_along_axis.select(x.literal(0.0), 1.0).with_sign_of(y);
    let angle = (x.is_nan() | y.is_nan()).select(x.literal(f64::NAN), angle);
    let (growth, phase) = infinite_product(c, d, log, angle);
    let (real, imaginary) = without_angle(growth, phase);
    let is_one = c.eq(0.0) & d.eq(0.0);
    (is_one.select(x.literal(1.0), real), is_one.select(x.literal(0.0), imaginary))
}

pub(super) fn define(library: &mut Library) {
    let any = || uniform(-10.0..10.0);
    library
        .math("cpow", "a complex number to a complex power", cpow)
        .accuracy(Measured("in ULP of the modulus, times |w·log z|/128 where that is more"))
        .ordinary(-10.0..10.0)
        .then(-10.0..10.0)
        .then(-4.0..4.0)
        .mix("whole powers", [any(), any(), integers(2.0..9.0), always(0.0)])
        .worst(F32, 0.840, &[0xd9c7ae8c, 0xd9d2b2b9, 0xc0177359, 0x327e92fe])
        .worst(
            F64,
            0.695,
            &[0x3be850169cb99e6e, 0x3fefffc43365bbc6, 0x3fdec17096a1d22e, 0xbbd7741253c4817b],
        )
        .fitted_by(&["complex.sollya", "log.sollya", "exp.sollya", "trig.sollya"]);
}
