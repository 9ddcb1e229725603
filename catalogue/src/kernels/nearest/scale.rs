//! Rounding a value only once, although its product with a power of two may be subnormal.

use imf_ir::build::{Float, Int};

use super::range::power_of_two;

/// The value is to be rounded as a sum with `bias`.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// 0 if the result is normal. Else it is the least normal number, beside which a smaller one
    /// has the steps of the subnormals.
    pub bias: Float,
    n: Int,
}

impl Scale {
    /// For about `value`·2^n, with n within ±2000. Only a positive result may be subnormal.
    pub fn new(value: Float, n: Int) -> Self {
        let least = power_of_two((-n - 1022).max(-1023));
        Self { bias: value.abs().lt(least).select(least, 0.0), n }
    }

    /// The result, from that sum rounded. A zero is +0.
    pub fn applied(self, sum: Float) -> Float {
        let (value, half) = (sum + (-self.bias + 0.0), self.n >> 1);
        value.exact_mul(power_of_two(half)) * power_of_two(self.n - half)
    }
}
