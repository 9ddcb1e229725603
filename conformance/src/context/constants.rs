//! The constants that calls are given, those that compilers treat specially first.

use imf_abi::{Kind, Lane};
use imf_cases::Value;
use imf_catalogue::Definition;
use imf_ir::Format::F64;
use imf_ir::{Instruction, Op, Rounding, Type};

use crate::inputs::{ARRAY_LENGTH, Domain};

/// Identities and zeros, values beyond every integer, ordinary values, and the ends of the range.
const FLOATS: [f64; 16] = [
    0.0,
    1.0,
    -1e300,
    -0.0,
    -1.0,
    1e20,
    2.0,
    -0.25,
    3.0,
    0.5,
    f64::INFINITY,
    f64::NAN,
    1e-40,
    -2147483648.0,
    4294967296.0,
    f64::NEG_INFINITY,
];

/// What the input at `place` of a function may be.
pub(super) fn constants(definition: &Definition, place: usize, kind: Kind) -> Vec<Value> {
    let (ones, top) = (u64::MAX >> (64 - kind.bits()), 1 << (kind.bits() - 1));
    let bits = match kind.lane() {
        Some(_) => FLOATS.map(|number| float(kind, number).bits).to_vec(),
        None if Domain::of(definition).is_count(place) => vec![3, 1, 0, ARRAY_LENGTH as u64],
        None if definition.has_order => vec![2, 0, 1, ones, 5],
        None => vec![0, 1, ones, top, 2, top - 1, 0x8080_8080_8080_8080 & ones, 32],
    };
    bits.into_iter().map(|bits| Value { kind, bits }).collect()
}

/// About `number` in every lane. What is beyond the format's range stays finite.
pub(super) fn float(kind: Kind, number: f64) -> Value {
    let lane = kind.lane().expect("a kind of floats");
    let encoded = encoded(lane, number);
    let encoded = if kind == Kind::Tf32 { encoded & !0x1fff } else { encoded };
    let shifts = (0..kind.bits()).step_by(lane.bits as usize);
    Value { kind, bits: shifts.fold(0, |bits, shift| bits | encoded << shift) }
}

fn encoded(lane: Lane, number: f64) -> u64 {
    use imf_ir::Format::{BF16, F16, F32};
    let format = match (lane.bits, lane.fraction_bits) {
        (64, _) => return number.to_bits(),
        (32, _) => F32,
        (16, 7) => BF16,
        _ => F16,
    };
    let (op, operand) = (Op::Convert(Rounding::Zero), Type::Float(F64));
    let bits = Instruction { op, operand, result: format.into() }.apply([number.to_bits(), 0, 0]);
    // The upper byte of an f16 is an e5m2, and as an e4m3 it is as good as any other.
    bits >> (format.bits() - lane.bits)
}
