//! Calls in context: among constants, repeated operands, other calls and the caller's own operators.
//!
//! A compiler that inlines a function sees all of these, and may rewrite it in ways that one call on
//! run-time operands never shows.

mod constants;
mod expected;
mod list;
mod source;

use imf_abi::Kind;
use imf_cases::Value;
use imf_catalogue::{Definition, type_of};
use imf_ir::{Comparison, Instruction, Op, Rounding, Type};

pub(crate) use expected::Expectations;
pub(crate) use list::contexts_of;
pub use source::contexts_source;

/// How often a loop goes round. The kernel learns it at run time.
pub(crate) const ROUNDS: u32 = 3;

/// An expression that a kernel computes.
#[derive(Clone)]
pub(crate) struct Context {
    /// The name under which a user's library may have it compiled in.
    pub name: String,
    /// The function whose inputs are the variables.
    pub source: &'static Definition,
    pub term: Term,
    /// The variable that takes the result, round after round, if it stands in a loop.
    pub carried: Option<usize>,
}

#[derive(Clone)]
pub(crate) enum Term {
    Variable(usize, Kind),
    Constant(Value),
    /// On the arguments, then the elements of the array. As an operand it has one result.
    Call(&'static Definition, Vec<Term>),
    Own(Operator, Vec<Term>),
}

/// What the caller does by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Negate,
    Add,
    Multiply,
    Divide,
    /// Gives 0 or 1.
    Greater,
    /// `a ? b : c`.
    Choose,
}

impl Context {
    /// Whether the caller divides by itself. How hardware rounds that is no question about imf.
    pub fn divides(&self) -> bool {
        self.term.parts().iter().any(|part| matches!(part, Term::Own(Operator::Divide, _)))
    }
}

impl Term {
    /// The kinds of its results.
    pub fn kinds(&self) -> Vec<Kind> {
        match self {
            Self::Variable(_, kind) | Self::Constant(Value { kind, .. }) => vec![*kind],
            Self::Call(definition, _) => definition.symbol.signature.results(),
            Self::Own(Operator::Greater, _) => vec![Kind::U32],
            Self::Own(_, operands) => operands[operands.len() - 1].kinds(),
        }
    }

    /// Itself and every term in it.
    pub fn parts(&self) -> Vec<&Self> {
        let operands = match self {
            Self::Call(_, operands) | Self::Own(_, operands) => &operands[..],
            _ => &[],
        };
        std::iter::once(self).chain(operands.iter().flat_map(Self::parts)).collect()
    }

    /// The functions that it calls.
    pub fn callees(&self) -> impl Iterator<Item = &'static Definition> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Call(definition, _) => Some(*definition),
            _ => None,
        })
    }

    /// The numbers of its variables, in order.
    pub fn variables(&self) -> Vec<usize> {
        let number =
            |part: &Self| if let Self::Variable(index, _) = part { Some(*index) } else { None };
        let mut variables = Vec::from_iter(self.parts().into_iter().filter_map(number));
        variables.sort_unstable();
        variables.dedup();
        variables
    }
}

impl Operator {
    /// The instruction, where the last operand is of this kind.
    pub fn instruction(self, kind: Kind) -> Instruction {
        let op = match self {
            Self::Negate => Op::Neg,
            Self::Add => Op::FloatAdd(Rounding::Nearest),
            Self::Multiply => Op::FloatMul(Rounding::Nearest),
            Self::Divide => Op::Divide(Rounding::Nearest),
            Self::Greater => Op::Compare(Comparison::Gt),
            Self::Choose => Op::Select,
        };
        let result = if self == Self::Greater { Type::Bool } else { type_of(kind) };
        Instruction { op, operand: type_of(kind), result }
    }
}

/// The kinds of a function's arguments, then those of the elements of a generated array.
pub(crate) fn input_kinds(definition: &Definition) -> Vec<Kind> {
    let signature = &definition.symbol.signature;
    let elements =
        signature.array().into_iter().flat_map(|kind| [kind; crate::inputs::ARRAY_LENGTH]);
    signature.arguments().into_iter().chain(elements).collect()
}
