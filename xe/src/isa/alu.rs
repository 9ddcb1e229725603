//! Decodes the instructions that compute.

use super::{Condition, Estimate, Flag, FloatOp, IntegerOp, Machine, Op, Operand, Place};
use crate::Gpu;

pub(crate) struct Alu {
    pub op: Op,
    pub destination: Operand,
    /// Those that it lacks are null.
    pub sources: [Operand; 3],
    pub saturates: bool,
    /// Where a comparison, a seed or `test` leaves its answers.
    pub flag: Option<Flag>,
    /// How the result is compared with zero.
    pub test: Option<Condition>,
}

/// An instruction's text, in parts.
pub(super) struct Text<'a> {
    pub name: &'a str,
    pub lanes: u8,
    pub is_predicated: bool,
    pub condition: Option<(&'a str, Flag)>,
    pub operands: &'a [&'a str],
    pub writes_accumulator: bool,
}

fn integer_op(text: &Text, gpu: Gpu) -> Option<(IntegerOp, usize)> {
    use IntegerOp::*;
    // dg2 writes the accumulator only on request, and without that its `mach` is `macl`.
    let accumulates = text.writes_accumulator || gpu != Gpu::Dg2;
    Some(match text.name {
        "addc" if accumulates => (AddWithCarry, 2),
        "subb" if accumulates => (SubtractWithBorrow, 2),
        "mach" if accumulates => (ProductHigh, 2),
        _ if text.writes_accumulator => return None,
        "mach" | "macl" => (ProductLow, 2),
        "add" => (Add, 2),
        "add3" => (Add3, 3),
        "avg" => (Average, 2),
        "mul" => (Multiply, 2),
        "mad" => (MultiplyAdd, 3),
        "and" => (And, 2),
        "or" => (Or, 2),
        "xor" => (Xor, 2),
        "not" => (Not, 1),
        "shl" => (ShiftLeft, 2),
        "shr" => (ShiftRight, 2),
        "asr" => (ShiftRightSigned, 2),
        "rol" => (RotateLeft, 2),
        "ror" => (RotateRight, 2),
        "lzd" => (LeadingZeros, 1),
        "fbl" => (LowestBit, 1),
        "cbit" => (CountBits, 1),
        "bfrev" => (ReverseBits, 1),
        name => (Boolean(u8::from_str_radix(name.strip_prefix("bfn.0x")?, 16).ok()?), 3),
    })
}

fn float_op(name: &str) -> Option<(Op, usize)> {
    Some(match name {
        "add" => (Op::Float(FloatOp::Add), 2),
        "mul" => (Op::Float(FloatOp::Multiply), 2),
        "mad" => (Op::Float(FloatOp::MultiplyAdd), 3),
        "rndd" => (Op::Float(FloatOp::Floor), 1),
        "rndu" => (Op::Float(FloatOp::Ceiling), 1),
        "rnde" => (Op::Float(FloatOp::Nearest), 1),
        "rndz" => (Op::Float(FloatOp::Truncate), 1),
        "frc" => (Op::Float(FloatOp::Fraction), 1),
        "math.inv" => (Op::Estimate(Estimate::Reciprocal), 1),
        "math.sqt" => (Op::Estimate(Estimate::Root), 1),
        "math.rsqt" => (Op::Estimate(Estimate::ReciprocalRoot), 1),
        "math.exp" => (Op::Estimate(Estimate::Exp2), 1),
        "math.log" => (Op::Estimate(Estimate::Log2), 1),
        "math.sin" => (Op::Estimate(Estimate::Sine), 1),
        "math.cos" => (Op::Estimate(Estimate::Cosine), 1),
        "math.invm" => (Op::QuotientSeed, 2),
        "math.rsqtm" => (Op::RootSeed, 1),
        "madm" => (Op::Refine, 3),
        _ => return None,
    })
}

impl Alu {
    pub(super) fn parse(text: &Text, machine: Machine) -> Option<Self> {
        let operand = |word: &str| Operand::parse(word, text.lanes, machine);
        let (destination, words) = text.operands.split_first()?;
        let unsaturated = destination.strip_prefix("(sat)");
        let mut sources = [Operand::NULL; 3];
        for (source, word) in sources.iter_mut().zip(words) {
            *source = operand(word).filter(|source| source.place != Place::Null)?;
        }
        let (condition, flag) = text.condition.unzip();
        let mut alu = Self {
            op: Op::Move,
            destination: operand(unsaturated.unwrap_or(destination))?,
            sources,
            saturates: unsaturated.is_some(),
            flag,
            test: condition.and_then(Condition::parse),
        };
        let is_understood = alu.test.is_some() || condition.is_none();
        let arity;
        (alu.op, arity) = match text.name {
            "mov" => (Op::Move, 1),
            "sel" if condition.is_none() => (Op::Select, 2),
            "sel" if !text.is_predicated => (Op::Extreme(alu.test.take()?), 2),
            // The compiler pads pvc's code with a choice that is none.
            "csel"
                if condition.is_none() && !text.is_predicated && words.first() == words.get(1) =>
            {
                (Op::Select, 3)
            }
            "csel" => (Op::SelectBySign(alu.test.take()?), 3),
            "cmp" => (Op::Compare(alu.test.take()?), 2),
            name if sources[0].ty.is_float() => float_op(name)?,
            _ => integer_op(text, machine.gpu).map(|(op, arity)| (Op::Integer(op), arity))?,
        };
        let is_seed = matches!(alu.op, Op::QuotientSeed | Op::RootSeed);
        let is_understood = if is_seed { condition == Some("eo") } else { is_understood };
        let may_accumulate = !text.writes_accumulator || matches!(alu.op, Op::Integer(_));
        let is_whole = is_understood && may_accumulate && words.len() == arity;
        (is_whole && alu.is_modelled(&sources[..arity], machine)).then_some(alu)
    }
}
