//! Replays a finished function into the one being built: inlining and rewriting.

use std::cell::RefCell;

use super::builder::emit;
use super::control::hinted_branch;
use super::{Any, Bool, Handle, Values, compute, function, repeat_while};
use crate::{Action, Block, Effect, Function, Instruction, Parallel, Statement, Value};

/// Builds a replacement for an instruction on given operands, or keeps it by giving `None`.
pub type Rule<'a> = &'a dyn Fn(Instruction, &[Any]) -> Option<Any>;

/// A [`Rule`] that is also given the statement which it replaces.
pub type StatementRule<'a> = &'a dyn Fn(&Statement, Instruction, &[Any]) -> Option<Any>;

/// The same for an effect, which may have any number of results.
pub type EffectRule<'a> = &'a dyn Fn(Parallel, &[Any]) -> Option<Vec<Any>>;

impl Function {
    /// Emits this function's body into the function being built, and gives its results.
    #[track_caller]
    pub fn inline(&self, arguments: &[Any]) -> Vec<Any> {
        self.inline_with(arguments, &|_, _, _| None)
    }

    /// Inlines, passing each instruction through `rule`.
    #[track_caller]
    pub fn inline_with(&self, arguments: &[Any], rule: StatementRule) -> Vec<Any> {
        self.replay(arguments, rule, &|_, _| None)
    }

    #[track_caller]
    fn replay(&self, arguments: &[Any], rule: StatementRule, effect_rule: EffectRule) -> Vec<Any> {
        let expected = self.types_of(&self.parameters);
        assert_eq!(arguments.to_vec().types(), expected, "wrong arguments for `{}`", self.name);
        let copies = vec![None; self.values.len()].into();
        let replay = Replay { source: self, rule, effect_rule, copies };
        replay.bind(&self.parameters, arguments);
        replay.block(&self.body)
    }

    /// A function of the same name and signature, with each instruction passed through `rule`.
    pub fn rewritten(&self, rule: Rule) -> Self {
        let rule = |_: &Statement, instruction, operands: &[Any]| rule(instruction, operands);
        self.wrapped(|arguments| self.inline_with(arguments, &rule))
    }

    /// The same, with each effect that involves other threads passed through `rule`.
    pub fn with_effects(&self, rule: EffectRule) -> Self {
        self.wrapped(|arguments| self.replay(arguments, &|_, _, _| None, rule))
    }

    /// A function of the same name and signature with another body. An import stays as it is.
    pub fn wrapped(&self, body: impl FnOnce(&[Any]) -> Vec<Any>) -> Self {
        if self.linkage == crate::Linkage::Import {
            return self.clone();
        }
        function(&self.name, self.linkage, &self.types_of(&self.parameters), body)
    }
}

struct Replay<'a> {
    source: &'a Function,
    rule: StatementRule<'a>,
    effect_rule: EffectRule<'a>,
    /// What each value of the source has become.
    copies: RefCell<Vec<Option<Any>>>,
}

impl Replay<'_> {
    fn bind(&self, values: &[Value], copies: &[Any]) {
        for (value, copy) in values.iter().zip(copies) {
            self.copies.borrow_mut()[value.index()] = Some(*copy);
        }
    }

    fn read(&self, values: &[Value]) -> Vec<Any> {
        let copy = |&value: &Value| match self.source.constant(value) {
            Some(bits) => Any::constant(self.source.type_of(value), bits),
            None => self.copies.borrow()[value.index()].expect("defined before its use"),
        };
        values.iter().map(copy).collect()
    }

    fn block(&self, block: &Block) -> Vec<Any> {
        for statement in &block.statements {
            self.bind(&statement.results, &self.statement(statement));
        }
        self.read(&block.results)
    }

    fn statement(&self, statement: &Statement) -> Vec<Any> {
        let arguments = self.read(&statement.arguments);
        match &statement.action {
            &Action::Compute(instruction) => {
                let kept = || compute(instruction.op, instruction.result, &arguments);
                vec![(self.rule)(statement, instruction, &arguments).unwrap_or_else(kept)]
            }
            &Action::Effect(Effect::Parallel(effect)) => {
                (self.effect_rule)(effect, &arguments).unwrap_or_else(|| effect.run(&arguments))
            }
            Action::If { then, otherwise, likely } => {
                let condition = Bool::from_any(arguments[0]);
                hinted_branch(condition, *likely, || self.block(then), || self.block(otherwise))
            }
            Action::While { condition, body } => repeat_while(
                arguments,
                |variables| {
                    self.bind(&statement.results, &variables);
                    Bool::from_any(self.block(condition)[0])
                },
                |_| self.block(body),
            ),
            action => emit(&self.source.types_of(&statement.results), action.clone(), &arguments),
        }
    }
}
