//! Which values a caller can make constant, by passing constants, while others still vary.

use imf_ir::{Action, Block, Effect, Function, Op, Statement, Value};

/// A set of parameters and loads, one bit each.
type Inputs = u64;

/// The inputs on which a value depends.
#[derive(Clone, Copy, Default, PartialEq)]
struct Dependence {
    /// On every path: it is a constant only if these are.
    always: Inputs,
    /// On some path.
    possibly: Inputs,
}

impl Dependence {
    /// Of a value that is computed from both.
    fn and(self, other: Self) -> Self {
        Self { always: self.always | other.always, possibly: self.possibly | other.possibly }
    }

    /// Of a value that is one or the other.
    fn or(self, other: Self) -> Self {
        Self { always: self.always & other.always, possibly: self.possibly | other.possibly }
    }
}

pub(super) struct Constants<'a> {
    function: &'a Function,
    of_value: Vec<Dependence>,
    inputs: u32,
}

impl<'a> Constants<'a> {
    pub fn of(function: &'a Function) -> Self {
        let of_value = vec![Dependence::default(); function.values().len()];
        let mut constants = Self { function, of_value, inputs: 0 };
        function.parameters.iter().for_each(|&parameter| constants.add_input(parameter));
        constants.block(&function.body);
        constants
    }

    /// Whether `value` may vary while all of `others` are constants.
    pub fn varies_alone(&self, value: Value, others: &[Value]) -> bool {
        self.get(value).possibly & !self.all(others).always != 0
    }

    /// Whether `value` is no literal, or one of these numbers. The two zeros are told apart.
    pub fn may_be(&self, value: Value, numbers: &[f64]) -> bool {
        let imf_ir::Type::Float(format) = self.function.type_of(value) else { return false };
        let bits = |number: &f64| {
            let sign = if number.is_sign_negative() { format.sign_mask() } else { 0 };
            sign | if *number == 0.0 { 0 } else { format.power_of_two(number.abs().log2() as i32) }
        };
        self.function
            .constant(value)
            .is_none_or(|known| numbers.iter().map(bits).any(|b| b == known))
    }

    /// Inputs beyond the 63rd share a bit that is never known to be constant.
    fn add_input(&mut self, value: Value) {
        if self.get(value) == Dependence::default() {
            let bit = 1 << self.inputs.min(Inputs::BITS - 1);
            self.of_value[value.index()] =
                Dependence { always: bit & Inputs::MAX >> 1, possibly: bit };
            self.inputs += 1;
        }
    }

    fn get(&self, value: Value) -> Dependence {
        self.of_value[value.index()]
    }

    fn all(&self, values: &[Value]) -> Dependence {
        values.iter().fold(Dependence::default(), |all, &value| all.and(self.get(value)))
    }

    fn block(&mut self, block: &Block) {
        block.statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, Statement { results, action, arguments }: &Statement) {
        let choice = |this: &Self, a, b| this.get(arguments[0]).and(this.get(a).or(this.get(b)));
        match action {
            Action::Compute(instruction) if instruction.op == Op::Select => {
                self.of_value[results[0].index()] = choice(self, arguments[1], arguments[2]);
            }
            Action::Compute(_) | Action::Lookup(_) => {
                self.of_value[results[0].index()] = self.all(arguments);
            }
            Action::Effect(Effect::Variable(_)) => {}
            Action::Effect(_) | Action::Call(_) => {
                results.iter().for_each(|&it| self.add_input(it))
            }
            Action::If { then, otherwise, .. } => {
                self.block(then);
                self.block(otherwise);
                for (index, result) in results.iter().enumerate() {
                    self.of_value[result.index()] =
                        choice(self, then.results[index], otherwise.results[index]);
                }
            }
            // A compiler may peel or unroll the loop, so a variable is any one of its values.
            Action::While { condition, body } => {
                let mut next = Vec::from_iter(arguments.iter().map(|&initial| self.get(initial)));
                loop {
                    results.iter().zip(&next).for_each(|(it, &to)| self.of_value[it.index()] = to);
                    self.block(condition);
                    self.block(body);
                    let after = next.iter().zip(&body.results).map(|(it, &to)| it.or(self.get(to)));
                    let after = Vec::from_iter(after);
                    if after == next {
                        break;
                    }
                    next = after;
                }
            }
        }
    }
}
