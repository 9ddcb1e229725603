//! Where a float can travel unchanged, as a compiler that matches patterns of arithmetic sees it.

use std::collections::HashSet;

use crate::{Action, Function, Instruction, Op, Rounding, Statement, Type, Value};

/// Which values of a function may be which others, but for their sign or type: through negation,
/// selects, bit casts, widening, branches and loops.
pub struct Flow<'a> {
    function: &'a Function,
    /// For each value, those that it may become.
    forward: Vec<Vec<Value>>,
    /// For each value, those that it may have been.
    backward: Vec<Vec<Value>>,
}

impl<'a> Flow<'a> {
    /// The flow of a function.
    pub fn of(function: &'a Function) -> Self {
        let edges = vec![Vec::new(); function.values().len()];
        let mut flow = Self { function, forward: edges.clone(), backward: edges };
        for statement in function.body.walk() {
            let mut join = |from: &[Value]| {
                for (&from, &to) in from.iter().zip(&statement.results) {
                    flow.forward[from.index()].push(to);
                    flow.backward[to.index()].push(from);
                }
            };
            match &statement.action {
                Action::Compute(instruction) if passes_through(*instruction) => {
                    statement.arguments.chunks(1).for_each(join);
                }
                Action::If { then, otherwise, .. } => {
                    join(&then.results);
                    join(&otherwise.results);
                }
                Action::While { body, .. } => {
                    join(&statement.arguments);
                    join(&body.results);
                }
                _ => {}
            }
        }
        flow
    }

    /// `sources`, and every value that may be one of them.
    pub fn carriers(&self, sources: impl IntoIterator<Item = Value>) -> HashSet<Value> {
        closure(&self.forward, sources)
    }

    /// `sinks`, and every value that one of them may be.
    pub fn origins(&self, sinks: impl IntoIterator<Item = Value>) -> HashSet<Value> {
        closure(&self.backward, sinks)
    }

    /// The statements whose operation is `wanted`.
    pub fn statements(&self, wanted: impl Fn(Op) -> bool) -> impl Iterator<Item = &'a Statement> {
        self.function.statements(wanted)
    }

    /// Every value that may be the result of a `wanted` operation.
    pub fn results_of(&self, wanted: impl Fn(Op) -> bool) -> HashSet<Value> {
        self.carriers(self.statements(wanted).map(|statement| statement.results[0]))
    }

    /// Every value that may become an operand of a `wanted` operation.
    pub fn operands_of(&self, wanted: impl Fn(Op) -> bool) -> HashSet<Value> {
        self.origins(self.statements(wanted).flat_map(|it| it.arguments.iter().copied()))
    }

    /// Whether a product may reach an add, both rounded to nearest.
    pub(crate) fn has_fusable_product(&self) -> bool {
        let products = self.results_of(|op| op == Op::FloatMul(Rounding::Nearest));
        let mut adds = self.statements(|op| op == Op::FloatAdd(Rounding::Nearest));
        adds.any(|add| add.arguments.iter().any(|argument| products.contains(argument)))
    }
}

impl Function {
    /// The statements whose operation is `wanted`.
    pub fn statements(&self, wanted: impl Fn(Op) -> bool) -> impl Iterator<Item = &Statement> {
        self.body.walk().filter(move |statement| {
            matches!(statement.action, Action::Compute(instruction) if wanted(instruction.op))
        })
    }
}

fn closure(edges: &[Vec<Value>], start: impl IntoIterator<Item = Value>) -> HashSet<Value> {
    let (mut reached, mut open) = (HashSet::new(), Vec::from_iter(start));
    while let Some(value) = open.pop() {
        if reached.insert(value) {
            open.extend(&edges[value.index()]);
        }
    }
    reached
}

fn passes_through(instruction: Instruction) -> bool {
    match (instruction.op, instruction.operand, instruction.result) {
        (Op::Neg | Op::Abs | Op::Select | Op::Bitcast | Op::Quiet, ..) => true,
        (Op::Convert(_), Type::Float(from), Type::Float(to)) => to.holds(from),
        _ => false,
    }
}
