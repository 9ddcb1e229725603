//! The steps of every computing instruction: read, modify, compute, saturate, test and write.

use super::macros::Macros;
use super::registers::Registers;
use super::{Lanes, compare, convert, estimate, float, integer, lanes_of, spread};
use crate::isa::{Alu, Channels, IntegerOp, Op, Operand, Place, file};
use crate::question::Answers;
use crate::{Fault, Question, Reading};

const ACCUMULATOR: Place = Place::Direct(file::ACCUMULATORS as u16);

/// Sets each lane of the result from that lane of the sources.
#[inline(always)]
pub(super) fn each(result: &mut [u64], [a, b, c]: &[Lanes; 3], f: impl Fn(u64, u64, u64) -> u64) {
    for (((result, &a), &b), &c) in result.iter_mut().zip(a).zip(b).zip(c) {
        *result = f(a, b, c);
    }
}

#[inline(always)]
pub(super) fn change(lanes: &mut [u64], f: impl Fn(u64) -> u64) {
    for lane in lanes {
        *lane = f(*lane);
    }
}

#[inline(always)]
fn pick(result: &mut [u64], [a, b, _]: &[Lanes; 3], takes_first: u32) {
    spread(takes_first, result);
    for ((result, &a), &b) in result.iter_mut().zip(a).zip(b) {
        *result = a & *result | b & !*result;
    }
}

pub(super) struct Unit {
    pub answers: Answers,
    sources: [Lanes; 3],
    result: Lanes,
    /// The accumulator's integers, which are wider than its register shows.
    wide: Lanes,
    macros: Macros,
}

impl Unit {
    pub fn new() -> Self {
        let (answers, junk) = (Answers::new(Reading::Intended), [0x5bad_5bad_5bad_5bad; 32]);
        Self { answers, sources: [junk; 3], result: junk, wide: junk, macros: Macros::default() }
    }

    /// Computes `N` lanes, of which the instruction may have fewer, and writes the enabled ones.
    #[inline(always)]
    pub fn execute<const N: usize>(
        &mut self,
        alu: &Alu,
        channels: Channels,
        enabled: u32,
        predicate: u32,
        registers: &mut Registers,
    ) -> Result<(), Fault> {
        let selects = matches!(alu.op, Op::Select);
        let enabled = if selects { enabled } else { enabled & predicate };
        if enabled == 0 {
            return Ok(());
        }
        let answers = &mut self.answers;
        for (operand, lanes) in alu.sources.iter().zip(&mut self.sources) {
            if matches!(operand.place, Place::Null) {
                break;
            }
            let lanes = &mut lanes[..N];
            registers.read(operand, enabled, lanes)?;
            if operand.complemented {
                change(lanes, |x| !x);
            } else if operand.has_sign_modifier() && operand.ty.is_float() {
                let sign = |wanted: bool| if wanted { operand.ty.top_bit() } else { 0 };
                let (cleared, flipped) = (sign(operand.absolute), sign(operand.negated));
                change(lanes, |x| x & !cleared ^ flipped);
            } else if operand.has_sign_modifier() {
                modify_integers(alu, operand, enabled, lanes, answers);
            }
        }
        let (sources, result) = (&self.sources, &mut self.result[..N]);
        let (from, to) = (alu.sources[0].ty, alu.destination.ty);
        let is_copy = selects || matches!(alu.op, Op::Move) && from == to;
        if !is_copy {
            registers.require_ieee(from)?;
        }
        let (round, mut flags) = (registers.rounding(), None);
        match alu.op {
            Op::Move => convert::convert(result, sources, (from, to), round, enabled),
            Op::Select => pick(result, sources, predicate),
            Op::SelectBySign(condition) => {
                let signs = compare::holds(condition, from, &sources[2][..N], &[0; 32]);
                pick(result, sources, signs);
            }
            Op::Extreme(condition) => {
                let first = compare::is_extreme::<N>(condition, from, sources, enabled, answers);
                pick(result, sources, first);
            }
            Op::Compare(condition) => {
                let holds = compare::holds(condition, from, &sources[0][..N], &sources[1]);
                spread(holds, result);
                flags = Some(holds);
            }
            Op::Integer(op) => {
                integer::compute(op, alu, result, sources, &self.wide);
                accumulate(op, result, enabled, &mut self.wide, registers);
            }
            Op::Float(op) => float::compute(op, from, round, result, sources, enabled),
            Op::Estimate(function) => {
                lanes_of(enabled)
                    .for_each(|i| result[i] = estimate::of(function, from, sources[0][i]));
            }
            Op::QuotientSeed | Op::RootSeed | Op::Refine => {
                let mut early = 0;
                for i in lanes_of(enabled) {
                    let lane = self.macros.channel(usize::from(channels.first) + i);
                    let operands = [sources[0][i], sources[1][i], sources[2][i]];
                    let is_done;
                    (result[i], is_done) = lane.step(alu, operands, round, answers);
                    early |= u32::from(is_done) << i;
                }
                flags = Some(early);
            }
        }
        if alu.saturates {
            convert::saturate(result, from, to);
        }
        if matches!(alu.destination.place, ACCUMULATOR) && !to.is_float() {
            self.wide[..N].copy_from_slice(result);
        }
        if let Some(condition) = alu.test {
            change(result, to.wrapping());
            flags = Some(compare::holds(condition, to, result, &[0; 32]));
        }
        if let (Some(flag), Some(flags)) = (alu.flag, flags) {
            registers.set_flags(flag, channels, enabled, flags);
        }
        registers.write(&alu.destination, enabled, result)
    }
}

/// Leaves in the accumulator the half of a result that the destination does not get.
#[inline(always)]
fn accumulate(
    op: IntegerOp,
    result: &mut [u64],
    enabled: u32,
    wide: &mut Lanes,
    registers: &mut Registers,
) {
    let gives_high = match op {
        IntegerOp::ProductHigh => true,
        IntegerOp::AddWithCarry | IntegerOp::SubtractWithBorrow => false,
        _ => return,
    };
    for i in lanes_of(enabled) {
        (wide[i], result[i]) = match gives_high {
            true => (result[i], result[i] >> 32),
            false => (result[i] >> 32 & 1, result[i]),
        };
        registers.set_word(file::ACCUMULATORS + 4 * i, wide[i] as u32);
    }
}

/// Takes magnitudes and negates. The result may need one bit more than the operand has. Arithmetic
/// is meant to have that bit and comparisons to lack it, but for the least integer neither is sure.
#[inline(always)]
fn modify_integers(
    alu: &Alu,
    operand: &Operand,
    enabled: u32,
    lanes: &mut [u64],
    answers: &mut Answers,
) {
    let (ty, to, wrap) = (operand.ty, alu.destination.ty, operand.ty.wrapping());
    if operand.absolute && ty.is_signed() {
        change(lanes, |x| (x as i64).unsigned_abs());
    }
    if operand.negated {
        change(lanes, u64::wrapping_neg);
    }
    let compares = matches!(alu.op, Op::Compare(_) | Op::Extreme(_) | Op::SelectBySign(_));
    let shifts_down =
        matches!(alu.op, Op::Integer(IntegerOp::ShiftRightSigned | IntegerOp::Average));
    let widens = alu.saturates || to.is_float() || to.bytes() > ty.bytes() || shifts_down;
    if !(compares || widens && ty.is_signed()) {
        return;
    }
    let is_positive = !(operand.absolute && operand.negated);
    for i in lanes_of(enabled) {
        // A lane cannot hold 2^63, for which the number below stands.
        let overflows = is_positive && lanes[i] == 1 << 63;
        let (wrapped, whole) = (wrap(lanes[i]), lanes[i] - u64::from(overflows));
        if wrapped != whole {
            let (intended, contrary) = if compares { (wrapped, whole) } else { (whole, wrapped) };
            lanes[i] = answers.choose(Question::Negation, intended, contrary);
        }
    }
}
