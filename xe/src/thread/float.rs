//! Float arithmetic.

use rustc_apfloat::Round;

use super::alu::each;
use super::exact::{NEAREST, fused, narrow, nearest, quad, single, value};
use super::{Lanes, lanes_of};
use crate::isa::{FloatOp, Type};

#[inline(always)]
fn singles(result: &mut [u64], sources: &[Lanes; 3], f: impl Fn(f32, f32, f32) -> f32) {
    each(result, sources, |a, b, c| f(single(a), single(b), single(c)).to_bits().into());
}

#[inline(always)]
fn doubles(result: &mut [u64], sources: &[Lanes; 3], f: impl Fn(f64, f64, f64) -> f64) {
    let double = f64::from_bits;
    each(result, sources, |a, b, c| f(double(a), double(b), double(c)).to_bits());
}

#[inline(always)]
pub(super) fn compute(
    op: FloatOp,
    ty: Type,
    round: Round,
    result: &mut [u64],
    sources: &[Lanes; 3],
    enabled: u32,
) {
    use FloatOp::*;
    match (op, ty, round) {
        (Add, Type::F32, NEAREST) => singles(result, sources, |a, b, _| a + b),
        (Add, Type::F64, NEAREST) => doubles(result, sources, |a, b, _| a + b),
        (Multiply, Type::F32, NEAREST) => singles(result, sources, |a, b, _| a * b),
        (Multiply, Type::F64, NEAREST) => doubles(result, sources, |a, b, _| a * b),
        (MultiplyAdd, Type::F32, NEAREST) => singles(result, sources, |a, b, c| b.mul_add(c, a)),
        (MultiplyAdd, Type::F64, NEAREST) => doubles(result, sources, |a, b, c| b.mul_add(c, a)),
        (Floor, Type::F32, _) => singles(result, sources, |a, _, _| a.floor()),
        (Ceiling, Type::F32, _) => singles(result, sources, |a, _, _| a.ceil()),
        (Nearest, Type::F32, _) => singles(result, sources, |a, _, _| a.round_ties_even()),
        (Truncate, Type::F32, _) => singles(result, sources, |a, _, _| a.trunc()),
        _ => {
            for i in lanes_of(enabled) {
                result[i] = slowly(op, ty, round, [0, 1, 2].map(|it| value(sources[it][i], ty)));
            }
        }
    }
}

fn slowly(op: FloatOp, ty: Type, round: Round, [a, b, c]: [f64; 3]) -> u64 {
    let sum = |a, b, c, round| narrow(fused(quad(a), quad(b), quad(c), round), ty, round);
    match op {
        FloatOp::Add => sum(a, b, 1.0, round),
        FloatOp::Multiply => narrow((quad(a) * quad(b)).value, ty, round),
        FloatOp::MultiplyAdd => sum(a, b, c, round),
        FloatOp::Floor => nearest(a.floor(), ty),
        FloatOp::Ceiling => nearest(a.ceil(), ty),
        FloatOp::Nearest => nearest(a.round_ties_even(), ty),
        FloatOp::Truncate => nearest(a.trunc(), ty),
        // It stays below 1.
        FloatOp::Fraction => sum(a, a.floor(), -1.0, Round::TowardZero),
    }
}
