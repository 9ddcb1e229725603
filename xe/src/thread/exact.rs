//! Floats of any type under any rounding, by way of binary128.

use half::f16;
use rustc_apfloat::ieee::{Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

use crate::isa::Type;

pub(super) const NEAREST: Round = Round::NearestTiesToEven;

#[inline(always)]
pub(super) fn single(bits: u64) -> f32 {
    f32::from_bits(bits as u32)
}

/// The value of a float, exactly.
#[inline(always)]
pub(super) fn value(bits: u64, ty: Type) -> f64 {
    match ty {
        Type::F16 => f16::from_bits(bits as u16).to_f64_const(),
        Type::F32 => single(bits).into(),
        _ => f64::from_bits(bits),
    }
}

/// The bits of the nearest float.
#[inline(always)]
pub(super) fn nearest(value: f64, ty: Type) -> u64 {
    match ty {
        Type::F16 => narrow(quad(value), ty, NEAREST),
        Type::F32 => (value as f32).to_bits().into(),
        _ => value.to_bits(),
    }
}

pub(super) fn quad(value: f64) -> Quad {
    Double::from_bits(value.to_bits().into()).convert(&mut false).value
}

pub(super) fn narrow(value: Quad, ty: Type, round: Round) -> u64 {
    fn to<T: Float>(value: Quad, round: Round) -> u64
    where
        Quad: FloatConvert<T>,
    {
        value.convert_r(round, &mut false).value.to_bits() as u64
    }
    match ty {
        Type::F16 => to::<Half>(value, round),
        Type::F32 => to::<Single>(value, round),
        _ => to::<Double>(value, round),
    }
}

/// `a + b c`, rounded to odd, so that one more rounding gives what a single one would. `round`
/// decides only the sign of a zero.
pub(super) fn fused(a: Quad, b: Quad, c: Quad, round: Round) -> Quad {
    let sum = b.mul_add_r(c, a, Round::TowardZero);
    match sum.status.contains(Status::INEXACT) {
        true => Quad::from_bits(sum.value.to_bits() | 1),
        false if sum.value.is_zero() => b.mul_add_r(c, a, round).value,
        false => sum.value,
    }
}
