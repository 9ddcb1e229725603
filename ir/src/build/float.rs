//! Float values.

use std::ops::{Add, Div, Mul, Sub};

use super::handle::{handle, operators, ordered};
use super::{Any, Bool, Handle, Int, Operand, compute};
use crate::Rounding::Nearest;
use crate::meaning::float::{from_f64, to_f64};
use crate::{Format, NanTo, Op, Rounding, Type};

handle! {
    /// A float of any format. Operators round to nearest.
    Float: Type::Float(_)
}

ordered!(Float);
operators!(Float: Add add Op::FloatAdd(Nearest), Mul mul Op::FloatMul(Nearest));
operators!(Float: Div div Op::Divide(Nearest));

impl<T: Operand<Float>> Sub<T> for Float {
    type Output = Self;

    #[track_caller]
    fn sub(self, other: T) -> Self {
        self.add(-other.like(self))
    }
}

impl Operand<Float> for f64 {
    fn like(self, model: Float) -> Float {
        Float::new(model.format(), self)
    }
}

impl Float {
    /// A constant, which must be exact in the format.
    #[track_caller]
    pub fn new(format: Format, value: f64) -> Self {
        let bits = from_f64(format, value);
        assert!(value.is_nan() || to_f64(format, bits) == value, "{value:e} is no {format:?}");
        Self::from_bits(format, bits)
    }

    /// The constant nearest to `value`.
    pub fn nearest(format: Format, value: f64) -> Self {
        Self::from_bits(format, from_f64(format, value))
    }

    /// The constant of this encoding.
    #[track_caller]
    pub fn from_bits(format: Format, bits: u64) -> Self {
        Self(Any::constant(format.into(), bits))
    }

    /// The format.
    pub fn format(self) -> Format {
        let Type::Float(format) = self.ty() else { unreachable!() };
        format
    }

    /// The encoding, as an unsigned integer of at least 32 bits.
    pub fn bits(self) -> Int {
        self.bitcast(self.format().unsigned()).int().promoted()
    }

    /// The encoding without its sign.
    pub fn magnitude_bits(self) -> Int {
        self.bits() & self.format().magnitude_mask()
    }

    /// The encoding with only its sign left.
    pub fn sign_bits(self) -> Int {
        self.bits() & self.format().sign_mask()
    }

    /// Whether the sign bit is set.
    pub fn is_sign_negative(self) -> Bool {
        self.bits().cast(self.format().unsigned().with_sign(true)).promoted().lt(0)
    }

    /// Whether it is a NaN.
    pub fn is_nan(self) -> Bool {
        self.ne(self)
    }

    /// Whether it is neither infinite nor a NaN.
    pub fn is_finite(self) -> Bool {
        self.abs().lt(f64::INFINITY)
    }

    /// Whether it is finite and not zero.
    pub fn is_finite_nonzero(self) -> Bool {
        (self.magnitude_bits() - 1).lt(self.format().infinity() - 1)
    }

    /// self·factor + addend, rounded once to nearest.
    #[track_caller]
    pub fn mul_add(self, factor: impl Operand<Self>, addend: impl Operand<Self>) -> Self {
        self.fma(factor, addend, Nearest)
    }

    /// [`Op::Fma`].
    #[track_caller]
    pub fn fma(
        self,
        factor: impl Operand<Self>,
        addend: impl Operand<Self>,
        rounding: Rounding,
    ) -> Self {
        let operands = [self.0, factor.like(self).0, addend.like(self).0];
        compute(Op::Fma(rounding), self.ty(), &operands).float()
    }

    /// [`Op::ExactMul`].
    #[track_caller]
    pub fn exact_mul(self, factor: impl Operand<Self>) -> Self {
        self.binary(Op::ExactMul, factor)
    }

    /// [`Op::CopySign`].
    #[track_caller]
    pub fn with_sign_of(self, sign: Self) -> Self {
        self.binary(Op::CopySign, sign)
    }

    /// [`Op::Sqrt`], rounded to nearest.
    #[track_caller]
    pub fn sqrt(self) -> Self {
        self.unary(Op::Sqrt(Nearest))
    }

    /// c₀ + c₁·x + c₂·x² + …, by Horner's rule with fma.
    #[track_caller]
    pub fn polynomial(self, coefficients: &[f64]) -> Self {
        let (last, rest) = coefficients.split_last().expect("a coefficient");
        rest.iter().rev().fold(self.literal(*last), |sum, &c| sum.mul_add(self, c))
    }

    /// The value in another format, rounded.
    #[track_caller]
    pub fn convert(self, to: Format, rounding: Rounding) -> Self {
        if to == self.format() {
            return self;
        }
        let rounding = if to.holds(self.format()) { Nearest } else { rounding };
        compute(Op::Convert(rounding), to.into(), &[self.0]).float()
    }

    /// The value in a format that holds it exactly.
    #[track_caller]
    pub fn widen(self, to: Format) -> Self {
        assert!(to.holds(self.format()), "{to:?} does not hold every {}", self.ty());
        self.convert(to, Nearest)
    }

    /// The value as an `F32` for an operation to read: a signalling NaN may stay one.
    #[track_caller]
    pub fn as_f32_operand(self) -> Self {
        match self.format() {
            Format::BF16 => (self.bits() << 16).as_float(Format::F32),
            _ => self.widen(Format::F32),
        }
    }

    /// [`Op::ToInteger`].
    #[track_caller]
    pub fn to_int(self, to: impl Into<Type>, rounding: Rounding, nan: NanTo) -> Int {
        compute(Op::ToInteger(rounding, nan), to.into(), &[self.0]).int()
    }
}
