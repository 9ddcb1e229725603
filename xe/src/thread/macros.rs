//! IEEE division and square root: a seed, then fused steps whose exponents cannot overflow.
//!
//! Special accumulators extend the exponents. The last step is `q + r y`, where `y` is a reciprocal
//! whose last bits depend on the seed. They matter only if the true result is next to a tie.

use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Round};

use super::estimate::noise;
use super::exact::{NEAREST, fused, narrow, nearest, quad, single, value};
use crate::Question;
use crate::isa::{Alu, Op, Type};
use crate::question::Answers;

/// How far another seed may move the last step's reciprocal, in ULP.
const DOUBT: u64 = 2;

#[derive(Default)]
pub(super) struct Macros([Channel; 32]);

impl Macros {
    pub fn channel(&mut self, number: usize) -> &mut Channel {
        &mut self.0[number]
    }
}

#[derive(Default)]
pub(super) struct Channel {
    /// The power of two by which each special accumulator scales its operand.
    scales: [i32; 8],
    /// The correctly rounded result of the macro that is under way.
    goal: u64,
}

/// Between 2^-limit and 2^limit, a product's every bit is a normal number.
fn limit(ty: Type) -> i32 {
    if ty == Type::F64 { 900 } else { 75 }
}

fn is_moderate(x: f64, ty: Type) -> bool {
    ((x.to_bits() >> 52 & 0x7ff) as i32 - 1023).abs() < limit(ty)
}

/// A float and its scale.
fn split(x: Quad, ty: Type, round: Round) -> (u64, i32) {
    let scale = if x.is_finite_non_zero() && x.ilogb().abs() >= limit(ty) { x.ilogb() } else { 0 };
    (narrow(x.scalbn(-scale), ty, round), scale)
}

/// `a + b c`, if that needs no wider exponent.
#[inline(always)]
fn natively([a, b, c]: [u64; 3], ty: Type) -> Option<u64> {
    let (x, y, z) = (value(a, ty), value(b, ty), value(c, ty));
    let fits = (is_moderate(y * z, ty) || y == 0.0 || z == 0.0) && (is_moderate(x, ty) || x == 0.0);
    match ty {
        _ if !fits => None,
        Type::F64 => Some(y.mul_add(z, x).to_bits()),
        _ => Some(single(b).mul_add(single(c), single(a)).to_bits().into()),
    }
}

impl Channel {
    /// The instruction's result, and whether that is already the macro's.
    #[inline(always)]
    pub fn step(
        &mut self,
        alu: &Alu,
        operands: [u64; 3],
        round: Round,
        answers: &mut Answers,
    ) -> (u64, bool) {
        let ty = alu.destination.ty;
        let ((bits, scale), is_done) = match alu.op {
            Op::Refine => (self.refine(alu, operands, round, answers), false),
            op => self.seed(op, ty, value(operands[0], ty), value(operands[1], ty)),
        };
        if let Some(extension) = alu.destination.extension {
            self.scales[usize::from(extension)] = scale;
        }
        (bits, is_done)
    }

    /// A seed has about the 24 bits of the other estimates.
    fn seed(&mut self, op: Op, ty: Type, a: f64, b: f64) -> ((u64, i32), bool) {
        let is_ordinary = |x: f64| x.is_finite() && x != 0.0;
        let (goal, divisor, is_ordinary) = match op {
            Op::QuotientSeed => (a / b, b, is_ordinary(a) && is_ordinary(b)),
            _ => (a.sqrt(), a.sqrt(), is_ordinary(a) && a > 0.0),
        };
        self.goal = nearest(goal, ty);
        if !is_ordinary {
            return ((self.goal, 0), true);
        }
        let moved = |x: f64| {
            let bits = (x * (1.0 + noise(divisor.to_bits()) / f64::from(1 << 24))).to_bits();
            f64::from_bits((bits + (1 << 28)) >> 29 << 29)
        };
        if is_moderate(divisor, ty) {
            return ((nearest(moved(divisor.recip()), ty), 0), false);
        }
        let exponent = quad(divisor).ilogb();
        let fraction = f64::from_bits(narrow(quad(divisor).scalbn(-exponent), Type::F64, NEAREST));
        (split(quad(moved(fraction.recip())).scalbn(-exponent), ty, NEAREST), false)
    }

    #[inline(always)]
    fn refine(
        &self,
        alu: &Alu,
        [a, b, c]: [u64; 3],
        round: Round,
        answers: &mut Answers,
    ) -> (u64, i32) {
        let (ty, is_last) = (alu.destination.ty, alu.destination.extension.is_none());
        let scale =
            |i: usize| alu.sources[i].extension.map_or(0, |it| self.scales[usize::from(it)]);
        let scales = [scale(0), scale(1), scale(2)];
        let slowly = |operands: [u64; 3]| {
            let [a, b, c] = [0, 1, 2].map(|i| quad(value(operands[i], ty)).scalbn(scales[i]));
            let sum = fused(a, b, c, round);
            if is_last { (narrow(sum, ty, round), 0) } else { split(sum, ty, round) }
        };
        let is_plain = scales == [0; 3] && round == NEAREST;
        let result = match natively([a, b, c], ty) {
            Some(sum) if is_plain => (sum, 0),
            _ => slowly([a, b, c]),
        };
        if !is_last {
            return result;
        }
        let [low, high] = [c.wrapping_sub(DOUBT), c.wrapping_add(DOUBT)].map(|c| {
            natively([a, b, c], ty).filter(|_| is_plain).unwrap_or_else(|| slowly([a, b, c]).0)
        });
        if low == high || ![low, high].contains(&self.goal) {
            return result;
        }
        (answers.choose(Question::Seed, self.goal, low ^ high ^ self.goal), 0)
    }
}
