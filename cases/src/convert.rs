//! Between values and numbers. Binary128 holds every float and 64-bit integer exactly.

use imf_abi::Kind;
use imf_catalogue::type_of;
use imf_ir::{Format, Integer, Type};
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Status};

use super::Value;

impl Value {
    /// The number that a value of f16, bf16, f32 or f64 stands for.
    pub(super) fn exact(self) -> Quad {
        fn widened<F: FloatConvert<Quad>>(bits: u64) -> Quad {
            F::from_bits(bits.into()).convert(&mut false).value
        }
        match self.kind {
            Kind::F16 => widened::<Half>(self.bits),
            Kind::BF16 => widened::<BFloat>(self.bits),
            Kind::F32 => widened::<Single>(self.bits),
            Kind::F64 => widened::<Double>(self.bits),
            other => unreachable!("{other} is not a plain float"),
        }
    }

    /// The `kind` nearest to `number`, and whether they differ. An integer must fit exactly.
    pub(super) fn nearest(kind: Kind, number: Quad) -> Result<(Self, bool), String> {
        let (bits, is_rounded) = match type_of(kind) {
            Type::Float(Format::F16) => narrowed::<Half>(number),
            Type::Float(Format::BF16) => narrowed::<BFloat>(number),
            Type::Float(Format::F32) => narrowed::<Single>(number),
            Type::Float(Format::F64) => narrowed::<Double>(number),
            Type::Int(integer) => (fitted(integer, whole(number))?, false),
            other => unreachable!("no argument or result is a {other:?}"),
        };
        Ok((Self { kind, bits }, is_rounded))
    }
}

/// The bits of the nearest `F`, and whether it is another number.
pub(super) fn narrowed<F: Float>(number: Quad) -> (u64, bool)
where
    Quad: FloatConvert<F>,
{
    let narrow = number.convert(&mut false);
    (narrow.value.to_bits() as u64, narrow.status.contains(Status::INEXACT))
}

pub(super) fn whole(number: Quad) -> Option<i128> {
    Some(number.to_i128(128)).filter(|whole| whole.status == Status::OK).map(|whole| whole.value)
}

/// The encoding of a whole number, if there is one and it is in range.
pub(super) fn fitted(integer: Integer, number: Option<i128>) -> Result<u64, String> {
    let size = 1i128 << integer.bits;
    let range = if integer.signed { -size / 2..size / 2 } else { 0..size };
    match number {
        Some(value) if range.contains(&value) => Ok(value.rem_euclid(size) as u64),
        _ => Err(format!("write a whole number from {} to {}", range.start, range.end - 1)),
    }
}
