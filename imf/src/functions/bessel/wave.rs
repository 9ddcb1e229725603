//! J and Y from 2 on, as a modulus times the cosine and the sine of a phase.

use imf_ir::Op;
use imf_ir::build::{Bool, Float, Handle};

use crate::definition::{Accuracy, Envelope};
use crate::fitted::bessel::{
    MODULUS0_F32, MODULUS0_F64, MODULUS1_F32, MODULUS1_F64, PHASE0_F32, PHASE0_F64, PHASE1_F32,
    PHASE1_F64, WAVE_LIMIT,
};
use crate::kernels::reduce::Reduced;
use crate::kernels::{ByFormat, Pair, rough};

/// Where the tables of J and Y end: with the last of 32 pieces centred on the whole numbers. `F64`
/// has none: it keeps the better accuracy that a wave has next to its zeros, on which the correctly
/// rounded functions rely.
pub(super) const TABLE_END: f64 = 31.5;

/// Next to the zeros of a wave, the error is relative to its modulus.
pub(super) const BEYOND_TWO: Accuracy = Accuracy::Envelope(Envelope {
    text: "where abs(x) > 2, with the amplitude min(1/2, sqrt(2/(pi abs(x))))",
    below: -2.0,
    above: 2.0,
    decays: true,
});

/// J + i·Y = `modulus`·e^(i·`phase`).
pub(super) struct Wave {
    modulus: Float,
    phase: Reduced,
    /// Then the modulus and the phase are NaNs, and both functions 0.
    is_at_infinity: Bool,
}

impl Wave {
    /// Below this the power series take over.
    pub const START: f64 = 2.0;

    pub fn of_order_0(x: Float) -> Self {
        let modulus = x.pick_list(&MODULUS0_F32, &MODULUS0_F64);
        Self::new(x, modulus, x.pick_list(&PHASE0_F32, &PHASE0_F64), 0)
    }

    pub fn of_order_1(x: Float) -> Self {
        let modulus = x.pick_list(&MODULUS1_F32, &MODULUS1_F64);
        Self::new(x, modulus, x.pick_list(&PHASE1_F32, &PHASE1_F64), 1)
    }

    pub fn first_kind(self) -> Float {
        self.times(self.phase.cos())
    }

    pub fn second_kind(self) -> Float {
        self.times(self.phase.sin())
    }

    fn new(x: Float, modulus: &[f64], shift: &[f64], order: i32) -> Self {
        // The polynomials are in 1/x - 1/4, about the middle of its range.
        let root = reciprocal_root(x).high;
        let (inverse, centred) = (root * root, root.mul_add(root, -0.25));
        // The modulus is (√(2/π) + P/x)/√x.
        let limit = Pair::constant(x.format(), WAVE_LIMIT);
        let excess = inverse.mul_add(centred.polynomial(modulus), limit.low);

        // The phase is x + Q/x - π/4 - order·π/2. The shift Q/x goes in before the reduction, so
        // that the rest stays within π/4.
        let angle = Pair::ordered_mul_add(inverse, centred.polynomial(shift), x);
        let Reduced { quadrant, rest } = Reduced::of_magnitude_less_quarter_pi(angle.high);
        let phase = Reduced { quadrant, rest: rest.plus_low(angle.low).normalized() };
        Self {
            modulus: root.mul_add(limit.high, root * excess),
            phase: phase.turned(-order),
            is_at_infinity: x.eq(f64::INFINITY),
        }
    }

    fn times(&self, factor: Pair) -> Float {
        let product = self.modulus.mul_add(factor.high, self.modulus * factor.low);
        self.is_at_infinity.select(product.literal(0.0), product)
    }
}

/// 1/√x for a positive normal x, by one step of Newton's method.
pub(super) fn reciprocal_root(x: Float) -> Pair {
    let y = rough::square_roots(x).1.unary(Op::Fence);
    let root = Pair::product(x, y);
    let residual = (-root.low).mul_add(y, (-root.high).mul_add(y, 1.0));
    Pair::ordered_mul_add(y.exact_mul(0.5), residual, y)
}
