//! Operations on packed lanes, in whole words and without branches.
//!
//! Throughout, w is the width of a lane and H = 2^(w-1) its top bit. A word is the sum of its lanes
//! times powers of 2^w, so a sum of words times constants is right in every lane as long as each
//! lane's final value lies in [0, 2^w), whatever carries pass between the lanes on the way.
//!
//! GPUs run multiplications and two-operand additions beside logic, shifts and permutes, so of two
//! equally long forms the one with less logic is chosen.

mod average;
mod compare;
mod distance;
mod extremum;
mod lanes;
mod saturating;
mod wrapping;

use imf_ir::build::{Any, Handle, Int};
use imf_ir::{Op, Target};

use lanes::Lanes;

pub(crate) fn expand(op: Op, operands: &[Any], target: &dyn Target) -> Int {
    let lanes = Lanes::new(operands[0].int().integer(), target);
    let word = |i: usize| operands[i].int().unsigned();
    let a = word(0);
    let result = match op {
        Op::Add => wrapping::add(lanes, a, word(1)),
        Op::Sub => wrapping::sub(lanes, a, word(1)),
        Op::Neg => wrapping::neg(lanes, a),
        Op::SaturatingAdd => saturating::add(lanes, a, word(1)),
        Op::SaturatingSub => saturating::sub(lanes, a, word(1)),
        Op::SaturatingNeg => saturating::neg(lanes, a),
        Op::SaturatingAbs => saturating::abs(lanes, a),
        Op::Average(tie) => average::average(lanes, tie, a, word(1)),
        Op::Min | Op::Max => extremum::extremum(lanes, op, a, word(1)),
        Op::LaneMask(relation) => compare::mask(lanes, relation, a, word(1)),
        Op::LaneFlag(relation) => compare::flags(lanes, relation, a, word(1)),
        Op::Abs => distance::abs(lanes, a),
        Op::AbsDiff => distance::abs_diff(lanes, a, word(1)),
        Op::SumAbsDiff => return distance::sum(lanes, a, word(1), word(2)),
        _ => panic!("{op:?} has no expansion for packed lanes"),
    };
    result.cast(operands[0].ty())
}
