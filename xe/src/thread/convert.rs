//! What `mov` does between types, and saturation.

use half::f16;
use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Round};

use super::alu::{change, each};
use super::exact::{NEAREST, narrow, nearest, quad, single, value};
use super::{Lanes, lanes_of};
use crate::isa::Type;

fn integer(lane: u64, ty: Type) -> i128 {
    if ty == Type::U64 { lane.into() } else { (lane as i64).into() }
}

/// Floats become integers toward zero and saturated, and a NaN becomes 0.
#[inline(always)]
pub(super) fn convert(
    result: &mut [u64],
    sources: &[Lanes; 3],
    (from, to): (Type, Type),
    round: Round,
    enabled: u32,
) {
    match (from, to, round) {
        _ if from == to || !from.is_float() && !to.is_float() => each(result, sources, |a, _, _| a),
        (_, Type::U64, _) => each(result, sources, |a, _, _| value(a, from) as u64),
        _ if !to.is_float() => {
            let (least, greatest) = (to.range().0 as i64, to.range().1 as i64);
            each(result, sources, |a, _, _| (value(a, from) as i64).clamp(least, greatest) as u64);
        }
        (Type::F32, Type::F64, _) => {
            each(result, sources, |a, _, _| f64::from(single(a)).to_bits())
        }
        (Type::F32, Type::F16, NEAREST) => {
            each(result, sources, |a, _, _| f16::from_f32_const(single(a)).to_bits().into());
        }
        (Type::F16, ..) | (Type::F64, Type::F32, NEAREST) => {
            each(result, sources, |a, _, _| nearest(value(a, from), to));
        }
        (Type::U64, Type::F32, NEAREST) => {
            each(result, sources, |a, _, _| (a as f32).to_bits().into())
        }
        (Type::U64, Type::F64, NEAREST) => each(result, sources, |a, _, _| (a as f64).to_bits()),
        (_, Type::F32, NEAREST) => {
            each(result, sources, |a, _, _| (a as i64 as f32).to_bits().into())
        }
        (_, Type::F64, NEAREST) => each(result, sources, |a, _, _| (a as i64 as f64).to_bits()),
        _ => {
            for i in lanes_of(enabled) {
                let exact = match from.is_float() {
                    true => quad(value(sources[0][i], from)),
                    false => Quad::from_i128(integer(sources[0][i], from)).value,
                };
                result[i] = narrow(exact, to, round);
            }
        }
    }
}

/// Clamps integers to their type and floats to [0, 1], where a NaN becomes 0.
pub(super) fn saturate(result: &mut [u64], from: Type, to: Type) {
    if to.is_float() {
        let one = nearest(1.0, to);
        change(result, |x| if x > to.infinity() { 0 } else { x.min(one) });
    } else if !from.is_float() {
        let (least, greatest) = to.range();
        change(result, |x| integer(x, from).clamp(least, greatest) as u64);
    }
}
