//! The rules that every module keeps.

use std::collections::HashMap;
use std::ops::Deref;

use crate::{
    Action, Block, Effect, Flow, Function, Linkage, Module, Op, Space, Statement, Type, Value,
};

/// A module that has passed [`Module::validate`].
#[derive(Clone, Debug)]
pub struct Validated(Module);

impl Deref for Validated {
    type Target = Module;

    fn deref(&self) -> &Module {
        &self.0
    }
}

/// A broken rule.
#[derive(Debug, thiserror::Error)]
#[error("invalid IR in `{function}`: {reason}")]
pub struct Invalid {
    function: String,
    reason: String,
}

impl Module {
    /// Checks names, scopes and types, that no shift is undefined, and that no result depends on
    /// whether a compiler fuses a product into an add.
    pub fn validate(self) -> Result<Validated, Invalid> {
        let mut earlier = HashMap::new();
        for function in &self.functions {
            let visible = function.values().map(|v| function.constant(v).is_some()).collect();
            Checker { function, earlier: &earlier, visible, masked: Vec::new() }
                .check_function()
                .map_err(|reason| Invalid { function: function.name.clone(), reason })?;
            earlier.insert(function.name.as_str(), function);
        }
        Ok(Validated(self))
    }
}

type Outcome = Result<(), String>;

fn require(holds: bool, reason: impl FnOnce() -> String) -> Outcome {
    if holds { Ok(()) } else { Err(reason()) }
}

struct Checker<'a> {
    function: &'a Function,
    earlier: &'a HashMap<&'a str, &'a Function>,
    visible: Vec<bool>,
    /// Results of an `and` with a constant, which is thus their upper bound.
    masked: Vec<(Value, u64)>,
}

impl Checker<'_> {
    fn check_function(&mut self) -> Outcome {
        let function = self.function;
        require(!self.earlier.contains_key(function.name.as_str()), || "defined twice".into())?;
        let parameters = function.types_of(&function.parameters);
        let by_c_abi = |ty: &Type| !matches!(ty, Type::Packed(_));
        let launchable = |ty: &Type| matches!(*ty, Type::U32 | Type::Pointer(Space::Global, _));
        let allowed = match function.linkage {
            Linkage::Internal => true,
            Linkage::Kernel => function.results.is_empty() && parameters.iter().all(launchable),
            Linkage::Export | Linkage::Import => {
                (function.results.len() <= 1 || function.vector().is_some())
                    && parameters.iter().chain(&function.results).all(by_c_abi)
            }
        };
        require(allowed, || format!("this signature cannot be {:?}", function.linkage))?;
        if function.linkage == Linkage::Import {
            return Ok(());
        }
        self.set_visible(&function.parameters, true);
        self.check_block(&function.body, &function.results)?;
        require(!Flow::of(function).has_fusable_product(), || {
            "a rounded product reaches an add; write the fma, or mark the product exact".into()
        })
    }

    fn set_visible(&mut self, values: &[Value], visible: bool) {
        for value in values {
            self.visible[value.index()] = visible;
        }
    }

    fn check_types(&self, values: &[Value], expected: &[Type]) -> Outcome {
        let found = self.function.types_of(values);
        require(found == expected, || format!("expected {expected:?}, found {found:?}"))
    }

    fn check_uses(&self, values: &[Value], expected: &[Type]) -> Outcome {
        for value in values {
            require(self.visible[value.index()], || format!("{value} is used outside its block"))?;
        }
        self.check_types(values, expected)
    }

    fn check_block(&mut self, block: &Block, results: &[Type]) -> Outcome {
        for statement in &block.statements {
            self.check_statement(statement)?;
            self.set_visible(&statement.results, true);
        }
        self.check_uses(&block.results, results)?;
        for statement in &block.statements {
            self.set_visible(&statement.results, false);
        }
        Ok(())
    }

    fn check_statement(&mut self, statement: &Statement) -> Outcome {
        let Statement { results, action, arguments } = statement;
        let defined = self.function.types_of(results);
        let (takes, gives) = match action {
            Action::Compute(instruction) => {
                require(instruction.is_well_typed(), || format!("there is no `{instruction}`"))?;
                (instruction.operands(), vec![instruction.result])
            }
            Action::Lookup(table) => (vec![Type::U32], vec![table.element]),
            Action::Effect(effect) => self.effect_types(*effect, arguments, &defined)?,
            Action::Call(name) => {
                let callee = self.earlier.get(name.as_str());
                let callee = callee.ok_or_else(|| format!("`{name}` is not declared before it"))?;
                require(callee.linkage != Linkage::Kernel, || format!("`{name}` is a kernel"))?;
                require(callee.vector().is_none(), || format!("`{name}` gives a vector"))?;
                (callee.types_of(&callee.parameters), callee.results.clone())
            }
            Action::If { .. } => (vec![Type::Bool], defined.clone()),
            Action::While { .. } => (defined.clone(), defined.clone()),
        };
        self.check_uses(arguments, &takes)?;
        self.check_types(results, &gives)?;
        match action {
            Action::Compute(instruction) => self.check_shift(instruction.op, statement),
            Action::If { then, otherwise, .. } => {
                self.check_block(then, &defined)?;
                self.check_block(otherwise, &defined)
            }
            Action::While { condition, body } => {
                self.set_visible(results, true);
                self.check_block(condition, &[Type::Bool])?;
                self.check_block(body, &defined)
            }
            _ => Ok(()),
        }
    }

    fn effect_types(
        &self,
        effect: Effect,
        arguments: &[Value],
        defined: &[Type],
    ) -> Result<(Vec<Type>, Vec<Type>), String> {
        let pointer = arguments.first().map(|&value| self.function.type_of(value));
        match (effect, pointer, pointer.and_then(Type::pointee), defined) {
            (Effect::Parallel(effect), ..) => {
                let takes = self.function.types_of(arguments);
                let gives = effect.results(&takes);
                Ok((takes.clone(), gives.ok_or(format!("{effect:?} cannot take {takes:?}"))?))
            }
            (Effect::ThreadIndex, ..) => Ok((vec![], vec![Type::U32])),
            (Effect::Variable(1..), _, _, [Type::Pointer(Space::Private, _)]) => {
                Ok((vec![], defined.to_vec()))
            }
            (Effect::Load, Some(pointer), Some(element), _) => Ok((vec![pointer], vec![element])),
            (Effect::Store, Some(pointer), Some(element), _)
            | (
                Effect::AtomicAdd,
                Some(pointer @ Type::Pointer(Space::Global, _)),
                Some(element @ Type::U32),
                _,
            ) => Ok((vec![pointer, element], vec![])),
            _ => Err(format!("{effect:?} has the wrong kind of pointer")),
        }
    }

    fn check_shift(&mut self, op: Op, statement: &Statement) -> Outcome {
        let Statement { results, arguments, .. } = statement;
        if op == Op::And {
            let mask = arguments.iter().find_map(|&value| self.function.constant(value));
            self.masked.extend(mask.map(|mask| (results[0], mask)));
        }
        if !matches!(op, Op::ShiftLeft | Op::ShiftRight) {
            return Ok(());
        }
        let (amount, width) = (arguments[1], self.function.type_of(arguments[0]).bits());
        let masked = || self.masked.iter().rfind(|entry| entry.0 == amount).map(|entry| entry.1);
        let bound = self.function.constant(amount).or_else(masked);
        require(bound.is_some_and(|bound| bound < width.into()), || {
            format!("a shift may be by {width} or more")
        })
    }
}
