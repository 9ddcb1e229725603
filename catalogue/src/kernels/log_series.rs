//! Logarithms in `F32`: log x = k·log 2 + log(1 + f), with one polynomial in f.

use std::f64::consts::FRAC_1_SQRT_2;

use imf_ir::Format::F32;
use imf_ir::Op;
use imf_ir::Rounding::{Down, Nearest};
use imf_ir::build::{Float, Handle, Int, branch, unless_rare};

use super::Pair;
use super::log::Reduced;
use super::log_range::{is_positive_finite, log_of_special};
use super::rough::is_within;
use crate::fitted::exp::{LN_2, LN_2_F32, LOG10_2_F32};
use crate::fitted::log::{LOG1P_F32, LOG2_F32, LOG10_F32, SKEWED_LOG1P_F32};

/// The lowest bit of the exponent field.
const UNIT: f64 = (1 << F32.fraction_bits()) as f64;

/// The argument of a logarithm, as 2^k·(1 + f).
#[derive(Clone, Copy)]
pub(crate) struct Series {
    /// k·[`UNIT`], which saves a shift; or the logarithm, if that is infinite or a NaN.
    field: Float,
    f: Float,
    /// Those of the natural logarithm, for the interval of f.
    coefficients: &'static [f64],
}

impl Series {
    /// With 1 + f in [1/√2, √2).
    pub fn of(x: Reduced) -> Self {
        Self::starting_at(FRAC_1_SQRT_2, x, &LOG1P_F32)
    }

    /// The same, for any x at all.
    pub fn of_any(x: Float) -> Self {
        Self::of(Reduced::new(x)).or_extreme(x, FRAC_1_SQRT_2)
    }

    /// Of 1 + x, for any x and for [`Self::log`]. With f in [-1/4, 1/2] and taken from x itself, no
    /// bit that counts is lost.
    pub fn of_one_plus(x: Float) -> Self {
        // Rounding the sum down keeps each x on its own side of the ends.
        let sum = x.binary(Op::FloatAdd(Down), 1.0);
        let field = exponent_field(Reduced::new(sum), 0.75);
        let scale = (x.literal(1.0).bits() - field).as_float(F32);
        let (field, f) = (field.signed().to_float(F32, Nearest), x.mul_add(scale, scale - 1.0));
        Self { field, f, coefficients: &SKEWED_LOG1P_F32 }.or_extreme(sum, 0.75)
    }

    fn starting_at(start: f64, x: Reduced, coefficients: &'static [f64]) -> Self {
        let field = exponent_field(x, start);
        let f = (x.word - field).as_float(F32) - 1.0;
        Self { field: field.signed().to_float(F32, Nearest), f, coefficients }
    }

    /// Itself if 2^±k are normal, which takes a positive finite x; else that of x anew. All inputs
    /// then share the polynomial, and a zero costs little more than the branch.
    fn or_extreme(self, x: Float, start: f64) -> Self {
        let anew = || {
            let Self { field, f, .. } = Self::starting_at(start, Reduced::of_any(x), &[]);
            (is_positive_finite(x).select(field, log_of_special(x)), f)
        };
        let of_zero = || (x.literal(f64::NEG_INFINITY), x);
        let is_moderate = is_within(self.field, f64::from(-F32.min_exponent()) * UNIT);
        let (field, f) =
            unless_rare(is_moderate, || (self.field, self.f), || branch(x.eq(0.0), of_zero, anew));
        Self { field, f, ..self }
    }

    /// The natural logarithm. The small terms are precise enough for log(1 + f) to be rounded alone.
    pub fn log(self) -> Float {
        let f = self.f;
        self.plus_multiple(LN_2_F32, (f * f).mul_add(f.polynomial(self.coefficients), f))
    }

    /// The same within 2^-24, as an exact multiple of about ln 2 and a rest below 0.35.
    pub fn split_log(self) -> Pair {
        let (f, short) = (self.f, (LN_2[0] * 65536.0).round() / 65536.0);
        let fraction = (f * f).mul_add(f.polynomial(self.coefficients), f);
        let rest = self.field.mul_add(Float::nearest(F32, (LN_2[0] - short) / UNIT), fraction);
        Pair::new(self.field.exact_mul(short / UNIT), rest)
    }

    /// [`Self::log`] plus a small a·b.
    pub fn log_plus_product(self, a: Float, b: Float) -> Float {
        let f = self.f;
        self.plus_multiple(LN_2_F32, f + (f * f).mul_add(f.polynomial(self.coefficients), a * b))
    }

    /// In base 2, where the quadratic coefficient is large, so that -1/2 of it is added apart.
    pub fn log2(self) -> Float {
        let (f, [high, low, quadratic, ..]) = (self.f, LOG2_F32);
        let tail = f.polynomial(&[&[quadratic + 0.5], &LOG2_F32[3..]].concat());
        self.field.mul_add(1.0 / UNIT, f.mul_add(high, f * f.mul_add(tail, f.mul_add(-0.5, low))))
    }

    /// In base 10.
    pub fn log10(self) -> Float {
        let f = self.f;
        self.plus_multiple(LOG10_2_F32, f.mul_add(LOG10_F32[0], f * f.polynomial(&LOG10_F32[1..])))
    }

    /// `fraction` + k·log 2, with that logarithm as a product.
    fn plus_multiple(self, [short, rest]: [f64; 2], fraction: Float) -> Float {
        self.field.exact_mul(short / UNIT).mul_add(rest, fraction)
    }
}

/// k in its place in the encoding, for a 1 + f from `start` on.
fn exponent_field(x: Reduced, start: f64) -> Int {
    x.above(start).unsigned() & (u32::MAX << F32.fraction_bits())
}
