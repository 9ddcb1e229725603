//! The sum of a few squares, and its root.

use imf_ir::build::{Bool, Float};

use crate::kernels::ByFormat;
use crate::kernels::rough::{from_upper_word, square_roots, upper_word};

/// Values of any sign. If one is a NaN, so is the sum of their squares.
#[derive(Clone)]
pub(super) struct Values {
    largest: Float,
    others: Vec<Float>,
}

impl Values {
    pub fn of(values: &[Float]) -> Self {
        let (mut largest, mut others) = (values[0], Vec::new());
        for &value in &values[1..] {
            let format = value.format();
            let wins = value.abs().gt(largest.abs());
            let larger = format.pick(largest.abs().max(value.abs()), wins.select(value, largest));
            // Of the two encodings, the one that is not the larger's.
            others.push((largest.bits() ^ value.bits() ^ larger.bits()).as_float(format));
            largest = larger;
        }
        Self { largest, others }
    }

    /// The values times a power of two that brings them below 2^4, that power and its reciprocal.
    pub fn scaled(&self) -> (Self, Float, Float) {
        let format = self.largest.format();
        // With two more bits cleared, the exponent leaves room for both scales to be normal.
        let unit = (format.power_of_two(format.min_exponent()) >> (format.bits() - 32)) as u32;
        let field = upper_word(self.largest) & ((1 << 31) - 4 * unit);
        let down = from_upper_word(field.literal((1 << 31) - 3 * unit) - field, format);
        let others = self.others.iter().map(|&value| value * down).collect();
        (Self { largest: self.largest * down, others }, down, from_upper_word(field | unit, format))
    }

    /// Whether all are zeros.
    pub fn is_origin(&self) -> Bool {
        self.largest.eq(0.0) & self.sum().eq(0.0)
    }

    /// The value of the largest magnitude. In `F32` it is a NaN only if all are.
    pub fn largest(&self) -> Float {
        self.largest
    }

    /// The largest square comes last, so that only one rounding is at the sum's own size.
    pub fn sum(&self) -> Float {
        self.sum_from(self.others[0] * self.others[0])
    }

    /// The sum of [`Self::scaled`] values, or a far smaller normal number in place of 0.
    pub fn positive_sum(&self) -> Float {
        let least = self.largest.pick(2f64.powi(-120), 2f64.powi(-1000));
        self.sum_from(self.others[0].mul_add(self.others[0], least))
    }

    fn sum_from(&self, first: Float) -> Float {
        let later = self.others[1..].iter().chain([&self.largest]);
        later.fold(first, |sum, &value| value.mul_add(value, sum))
    }

    /// The root of the sum, by one Newton step. With two values that step takes in what the sum
    /// has lost, and the one rounding left is at the size of the smaller square: 0.18 ULP.
    pub fn root(&self) -> Float {
        let sum = self.sum();
        let (rough, inverse) = square_roots(sum);
        let mut residual = (-rough).mul_add(rough, sum);
        if let [small] = self.others[..] {
            residual = residual + small.mul_add(small, self.largest.mul_add(self.largest, -sum));
        }
        residual.mul_add(inverse.exact_mul(0.5), rough)
    }
}
