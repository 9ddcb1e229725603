//! Float operations with NVIDIA's modifiers and packed formats.

mod layout;
mod spelling;

pub use layout::{Layout, Narrow};

use crate::{Approximation, Format, Instruction, NanTo, Op, Rounding, Type};

/// A function that hardware approximates, for the `fast` class only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the usual names")]
pub enum Estimate {
    Sin,
    Cos,
    Tanh,
    Exp2,
    Log2,
    Divide,
    Reciprocal,
    Sqrt,
    Rsqrt,
}

/// What a [`Form`] computes in each lane: the [`Op`] of that name, but a NaN is always quiet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "`Op` declares them")]
pub enum Core {
    Neg,
    Abs,
    Min,
    Max,
    Add(Rounding),
    Mul(Rounding),
    Fma(Rounding),
    Divide(Rounding),
    Reciprocal(Rounding),
    Sqrt(Rounding),
    Saturate,
    RoundToIntegral(Rounding),
    /// A pair is made from a pair, or from two floats of which the first gives the upper lane.
    Convert(Rounding),
    /// [`Op::RoundToTf32`]. With `satfinite`, a result that is not finite takes a step toward zero:
    /// a NaN too, as on an H100.
    ConvertAway,
    /// Two `F32` as a pair of 16-bit floats. Each half of a third operand, a `U32`, is added to what
    /// its lane drops, before that is cut off: 16 bits for `BF16`, and the low 13 for `F16`. Where a
    /// subnormal drops more, they are added to the highest 13.
    Stochastic,
    /// A NaN gives the top bit if either type has 64 bits, and else 0.
    ToInteger(Rounding),
    /// Within the bound that the PTX ISA states. It may differ between devices.
    Estimate(Estimate),
}

/// What changes the operands and the result of a [`Core`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers {
    /// Subnormal operands become zeros of their sign. So does a result, `HalfBits` apart, that is
    /// below the normal range when rounded as if the exponent had no limit.
    pub ftz: bool,
    /// The result is clamped to [+0, 1], and a NaN gives +0.
    pub sat: bool,
    /// A result with a minus sign gives +0, unless it is a NaN.
    pub relu: bool,
    /// `Min` and `Max` give a NaN if either operand is one.
    pub nan: bool,
    /// `Min` and `Max` choose a magnitude, and give it the exclusive or of the two sign bits.
    pub xorsign_abs: bool,
    /// A conversion's result is clamped to the finite range.
    pub satfinite: bool,
}

/// A float operation with modifiers, lane by lane. It is displayed as PTX spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    /// What is computed.
    pub core: Core,
    /// How that is changed.
    pub modifiers: Modifiers,
    /// What each operand holds.
    pub from: Layout,
    /// What the result holds.
    pub to: Layout,
}

impl Form {
    /// The types of its operands.
    pub fn operands(self) -> Vec<Type> {
        let mut types = vec![self.from.ty(); self.arity()];
        if self.core == Core::Stochastic {
            types[2] = Type::U32;
        }
        types
    }

    /// How many they are.
    pub fn arity(self) -> usize {
        match self.core {
            Core::Fma(_) | Core::Stochastic => 3,
            Core::Min | Core::Max | Core::Add(_) | Core::Mul(_) | Core::Divide(_) => 2,
            Core::Estimate(Estimate::Divide) => 2,
            _ => (self.to.lanes() / self.from.lanes()) as usize,
        }
    }

    /// The operation on one lane without modifiers, if there is one.
    pub fn lane_op(self) -> Option<Op> {
        let widest = self.from.lane_bits().max(self.to.lane_bits());
        Some(match self.core {
            Core::Neg => Op::Neg,
            Core::Abs => Op::Abs,
            Core::Min => Op::Min,
            Core::Max => Op::Max,
            Core::Add(rounding) => Op::FloatAdd(rounding),
            Core::Mul(rounding) => Op::FloatMul(rounding),
            Core::Fma(rounding) => Op::Fma(rounding),
            Core::Divide(rounding) => Op::Divide(rounding),
            Core::Reciprocal(rounding) => Op::Reciprocal(rounding),
            Core::Sqrt(rounding) => Op::Sqrt(rounding),
            Core::Saturate => Op::Saturate,
            Core::RoundToIntegral(rounding) => Op::RoundToIntegral(rounding),
            Core::Convert(rounding) => Op::Convert(rounding),
            Core::ConvertAway => Op::RoundToTf32,
            Core::ToInteger(rounding) if widest == 64 => Op::ToInteger(rounding, NanTo::TopBit),
            Core::ToInteger(rounding) => Op::ToInteger(rounding, NanTo::Zero),
            Core::Estimate(Estimate::Exp2) => Op::Approximate(Approximation::Exp2),
            Core::Estimate(Estimate::Log2) => Op::Approximate(Approximation::Log2),
            Core::Estimate(Estimate::Divide) => Op::Approximate(Approximation::Divide),
            Core::Estimate(_) | Core::Stochastic => return None,
        })
    }

    /// The form as an operation: the ordinary one, if that says it all.
    pub fn op(self) -> Op {
        let is_bare = |layout| matches!(layout, Layout::Int(_) | Layout::Float(_));
        let is_ordinary = self.modifiers == Modifiers::default()
            && is_bare(self.from)
            && (is_bare(self.to) || self.core == Core::ConvertAway)
            && !matches!(self.core, Core::Neg | Core::Abs);
        let (operand, result) = (self.from.ty(), self.to.ty());
        let fits = |&op: &Op| is_ordinary && Instruction { op, operand, result }.is_well_typed();
        self.lane_op().filter(fits).unwrap_or(Op::Form(self))
    }

    /// What to multiply the operands by to double a result, where rounding can make that normal.
    pub fn doubling(self) -> Option<[f64; 3]> {
        match self.core {
            Core::Mul(_) | Core::Fma(_) | Core::Divide(_) | Core::Convert(_) => {
                Some([2.0, 1.0, 2.0])
            }
            Core::Reciprocal(_) => Some([0.5; 3]),
            _ => None,
        }
    }

    pub(crate) fn is_well_formed(self) -> bool {
        let Self { core, modifiers, from, to } = self;
        let is_extremum = matches!(core, Core::Min | Core::Max);
        let is_single = from == Layout::Float(Format::F32);
        let layouts_fit = match (core, from, to) {
            (_, Layout::Int(_) | Layout::HalfBits | Layout::Tf32, _) => false,
            (Core::ToInteger(_), ..) => matches!((from, to), (Layout::Float(_), Layout::Int(_))),
            (_, _, Layout::Int(_)) => false,
            (Core::ConvertAway, ..) => is_single && to == Layout::Tf32,
            (Core::Stochastic, ..) => is_single && to.lanes() == 2 && to.lane_bits() == 16,
            (Core::Convert(_), ..) => from != to && from.lanes() <= to.lanes(),
            _ => from == to && from.format().is_some(),
        };
        let converts = matches!(core, Core::Convert(_) | Core::ConvertAway | Core::Stochastic);
        layouts_fit
            && (is_extremum || !(modifiers.nan || modifiers.xorsign_abs))
            && if modifiers.satfinite { converts } else { !to.needs_satfinite() }
    }
}
