//! Which contexts a function is called in. They depend on the catalogue alone, so that a check of
//! one function repeats what a check of all has found.

use std::sync::LazyLock;

use imf_abi::{Kind, Parameter};
use imf_catalogue::{Definition, definitions};
use imf_ir::{Plain, Space};
use rayon::prelude::*;

use super::Operator::{self, Add, Choose, Divide, Greater, Multiply, Negate};
use super::constants::{constants, float};
use super::{Context, Term, input_kinds};
use crate::check::is_fast;

/// A function of at most this many plain instructions is short: patterns can reach across it.
const SHORT: usize = 48;

/// The instructions that a function's calls with constants may add up to, for each way of passing
/// them, since compile time grows with that. The longest functions still get [`FEWEST`] calls.
const BUDGET: usize = 600;
const FEWEST: usize = 3;

fn length(definition: &Definition) -> usize {
    imf_lower::lower(&definition.by_value(Space::Global), &Plain).instructions().count()
}

/// Whether a call of it can be an operand, and be judged bit by bit.
fn nests(definition: &Definition) -> bool {
    let signature = &definition.symbol.signature;
    let by_value = signature.parameters.iter().all(|it| matches!(it, Parameter::In(_)));
    by_value && !signature.parameters.is_empty() && !is_fast(definition)
}

/// The short functions that others are nested in.
static PARTNERS: LazyLock<Vec<&'static Definition>> = LazyLock::new(|| {
    definitions().par_iter().filter(|it| nests(it) && length(it) <= SHORT).collect()
});

/// The contexts of each function in turn.
pub(crate) fn contexts_of(definitions: &[&'static Definition]) -> Vec<Context> {
    // A worker that waited for this inside the loop could be handed the rest of the loop.
    LazyLock::force(&PARTNERS);
    definitions.par_iter().flat_map_iter(|definition| of_function(definition)).collect()
}

fn of_function(definition: &'static Definition) -> Vec<Context> {
    let kinds = input_kinds(definition).into_iter().enumerate();
    let variables = Vec::from_iter(kinds.map(|(index, kind)| Term::Variable(index, kind)));
    let (calls, length) = (Calls { definition, variables }, length(definition));
    let allowed = (BUDGET / length.max(1)).max(FEWEST);

    let mut terms =
        [calls.constant(allowed), calls.partly_constant(allowed), calls.repeated()].concat();
    if nests(definition) {
        terms.extend(calls.chosen());
        if length <= SHORT {
            terms
                .extend([calls.under_operators(), calls.over_operators(), calls.nested()].concat());
        }
    }
    let carried = calls.carried();
    let looped = std::iter::once((calls.on(calls.variables.clone()), carried));
    let all = looped.chain(terms.into_iter().map(|term| (term, None))).enumerate();
    let name = |number| format!("{}context_{}_{number}", imf_abi::PREFIX, definition.symbol.name);
    all.map(|(number, (term, carried))| Context {
        name: name(number),
        source: definition,
        term,
        carried,
    })
    .collect()
}

/// The calls of one function.
struct Calls {
    definition: &'static Definition,
    variables: Vec<Term>,
}

fn own<const N: usize>(operator: Operator, operands: [&Term; N]) -> Term {
    Term::Own(operator, operands.map(Term::clone).to_vec())
}

fn kind_of(term: &Term) -> Kind {
    term.kinds()[0]
}

/// Whether every compiler has operators for it.
fn is_native_float(kind: Kind) -> bool {
    matches!(kind, Kind::F32 | Kind::F64)
}

impl Calls {
    fn on(&self, operands: Vec<Term>) -> Term {
        Term::Call(self.definition, operands)
    }

    /// The call with some of its variables replaced.
    fn with(&self, replacement: impl Fn(usize, Kind) -> Option<Term>) -> Term {
        let operand =
            |(place, it): (usize, &Term)| replacement(place, kind_of(it)).unwrap_or(it.clone());
        self.on(self.variables.iter().enumerate().map(operand).collect())
    }

    fn constant_at(&self, place: usize, kind: Kind, choice: usize) -> Term {
        let constants = constants(self.definition, place, kind);
        Term::Constant(constants[choice % constants.len()])
    }

    fn choices_at(&self, place: usize) -> usize {
        constants(self.definition, place, kind_of(&self.variables[place])).len()
    }

    /// The last variable of a kind. A count or an order can stand for nothing else.
    fn variable_of(&self, kind: Kind) -> Option<&Term> {
        let is_bounded =
            self.definition.has_order || self.definition.symbol.signature.array().is_some();
        self.variables.iter().rfind(|it| kind_of(it) == kind && !(is_bounded && kind == Kind::I32))
    }

    /// The first variable that the result can replace.
    fn carried(&self) -> Option<usize> {
        let returned =
            self.definition.symbol.signature.returns.filter(|_| !is_fast(self.definition))?;
        self.variable_of(returned)?;
        self.variables.iter().position(|it| kind_of(it) == returned)
    }

    /// All operands are constants. Each takes its own in turn, from a different start.
    fn constant(&self, allowed: usize) -> Vec<Term> {
        let choices = (0..self.variables.len()).map(|place| self.choices_at(place)).max();
        let call = |choice: usize| {
            self.with(|place, kind| {
                Some(self.constant_at(place, kind, choice + place * (choice / 2)))
            })
        };
        (0..choices.unwrap_or(0).min(allowed)).map(call).collect()
    }

    /// One argument is a constant; and of three or more, all but one are.
    fn partly_constant(&self, allowed: usize) -> Vec<Term> {
        let (places, mut terms) = (self.definition.symbol.signature.arguments().len(), Vec::new());
        if self.variables.len() < 2 {
            return terms;
        }
        for chosen in 0..places {
            for choice in
                0..self.choices_at(chosen).min(allowed).min(if places > 2 { 5 } else { 10 })
            {
                terms.push(self.with(|place, kind| {
                    (place == chosen).then(|| self.constant_at(place, kind, choice))
                }));
            }
        }
        // A factor of ±1 with an addend of ±0, and the reverse.
        let pairs = [(1, 0), (4, 0), (1, 3), (0, 1)].into_iter().take(allowed);
        for (varying, (first, second)) in
            [0, places - 1].into_iter().flat_map(|it| pairs.clone().map(move |pair| (it, pair)))
        {
            let choice = |place| if place == places - 1 { second } else { first };
            let constant = |place, kind| {
                (place != varying).then(|| self.constant_at(place, kind, choice(place)))
            };
            terms.extend((places > 2).then(|| self.with(constant)));
        }
        terms
    }

    /// All operands of one kind are the same; and of three or more, each two neighbours are.
    fn repeated(&self) -> Vec<Term> {
        let all = self.with(|_, kind| self.variable_of(kind).cloned());
        let mut terms =
            Vec::from_iter((all.variables().len() < self.variables.len()).then_some(all));
        if let [a, b, c] = &self.variables[..]
            && kind_of(a) == kind_of(b)
            && kind_of(b) == kind_of(c)
        {
            terms.extend(
                [[a, a, c], [a, b, b], [a, b, a]].map(|it| self.on(it.map(Term::clone).to_vec())),
            );
        }
        terms
    }

    /// `x > 1 ? x : f(x)`, as around a special case.
    fn chosen(&self) -> Vec<Term> {
        let call = self.on(self.variables.clone());
        let kind = kind_of(&call);
        let variables =
            self.variables.iter().filter(|it| kind_of(it) == kind && is_native_float(kind));
        let choose =
            |x| own(Choose, [&own(Greater, [x, &Term::Constant(float(kind, 1.0))]), x, &call]);
        variables.take(2).map(choose).collect()
    }

    /// The result meets an operator of the caller's.
    fn under_operators(&self) -> Vec<Term> {
        let call = self.on(self.variables.clone());
        let kind = kind_of(&call);
        if !is_native_float(kind) {
            let is_word = kind.lane().is_none() && kind.bits() >= 32;
            let zero = Term::Constant(imf_cases::Value { kind, bits: 0 });
            return Vec::from_iter(is_word.then(|| own(Greater, [&call, &zero])));
        }
        let [zero, one, eight] = [0.0, 1.0, 8.0].map(|number| Term::Constant(float(kind, number)));
        let last = self.variables.len() - 1;
        let shifted = self.with(|place, own| {
            (place > 0 && own == kind)
                .then(|| if place == last { eight.clone() } else { one.clone() })
        });
        let other = self.variable_of(kind).unwrap_or(&call);
        let mut terms = vec![
            own(Greater, [&shifted, &eight]),
            own(Add, [&zero, &call]),
            own(Multiply, [&call, &call]),
        ];
        if self.variable_of(kind).is_some() {
            terms.extend([Add, Multiply].map(|operator| own(operator, [&call, other])));
        }
        terms
    }

    /// The first operand comes from an operator of the caller's.
    fn over_operators(&self) -> Vec<Term> {
        let (x, kind) = (&self.variables[0], kind_of(&self.variables[0]));
        let Some(y) = self.variable_of(kind).filter(|_| is_native_float(kind)) else {
            return Vec::new();
        };
        let [zero, eight] = [0.0, 8.0].map(|number| Term::Constant(float(kind, number)));
        let call = |first: Term, others: Option<&Term>| {
            self.with(|place, own| {
                if place == 0 {
                    Some(first.clone())
                } else {
                    others.filter(|_| own == kind).cloned()
                }
            })
        };
        let mut terms =
            vec![call(own(Multiply, [x, y]), None), call(own(Add, [x, &eight]), Some(&eight))];
        if self.variables.len() > 1 {
            terms.push(call(own(Negate, [x]), Some(&zero)));
            // OpenCL rounds only this quotient correctly.
            terms.extend((kind == Kind::F64).then(|| call(own(Divide, [x, y]), None)));
        }
        terms
    }

    /// The result is the first operand of other short functions: of two that its name draws, and of
    /// one that converts it back.
    fn nested(&self) -> Vec<Term> {
        let call = self.on(self.variables.clone());
        let outer = |&partner: &&'static Definition| {
            let kinds = partner.symbol.signature.arguments();
            let other = |&kind: &Kind| {
                self.variable_of(kind).or((kind == kinds[0]).then_some(&call)).cloned()
            };
            let operands = std::iter::once(Some(call.clone())).chain(kinds[1..].iter().map(other));
            (kinds[0] == kind_of(&call))
                .then(|| Some(Term::Call(partner, operands.collect::<Option<_>>()?)))?
        };
        let fitting = Vec::from_iter(PARTNERS.iter().filter_map(outer));
        let seed = crc32fast::hash(self.definition.symbol.name.as_bytes()) as usize;
        let drawn = [seed, seed >> 16].map(|draw| fitting.get(draw % fitting.len().max(1)));
        let converts_back = |it: &&Term| {
            kind_of(it) == kind_of(&self.variables[0]) && kind_of(it) != kind_of(&call)
        };
        drawn.into_iter().chain([fitting.iter().find(converts_back)]).flatten().cloned().collect()
    }
}
