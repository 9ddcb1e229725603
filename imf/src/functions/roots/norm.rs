//! Euclidean norms of two to four values, and their reciprocals.
//!
//! The values are scaled only if the plain sum of their squares is near an end of the range.

use imf_ir::build::{Bool, Float, Handle, branch, unless_rare};
use imf_ir::{Format, Grade, Op, Seed};

use super::rsqrt;
use crate::math::ByFormat;
use crate::math::rough::{from_upper_word, is_in_binades, square_roots, upper_word};

/// Values of any sign. If one is a NaN, so is the sum of their squares.
#[derive(Clone)]
struct Values {
    largest: Float,
    others: Vec<Float>,
}

impl Values {
    fn of(values: &[Float]) -> Self {
        let (mut largest, mut others) = (values[0], Vec::new());
        for &value in &values[1..] {
            let format = value.format();
            let wins = value.abs().gt(largest.abs());
            let larger = format.pick(largest.abs().max(value.abs()), wins.select(value, largest));
            others.push((largest.bits() ^ value.bits() ^ larger.bits()).as_float(format));
            largest = larger;
        }
        Self { largest, others }
    }

    /// The values times a power of two that brings them below 2^4, that power and its reciprocal.
    fn scaled(&self) -> (Self, Float, Float) {
        let format = self.largest.format();
        // With two more bits cleared, the exponent leaves room for both scales to be normal.
        let unit = (format.power_of_two(format.min_exponent()) >> (format.bits() - 32)) as u32;
        let field = upper_word(self.largest) & ((1 << 31) - 4 * unit);
        let down = from_upper_word(field.literal((1 << 31) - 3 * unit) - field, format);
        let others = self.others.iter().map(|&value| value * down).collect();
        (Self { largest: self.largest * down, others }, down, from_upper_word(field | unit, format))
    }

    /// The largest square comes last, so that only one rounding is at the sum's own size.
    fn sum(&self) -> Float {
        let first = self.others[0] * self.others[0];
        let later = self.others[1..].iter().chain([&self.largest]);
        later.fold(first, |sum, &value| value.mul_add(value, sum))
    }

    /// The root of the sum, by one Newton step. With two values that step takes in what the sum
    /// has lost, and the one rounding left is at the size of the smaller square: 0.18 ULP.
    fn root(&self) -> Float {
        let sum = self.sum();
        let (rough, inverse) = square_roots(sum);
        let mut residual = (-rough).mul_add(rough, sum);
        if let [small] = self.others[..] {
            residual = residual + small.mul_add(small, self.largest.mul_add(self.largest, -sum));
        }
        residual.mul_add(inverse.exact_mul(0.5), rough)
    }
}

pub(super) fn hypot(x: Float, y: Float) -> Float {
    norm(&[x, y])
}

pub(super) fn norm(arguments: &[Float]) -> Float {
    let values = Values::of(arguments);
    let extreme = || {
        let (scaled, _, up) = values.scaled();
        let root = (scaled.root() * up).unary(Op::Fence);
        any_is_infinite(arguments).select(root.literal(f64::INFINITY), root)
    };
    let sum = values.sum();
    if sum.format() == Format::F32 && arguments.len() > 2 {
        return nearest_root(sum, sqrt_bracket(sum), || sum.sqrt(), extreme);
    }
    unless_rare(is_moderate(sum), || values.root(), extreme)
}

pub(super) fn reciprocal_norm(arguments: &[Float]) -> Float {
    let values = Values::of(arguments);
    let extreme = || {
        let (scaled, down, _) = values.scaled();
        reciprocal_root(scaled.sum(), down, any_is_infinite(arguments))
    };
    let sum = values.sum();
    if sum.format() == Format::F32 {
        return nearest_root(sum, imf_lower::rsqrt_bracket(sum), || sum.unary(Op::Rsqrt), extreme);
    }
    unless_rare(is_moderate(sum), || rsqrt::of_moderate(sum), extreme)
}

/// scale/√sum, for the sum of the squares of values that were multiplied by `scale`.
pub(super) fn reciprocal_root(sum: Float, scale: Float, any_is_infinite: Bool) -> Float {
    let finite = sum.eq(0.0).select(sum.literal(f64::INFINITY), rsqrt::of_moderate(sum) * scale);
    any_is_infinite.select(sum.literal(0.0), finite)
}

fn any_is_infinite(values: &[Float]) -> Bool {
    values.iter().fold(Bool::new(false), |any, value| any | value.abs().eq(f64::INFINITY))
}

/// From this binade on, nothing that counts underflows in a sum or its residual.
fn lowest_binade(sum: Float) -> i32 {
    sum.pick(-96, -960)
}

fn is_moderate(sum: Float) -> Bool {
    is_in_binades(sum, lowest_binade(sum), sum.pick(126, 1000))
}

/// Two roundings of values on either side of √x, from an `F32` seed. They are NaN for an infinity.
fn sqrt_bracket(x: Float) -> [Float; 2] {
    let seed = x.unary(Op::Seed(Seed::Rsqrt, Grade::Coarse));
    let root = x * seed;
    let step = (-root).mul_add(root, x) * seed;
    [-1.0, 1.0].map(|side| step.mul_add(0.5 + side * 2f64.powi(-19), root))
}

/// A correctly rounded root of the sum, with one branch for an undecided `bracket` and for the ends
/// of the range. Which of the two rare cases it is does not depend on the seed.
fn nearest_root(
    sum: Float,
    [first, second]: [Float; 2],
    decided: impl FnOnce() -> Float,
    extreme: impl FnOnce() -> Float,
) -> Float {
    let rare = || branch(is_in_binades(sum, lowest_binade(sum), 128), decided, extreme);
    unless_rare(sum.ge(2f64.powi(lowest_binade(sum))) & first.eq(second), || first, rare)
}
