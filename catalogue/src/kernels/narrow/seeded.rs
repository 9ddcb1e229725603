//! Exponentials and logarithms from the hardware's own, on a target with fine seeds.
//!
//! A seed has ten bits to spare in `F16` and thirteen in `BF16`, so only a result next to a midpoint
//! could depend on it. In `F16` both ends of the seed's error are rounded, and the short body decides
//! the one input in a thousand for which they differ. `BF16` has at most three such inputs to a
//! function, which nudges of a few ULP move to the right side. A test tries every input.

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2};

use imf_ir::Format::{self, F16, F32};
use imf_ir::build::{Float, Handle, Int, branch, has_fine_seeds, unless_rare};
use imf_ir::{Grade, Op, Seed};

use super::lanes::rounded_together;

/// A ULP of an `F32` just below 1.
const ULP: f64 = 1.0 / (1 << 24) as f64;

/// For an `F16` argument, two values with the real result between them.
type Bracket = fn(Float) -> [Float; 2];

/// For a `BF16` argument, a value that rounds to the right result.
type Estimate = fn(Float) -> Float;

fn bodies(stem: &str) -> Option<(Bracket, Estimate)> {
    Some(match stem {
        "exp" => (|x| around_power(x, LOG2_E), exp),
        "exp2" => (|x| around_power(x, 1.0), |x| squared_power(x * 0.5)),
        "exp10" => (|x| around_power(x, LOG2_10), exp10),
        "log" => (|x| around_logarithm(x, LN_2), log),
        "log2" => (|x| around_logarithm(x, 1.0), |x| lifted_log2(x, 0.0)),
        "log10" => (|x| around_logarithm(x, LOG10_2), |x| lifted_log2(x, 0.0) * single(LOG10_2)),
        _ => return None,
    })
}

/// The function of this stem for one or two `lanes` in `F32`, as a word of results in `format`. It is
/// `computed` where no seed serves. Beside a single result the upper half may hold anything.
pub(crate) fn seeded_or(
    stem: &str,
    lanes: &[Float],
    format: Format,
    computed: impl Fn() -> Int,
) -> Int {
    let Some((bracket, estimate)) = bodies(stem) else { return computed() };
    let rounded = |values: &[Float]| rounded_together(values, format);
    let bracketed = || {
        let ends = Vec::from_iter(lanes.iter().copied().map(bracket));
        let [lower, higher] = match ends[..] {
            [first, second] => [0, 1].map(|end| rounded(&[first[end], second[end]])),
            // The ends of one lane share a word, and its halves trade places.
            _ => [rounded(&ends[0]), rounded(&ends[0]).permute(0, 0x1032)],
        };
        unless_rare(lower.eq(higher), || lower, &computed)
    };
    let estimated = || rounded(&Vec::from_iter(lanes.iter().copied().map(estimate)));
    branch(has_fine_seeds(), || if format == F16 { bracketed() } else { estimated() }, &computed)
}

/// b^x, for b = 2^`doublings`.
fn around_power(x: Float, doublings: f64) -> [Float; 2] {
    let exponent = if doublings == 1.0 { x } else { x * single(doublings) };
    [-8.0, 8.0].map(|ulps| seed(Seed::Exp2, exponent) * (1.0 + ulps * ULP))
}

/// The logarithm in the base that gives 2 the logarithm `of_two`.
fn around_logarithm(x: Float, of_two: f64) -> [Float; 2] {
    let log2 = seed(Seed::Log2, x);
    // The error is relative, or absolute next to 1. For 0, 1 and ∞ both ends are the result.
    let error = log2.abs().mul_add(single(6.0 * ULP * of_two), single(5.0 * ULP * of_two));
    let error = error.unary(Op::Saturate).min(log2.abs());
    [-error, error].map(|error| log2.mul_add(single(of_two), error))
}

/// The nudge is for -0.2246, 6.844 and 31.125, and leaves 57 alone.
fn exp(x: Float) -> Float {
    let nudge = x.mul_add(0.625 * ULP, 17.0 * ULP);
    squared_power(x.mul_add(single(LOG2_E / 2.0) - ULP, nudge))
}

/// The nudge is for -0.01117 and -0.01819.
fn exp10(x: Float) -> Float {
    squared_power(x.mul_add(single(LOG2_10 / 2.0), -6.0 * ULP))
}

/// (2^x)². A result may be subnormal in `F32`, which a seed is not, but its root is normal.
fn squared_power(x: Float) -> Float {
    seed(Seed::Exp2, x) * seed(Seed::Exp2, x)
}

/// The nudges are for 2.047e-16, 0.9922 and 1.706e-6, in this order. None moves log 1.
fn log(x: Float) -> Float {
    let log2 = lifted_log2(x, 192.0 * ULP);
    let below_one = (log2 * -256.0).unary(Op::Saturate);
    log2.mul_add(single(LN_2) + 2.0 * ULP, below_one * (-4.0 * ULP))
}

/// log2 x, plus a `nudge` below 2^-32. The lift also brings a subnormal into the seed's range.
fn lifted_log2(x: Float, nudge: f64) -> Float {
    let is_small = x.lt(2f64.powi(-32));
    let lifted = seed(Seed::Log2, is_small.select(x.exact_mul(2f64.powi(64)), x));
    is_small.select(lifted + (nudge - 64.0), lifted)
}

fn seed(function: Seed, x: Float) -> Float {
    x.unary(Op::Seed(function, Grade::Fine))
}

fn single(value: f64) -> Float {
    Float::nearest(F32, value)
}
