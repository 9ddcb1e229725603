//! The copy of a function that need not read the floating-point environment: see `quiet.h`.

use std::collections::HashMap;

use imf_ir::{
    Action, Block, Comparison, Format, Function, Instruction, Op, Rounding, Seed, Type, Value,
};

use crate::Dialect;
use crate::spelling::{c_type, is_float, literal, operand};
use crate::table::truncated;

/// Beside more statements than these, reading the environment counts for little.
const LONGEST: usize = 200;

/// A rare side with more statements of its own goes to the guarded copy.
const LONGEST_RARE: usize = 8;

pub(crate) struct Quiet<'a> {
    function: &'a Function,
    /// The statement that returns the guarded copy's result.
    pub fallback: String,
    /// The operand of each negation.
    negated: HashMap<Value, Value>,
}

impl<'a> Quiet<'a> {
    /// If `function` can have such a copy, and gains by it.
    pub fn of(function: &'a Function, fallback: String) -> Option<Self> {
        let calls_libm = function.instructions().any(|it| matches!(it.op, Op::Approximate(_)));
        let negations = function.body.walk().filter_map(|statement| match statement.action {
            Action::Compute(Instruction { op: Op::Neg, .. }) => {
                Some((statement.results[0], statement.arguments[0]))
            }
            _ => None,
        });
        let quiet = Self { function, fallback, negated: negations.collect() };
        (!calls_libm && length(&function.body) <= LONGEST).then_some(quiet)
    }

    /// Whether the copy lacks a rare `side`.
    pub fn leaves(side: &Block) -> bool {
        side.statements.len() > LONGEST_RARE || length(side) > 4 * LONGEST_RARE
    }

    /// The expression for `instruction`, if the environment would matter to the usual one.
    pub fn expression(&self, instruction: Instruction, arguments: &[Value]) -> Option<String> {
        let Instruction { op, operand: from, result } = instruction;
        let suffix = |ty| if ty == Type::F32 { "ss" } else { "sd" };
        let (s, to) = (suffix(from), c_type(result, Dialect::Host));
        let format = match from {
            Type::Float(format) if is_float(from) => format,
            _ if matches!(op, Op::Convert(_)) => {
                let (sign, s) = (if from == Type::U64 { "u" } else { "" }, suffix(result));
                return Some(format!("IMF_QUIET_FROM_WORD({to}, \"vcvt{sign}si2{s}\", $1)"));
            }
            _ => return None,
        };
        // An operand without its negation, and whether it had one.
        let signed = |place: usize| {
            let inner = self.negated.get(&arguments[place]);
            let value = *inner.unwrap_or(&arguments[place]);
            (operand(self.function, value, Dialect::Host), inner.is_some())
        };
        let two = |name: &str, a: &str, b: &str| format!("IMF_QUIET(\"v{name}{s}\", {a}, {b})");
        let one = literal(from, format.power_of_two(0), Dialect::Host);
        Some(match op {
            Op::FloatAdd(_) => match signed(1) {
                (b, true) => two("sub", "$1", &b),
                _ => two("add", "$1", "$2"),
            },
            Op::FloatMul(_) | Op::ExactMul => two("mul", "$1", "$2"),
            Op::Divide(_) => two("div", "$1", "$2"),
            Op::Reciprocal(_) | Op::Seed(Seed::Reciprocal, _) => two("div", &one, "$1"),
            Op::Sqrt(_) | Op::Seed(Seed::Sqrt, _) => two("sqrt", "$1", "$1"),
            Op::Seed(..) => format!("IMF_QUIET_RSQRT(\"{s}\", {one}, $1)"),
            Op::Fma(_) => {
                let [(a, minus_a), (b, minus_b), (c, minus_c)] = [0, 1, 2].map(signed);
                let product = if minus_a == minus_b { "" } else { "n" };
                let sum = if minus_c { "sub" } else { "add" };
                format!("IMF_QUIET_FMA(\"vf{product}m{sum}213{s}\", {a}, {b}, {c})")
            }
            Op::Compare(relation) => comparison(format, relation, "$2"),
            Op::RoundToIntegral(rounding) => {
                use Rounding::{Down, Nearest, Up, Zero};
                let mode = [Nearest, Down, Up, Zero].iter().position(|&it| it == rounding)?;
                format!("IMF_QUIET_FLOAT({to}, \"vrndscale{s} %2, %{{sae%}}\", $1, {mode})")
            }
            Op::Convert(_) => {
                let how = if result == Type::F32 { "sd2ss %{rn-sae%}" } else { "ss2sd %{sae%}" };
                format!("IMF_QUIET_FLOAT({to}, \"vcvt{how}\", $1, 0)")
            }
            Op::ToInteger(..) => {
                let Type::Int(word) = result else { return None };
                let sign = if result == Type::U64 { "u" } else { "" };
                let whole = format!("IMF_QUIET_TO_WORD(\"vcvtt{s}2{sign}si\", $1)");
                let compare = |relation, bound: &str| comparison(format, relation, bound);
                truncated(format, word, Dialect::Host, compare, &whole)
            }
            Op::Fence => "$1".into(),
            _ => return None,
        })
    }
}

/// The statements that the copy has.
fn length(block: &Block) -> usize {
    let lengths = block.statements.iter().map(|statement| match &statement.action {
        Action::If { then, otherwise, likely: true } if Quiet::leaves(otherwise) => length(then),
        _ => 1 + statement.blocks().map(length).sum::<usize>(),
    });
    lengths.sum()
}

/// `$1` in a relation to `other`. A NaN sets the flags as "below or equal" does.
fn comparison(format: Format, relation: Comparison, other: &str) -> String {
    let s = if format == Format::F32 { "ss" } else { "sd" };
    let holds = |flags, a, b| format!("IMF_QUIET_IS(\"{s}\", \"{flags}\", {a}, {b})");
    let equal = || match other {
        "$1" => holds("np", "$1", other),
        _ => format!("({} & {})", holds("ae", "$1", other), holds("ae", other, "$1")),
    };
    match relation {
        Comparison::Gt => holds("a", "$1", other),
        Comparison::Ge => holds("ae", "$1", other),
        Comparison::Lt => holds("a", other, "$1"),
        Comparison::Le => holds("ae", other, "$1"),
        Comparison::Eq => equal(),
        Comparison::Ne => format!("!{}", equal()),
    }
}
