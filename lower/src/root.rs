//! Correctly rounded square roots, and their reciprocals in `F32`, mostly from a seed of 1/√x.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, Handle, branch, unless_rare};
use imf_ir::{Grade, Instruction, Op, Rounding, Seed, Support, Target, Type};

use crate::rounding::{Side, has_minus_sign, round_from, significand, stepped, unpack};

fn rsqrt_seed(x: Float) -> Float {
    x.unary(Op::Seed(Seed::Rsqrt, Grade::Coarse))
}

/// x - root².
fn residual(x: Float, root: Float) -> Float {
    (-root).mul_add(root, x)
}

/// One Newton step from a `seed` of 1/√x with well over half the precision: a float next to √x, and
/// √x itself if that is a float.
fn root_from(x: Float, seed: Float) -> Float {
    let rough = x * seed;
    residual(x, rough).mul_add(slope_from(seed), rough)
}

/// About 1/(2√x). The seed of a flushed negative x is -∞, which only a positive slope makes a NaN.
fn slope_from(seed: Float) -> Float {
    seed.abs().exact_mul(0.5)
}

/// `root(x)`, which is x^(`halves`/2), with a tiny `F32` scaled so that neither a seed is flushed nor
/// a residual underflows.
pub(crate) fn with_tiny_lifted(x: Float, halves: i32, root: impl Fn(Float) -> Float) -> Float {
    let lift = 2f64.powi(F32.fraction_bits() + 2);
    let tiny = x.lt(F32.min_normal() * lift);
    let root = root(tiny.select(x.exact_mul(lift * lift), x));
    tiny.select(root.exact_mul(lift.powi(-halves)), root)
}

/// A target whose own directed root is slow has directed fma, and fine or high-word seeds.
pub(crate) fn sqrt(x: Float, rounding: Rounding, target: &dyn Target) -> Float {
    match (x.format(), target.support(Instruction::uniform(Op::Sqrt(rounding), x.format()))) {
        (F64, Support::Slow) => directed_from_high_word(x, rounding),
        (F64, _) => sqrt_from_nearest(x, rounding),
        (_, Support::Slow) => directed_from_fine_seed(x, rounding),
        _ => {
            let root = with_tiny_lifted(x, 1, |x| sqrt_from_coarse_seed(x, rounding));
            (x.eq(0.0) | x.eq(f64::INFINITY)).select(x, root)
        }
    }
}

fn directed_from_fine_seed(x: Float, rounding: Rounding) -> Float {
    let seed = x.unary(Op::Seed(Seed::Sqrt, Grade::Fine));
    // Negating the encoding gives 1/(2·seed), up to an eighth too large.
    let slope = (-seed.bits() + (F32.power_of_two(0) + F32.power_of_two(-1))).as_float(F32);
    // The seed is within two steps, so this is within three quarters of one.
    let root = residual(x, seed).mul_add(slope, seed);
    // The last correction is under one step, so only its sign matters.
    let rounded = residual(x, root).fma(slope, root, rounding);
    // Below 2^-100 the residual underflows. Zeros, infinities and NaNs give larger encodings too.
    let exact_residual = slope.bits().lt(F32.power_of_two(49));
    unless_rare(exact_residual, || rounded, || x.unary(Op::Sqrt(rounding)))
}

fn directed_from_high_word(x: Float, rounding: Rounding) -> Float {
    let seed = x.unary(Op::Seed(Seed::Rsqrt, Grade::HighWord));
    let refined = seed.exact_mul(0.5).mul_add((-(x * seed)).mul_add(seed, 1.0), seed);
    let root = root_from(x, refined);
    // Only the sign of this correction matters.
    let rounded = residual(x, root).fma(slope_from(refined), root, rounding);
    // The residual is a multiple of ulp(root)². Zeros, infinities and flushed seeds end in a NaN.
    let exact_residual = root.ge(2f64.powi((F64.min_exponent() + F64.fraction_bits()) / 2 + 1));
    unless_rare(exact_residual, || rounded, || x.unary(Op::Sqrt(rounding)))
}

fn sqrt_from_nearest(x: Float, rounding: Rounding) -> Float {
    let root = x.sqrt();
    let (excess, steps) = match rounding {
        Rounding::Up => (root.mul_add(root, -x), 1),
        _ => (residual(x.abs(), root), -1),
    };
    has_minus_sign(excess).select(stepped(root, root.bits().literal(steps)), root)
}

fn sqrt_from_coarse_seed(x: Float, rounding: Rounding) -> Float {
    let root = root_from(x, rsqrt_seed(x));
    if rounding != Rounding::Nearest {
        return round_from(root, Side::of(residual(x, root)), rounding);
    }
    // Tuckerman's test: s is nearest exactly when s·s⁻ < x ≤ s·s⁺.
    let [lower, higher] = [-1, 1].map(|steps| stepped(root, root.bits().literal(steps)));
    let not_higher = (-root).mul_add(lower, x).le(0.0).select(lower, root);
    (-root).mul_add(higher, x).gt(0.0).select(higher, not_higher)
}

/// e = 1 - x·y², within 2^-23 of itself. Then 1/√x = y·(1 + e/2 + 3e²/8 + …).
fn rsqrt_residual(x: Float, y: Float) -> Float {
    let high = x * y;
    (-x.mul_add(y, -high)).mul_add(y, (-high).mul_add(y, 1.0))
}

/// The nearest float to 1/√x for a positive normal x, on a target with fine seeds.
pub fn rsqrt_of_normal(x: Float) -> Float {
    rsqrt_from_fine_seed(x, |e| e)
}

/// With 13/32 for 3/8 it is right for every significand and every fine seed, as a test shows.
fn rsqrt_from_fine_seed(x: Float, tamed: impl Fn(Float) -> Float) -> Float {
    let y = x.unary(Op::Seed(Seed::Rsqrt, Grade::Fine));
    let e = tamed(rsqrt_residual(x, y));
    (y * e).mul_add(e.mul_add(13.0 / 32.0, 0.5), y)
}

/// Two roundings, of values on either side of 1/√x and within 2^-36 of it, since |e| < 2^-19.
pub fn rsqrt_bracket(x: Float) -> [Float; 2] {
    let y = rsqrt_seed(x);
    let step = y * rsqrt_residual(x, y);
    [-1.0, 1.0].map(|side| step.mul_add(0.5 + side * 2f64.powi(-18), y))
}

pub(crate) fn rsqrt(x: Float, target: &dyn Target) -> Float {
    if has_fine_seeds(target) {
        // The residual of 0 or ∞ is a NaN. A positive number in its place leaves the seed as it is.
        let unless_flushed = |x| rsqrt_from_fine_seed(x, |e| e.min(1.0));
        let lift = 2f64.powi((F32.fraction_bits() + 1) / 2);
        let lifted = || unless_flushed(x.exact_mul(lift * lift)).exact_mul(lift);
        // The rough root is infinite only for a flushed x.
        let root = x * x.unary(Op::Seed(Seed::Rsqrt, Grade::Fine));
        return unless_rare(root.ne(f64::INFINITY), || unless_flushed(x), lifted);
    }
    // The bracket is one float for all but about one input in 2^16, and NaN for a special one.
    let [first, second] = rsqrt_bracket(x);
    let special = || x.lt(0.0).select(x.literal(f64::NAN), rsqrt_seed(x));
    let rare = || branch(x.gt(0.0) & x.is_finite(), || rsqrt_decided_exactly(x), special);
    unless_rare(first.eq(second), || first, rare)
}

pub(crate) fn has_fine_seeds(target: &dyn Target) -> bool {
    target.has(Instruction::uniform(Op::Seed(Seed::Rsqrt, Grade::Fine), F32))
}

fn rsqrt_decided_exactly(x: Float) -> Float {
    let format = x.format();
    // x = m·4^n with m in [1, 4), so that 1/√m is in (1/2, 1].
    let (fraction, exponent) = unpack(x, 0);
    let odd = (exponent & 1).unsigned();
    let [first, second] = rsqrt_bracket(stepped(fraction, odd << format.fraction_bits()));
    let (lower, higher) = (first.bits().min(second.bits()), first.bits().max(second.bits()));
    // As integers, m·midpoint² is within 2^63 of 2^73, so its low 64 bits tell on which side.
    let midpoint = (significand(lower.as_float(format)) << 1 | 1).cast(Type::S64);
    let m = (significand(fraction) << odd).cast(Type::S64);
    let nearest = (m * midpoint * midpoint).lt(0).select(higher, lower);
    (nearest - ((exponent >> 1).unsigned() << format.fraction_bits())).as_float(format)
}
