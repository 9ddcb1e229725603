//! Breaks up the patterns inside a function that a compiler would rewrite wrongly, once some of
//! the arguments are constants or the same.

use std::collections::HashSet;

use imf_ir::build::{Any, Handle, compute};
use imf_ir::{Flow, Function, Instruction, Op, Seed, Statement, Target, Type, Value};

use super::constants::Constants;

pub(super) fn broken(function: &Function, target: &dyn Target) -> Option<Function> {
    let patterns =
        Patterns { function, flow: Flow::of(function), constants: Constants::of(function) };
    let quieted = patterns.identities();
    let (mut fenced, mut subtrahends) = (HashSet::new(), HashSet::new());
    if target.simplifies() {
        fenced.extend(patterns.cancellable().chain(patterns.compared_sums()));
        fenced.extend(patterns.products());
        subtrahends = patterns.subtrahends();
    }
    let rule = |statement: &Statement, Instruction { op, result, .. }, operands: &[Any]| {
        let value = statement.results[0];
        let operand =
            |(&argument, &any): (&Value, &Any)| match subtrahends.contains(&(value, argument)) {
                true => any.unary(Op::Fence),
                false => any,
            };
        let operands = Vec::from_iter(statement.arguments.iter().zip(operands).map(operand));
        let guards = [(&fenced, Op::Fence), (&quieted, Op::Quiet)];
        let guards = guards.into_iter().filter(|guard| guard.0.contains(&value));
        Some(guards.fold(compute(op, result, &operands), |any, guard| any.unary(guard.1)))
    };
    let is_needed = !(quieted.is_empty() && fenced.is_empty() && subtrahends.is_empty());
    is_needed.then(|| function.wrapped(|arguments| function.inline_with(arguments, &rule)))
}

struct Patterns<'a> {
    function: &'a Function,
    flow: Flow<'a>,
    constants: Constants<'a>,
}

/// A statement as ±`term` + `addend`, which it is when all of `fixed` are the right constants.
struct Sum {
    result: Value,
    term: Value,
    addend: Value,
    fixed: Vec<Value>,
}

impl Patterns<'_> {
    /// Each add both ways round, and each fma with a factor that may be ±1.
    fn sums(&self) -> impl Iterator<Item = Sum> {
        let statements = self.flow.statements(|op| matches!(op, Op::FloatAdd(_) | Op::Fma(_)));
        statements.flat_map(move |Statement { results, arguments, .. }| {
            [(0, 1), (1, 0)].into_iter().filter_map(move |(term, other)| {
                let (result, term, other) = (results[0], arguments[term], arguments[other]);
                match arguments.get(2) {
                    None => Some(Sum { result, term, addend: other, fixed: vec![other] }),
                    Some(&addend) => (self.constants.may_be(other, &[1.0, -1.0])).then(|| Sum {
                        result,
                        term,
                        addend,
                        fixed: vec![other, addend],
                    }),
                }
            })
        })
    }

    /// Quotients and roots that may be multiplied, here or by the caller. Intel's GPU compiler makes
    /// a of (a/b)·b and of √a·√a.
    fn cancellable(&self) -> impl Iterator<Item = Value> {
        let mut exposed =
            self.flow.operands_of(|op| matches!(op, Op::FloatMul(_) | Op::ExactMul | Op::Fma(_)));
        exposed.extend(self.flow.origins(self.function.body.results.iter().copied()));
        let stores = self.function.body.walk().filter(|it| it.results.is_empty());
        exposed.extend(self.flow.origins(stores.flat_map(|it| it.arguments.clone())));
        let statements = self.flow.statements(|op| {
            matches!(op, Op::Divide(_) | Op::Reciprocal(_) | Op::Sqrt(_))
                || matches!(op, Op::Seed(Seed::Reciprocal | Seed::Sqrt, _))
        });
        statements.map(|it| it.results[0]).filter(move |value| exposed.contains(value))
    }

    /// Each fma that may add a constant -0, and whose result is added to. That compiler makes a
    /// product of it, and fuses the product with the sum.
    fn products(&self) -> impl Iterator<Item = Value> {
        let added = self.flow.operands_of(|op| matches!(op, Op::FloatAdd(_)));
        let is_product = move |Statement { results, arguments, .. }: &&Statement| {
            let (factors, addend) = arguments.split_at(2);
            added.contains(&results[0])
                && self.constants.may_be(addend[0], &[-0.0])
                && factors.iter().any(|&factor| self.constants.varies_alone(factor, addend))
        };
        let fmas = self.flow.statements(|op| matches!(op, Op::Fma(_)));
        fmas.filter(is_product).map(|it| it.results[0])
    }

    /// Sums with a constant that are compared with another. That compiler makes x > 0 of x + 8 > 8.
    fn compared_sums(&self) -> impl Iterator<Item = Value> {
        let mut compared = Vec::new();
        for comparison in self.flow.statements(|op| matches!(op, Op::Compare(_))) {
            let &[a, b] = &comparison.arguments[..] else { unreachable!("it has two operands") };
            if matches!(self.function.type_of(a), Type::Float(_)) {
                compared.extend([(self.flow.origins([a]), b), (self.flow.origins([b]), a)]);
            }
        }
        let is_compared = move |sum: &Sum| {
            let mut limits = compared.iter().filter(|it| it.0.contains(&sum.result)).map(|it| it.1);
            limits.any(|limit| {
                self.constants.varies_alone(sum.term, &[&sum.fixed[..], &[limit]].concat())
            })
        };
        self.sums().filter(is_compared).map(|sum| sum.result)
    }

    /// Each negated value that may be added to a constant +0, after the result of that sum. That
    /// compiler makes -x of 0 - x, which is wrong for x = +0.
    fn subtrahends(&self) -> HashSet<(Value, Value)> {
        let mut negated = self.flow.results_of(|op| op == Op::Neg);
        let may_negate = |it: &&Statement| {
            it.arguments.iter().any(|&by| {
                self.constants.may_be(by, &[-1.0])
                    && it.arguments.iter().any(|&x| self.constants.varies_alone(x, &[by]))
            })
        };
        let products = self.flow.statements(|op| op == Op::ExactMul).filter(may_negate);
        negated.extend(self.flow.carriers(products.map(|product| product.results[0])));
        let is_from_zero = |sum: &Sum| {
            negated.contains(&sum.term)
                && self.constants.may_be(sum.addend, &[0.0])
                && self.constants.varies_alone(sum.term, &sum.fixed)
        };
        self.sums().filter(is_from_zero).map(|sum| (sum.result, sum.term)).collect()
    }

    /// Operations that give a result from a parameter, and do nothing when their other operands are
    /// 1 or 0. LLVM then drops them, and a signalling NaN would come back as it is.
    fn identities(&self) -> HashSet<Value> {
        let mut passed = self.flow.carriers(self.function.parameters.iter().copied());
        let sums = self.sums().filter(|sum| self.constants.may_be(sum.addend, &[0.0, -0.0]));
        let mut candidates = Vec::from_iter(sums.map(|sum| (sum.result, sum.term, sum.fixed)));
        let is_scaling = |op| matches!(op, Op::FloatMul(_) | Op::ExactMul | Op::Divide(_));
        for Statement { results, arguments, .. } in self.flow.statements(is_scaling) {
            for (term, factor) in [(arguments[0], arguments[1]), (arguments[1], arguments[0])] {
                if self.constants.may_be(factor, &[1.0, -1.0]) {
                    candidates.push((results[0], term, vec![factor]));
                }
            }
        }
        // Values are numbered in order, and one such operation may feed the next.
        candidates.sort_by_key(|candidate| candidate.0);
        let mut identities = HashSet::new();
        for (result, term, fixed) in candidates {
            if passed.contains(&term) && self.constants.varies_alone(term, &fixed) {
                passed.extend(self.flow.carriers([result]));
                identities.insert(result);
            }
        }
        &identities & &self.returned_bits()
    }

    /// The values whose bits may be in a result, with no float arithmetic between.
    fn returned_bits(&self) -> HashSet<Value> {
        let mut returned = self.flow.origins(self.function.body.results.iter().copied());
        let is_on_bits = |op| matches!(op, Op::And | Op::Or | Op::Xor | Op::Add | Op::Sub);
        for statement in Vec::from_iter(self.flow.statements(is_on_bits)).into_iter().rev() {
            let value = statement.results[0];
            if returned.contains(&value) && self.function.type_of(value) != Type::Bool {
                returned.extend(self.flow.origins(statement.arguments.iter().copied()));
            }
        }
        returned
    }
}
