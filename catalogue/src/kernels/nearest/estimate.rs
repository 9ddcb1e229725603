//! What a first path gives, and the tests of whether that decides the result.

use imf_ir::Format::{self, F32, F64};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Int};

use super::Accurate;
use super::range::{on_grid, power_of_two, shifted, two_to, whole};
use super::scale::Scale;
use super::tables::short_above;
use crate::kernels::Pair;

/// value·2^exponent, where the value is off by at most |size|·doubt. That includes u of its low
/// word, which the test rounds. For a result in f32 the value is one word, without an exponent.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub value: Pair,
    pub size: Float,
    pub doubt: f64,
    pub exponent: Option<Int>,
}

impl Estimate {
    pub fn new(value: Pair, size: Float, doubt: f64) -> Self {
        Self { value, size, doubt, exponent: None }
    }

    pub fn relative(value: Pair, doubt: f64) -> Self {
        Self::new(value, value.high, doubt)
    }

    pub fn times_two_to(self, exponent: Int) -> Self {
        Self { exponent: Some(exponent), ..self }
    }

    /// The exact value, where it `is_short`: it has at most [`Self::short_bits`], and the error is
    /// below half of the last. A pair must be from 1/2 to 4.
    pub fn snapped(self, format: Format, is_short: Bool) -> Self {
        let (Pair { high, low }, bits) = (self.value, Self::short_bits(format));
        let value = if format == F32 {
            let unit = 1u64 << (53 - bits);
            is_short.select(((high.bits() + unit / 2) & !(unit - 1)).as_float(F64), high).into()
        } else {
            Pair::new(high, is_short.select(on_grid(low, -bits), low))
        };
        Self { value, size: (!is_short).select(self.size, 0.0), ..self }
    }

    /// The most significant bits of a value that can be [snapped](Self::snapped).
    pub fn short_bits(format: Format) -> i32 {
        if format == F32 { 38 } else { 62 }
    }

    /// Whether both ends of the interval round alike, and to what. An exact zero is +0. A result
    /// with an exponent must be normal.
    pub(super) fn rounded(self, format: Format) -> (Bool, Float) {
        let end = |doubt| self.value.high + self.size.mul_add(doubt, self.value.low);
        let [lower, upper] = [-self.doubt, self.doubt].map(|it| end(it).convert(format, Nearest));
        (lower.eq(upper), self.exponent.map_or(upper, |n| shifted(upper, n)))
    }

    /// The same, where a positive result may be subnormal or overflow.
    pub(super) fn rounded_anywhere(self, format: Format) -> (Bool, Float) {
        let Some(n) = self.exponent else { return self.rounded(format) };
        let scale = Scale::new(self.value.round(), n);
        let value = Pair::ordered_sum(scale.bias, self.value.high).plus_low(self.value.low);
        // The low word is rounded twice, and has gained u of the bias.
        let size = scale.bias.mul_add(short_above(two_to(-105) / self.doubt), self.size.abs());
        let (is_decided, rounded) = Self::new(value, size, 2.0 * self.doubt).rounded(format);
        (is_decided, scale.applied(rounded))
    }

    /// The error as a share of its bound.
    pub(super) fn share_of_doubt(self, right: Accurate) -> Float {
        let [own, other] = [self.exponent, right.exponent].map(|n| n.unwrap_or(whole(0)));
        let Pair { high, low } = self.value;
        let error = (right.value.scaled(power_of_two(other - own)) - high - low).sum().abs();
        // A smaller value's low words underflow, and a smaller error may be the accurate path's.
        let is_measured = !high.abs().lt(two_to(-800)) & !error.le(high.abs() * two_to(-130));
        is_measured.select(error / self.size.abs() * self.doubt.recip(), 0.0)
    }
}
