//! Functions and modules, as plain data.

use std::sync::Arc;

use crate::{Format, Instruction, Parallel, Type};

/// A value of one function: a parameter, a constant, or a statement's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(pub(crate) u32);

impl Value {
    /// A small number, unique within the function.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A constant table. Tables of one name in one module are the same table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    /// An identifier.
    pub name: String,
    /// A 32- or 64-bit integer or float type.
    pub element: Type,
    /// The bits of each entry.
    pub entries: Vec<u64>,
}

impl Table {
    /// How an NVIDIA GPU stores a table of `U64`: all low words, and then all high ones. The lanes
    /// of a warp then read 32 neighbouring entries without a conflict of banks, twice as fast.
    pub fn halves(&self) -> Option<Self> {
        let half = |shift: u32| self.entries.iter().map(move |entry| entry >> shift & 0xffff_ffff);
        (self.element == Type::U64).then(|| Self {
            name: self.name.clone(),
            element: Type::U32,
            entries: half(0).chain(half(32)).collect(),
        })
    }
}

/// An action that touches memory or depends on the thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// The thread's index in a one-dimensional launch, as a `U32`.
    ThreadIndex,
    /// A private pointer to this many elements, not initialised, that live as long as the call.
    Variable(u32),
    /// `(pointer)`: the element there.
    Load,
    /// `(pointer, value)`.
    Store,
    /// `(pointer, value)`: adds to a `U32` in global memory, relaxed and at device scope.
    AtomicAdd,
    /// One that involves other threads. The evaluator runs none of these.
    Parallel(Parallel),
}

/// What a statement does with its arguments.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A pure operation, with one result.
    Compute(Instruction),
    /// `(index)`: an entry of a table, for a `U32` index below its length.
    Lookup(Arc<Table>),
    /// An effect.
    Effect(Effect),
    /// A call of a function that stands earlier in the module.
    Call(String),
    /// `(condition)`: runs one block, whose results become the statement's.
    If {
        /// Runs when the condition is true.
        then: Block,
        /// Runs when it is false.
        otherwise: Block,
        /// A hint that `otherwise` almost never runs.
        likely: bool,
    },
    /// A loop. The statement's results are its variables: they start as the arguments, are visible
    /// in both blocks, and keep their last values afterwards.
    While {
        /// Runs before each round, and gives the `Bool` that says whether to go on.
        condition: Block,
        /// Gives the variables' next values, all assigned at once.
        body: Block,
    },
}

/// `results = action(arguments)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// The values defined here.
    pub results: Vec<Value>,
    /// What is done.
    pub action: Action,
    /// The values read, apart from those that nested blocks read.
    pub arguments: Vec<Value>,
}

impl Statement {
    /// The blocks nested directly in this statement.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        match &self.action {
            Action::If { then: first, otherwise: second, .. }
            | Action::While { condition: first, body: second } => Some([first, second]),
            _ => None,
        }
        .into_iter()
        .flatten()
    }
}

/// Statements in order. What they define is visible only to the rest of the block.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    /// The statements.
    pub statements: Vec<Statement>,
    /// What the block gives to the statement or function that holds it.
    pub results: Vec<Value>,
}

impl Block {
    /// Every statement, nested ones included, each before those it holds.
    pub fn walk(&self) -> Box<dyn Iterator<Item = &Statement> + '_> {
        Box::new(self.statements.iter().flat_map(|statement| {
            std::iter::once(statement).chain(statement.blocks().flat_map(Self::walk))
        }))
    }

    /// Whether it may run on any input: it has no effect, loop or table index.
    pub fn is_harmless(&self) -> bool {
        self.walk().all(|it| matches!(it.action, Action::Compute(_) | Action::If { .. }))
    }
}

/// Who can call a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// Only this module. The one linkage that allows any results, for inlining and evaluating.
    Internal,
    /// Other modules too, by the target's C ABI. Several results are one of its vectors.
    Export,
    /// Another module defines it; the body is empty.
    Import,
    /// The host launches it. It takes `U32`s and global pointers, and has no result.
    Kernel,
}

/// A function. [`build::function`](crate::build::function) makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    /// An identifier, unique in the module.
    pub name: String,
    /// Who can call it.
    pub linkage: Linkage,
    /// The parameters.
    pub parameters: Vec<Value>,
    /// The types of the results.
    pub results: Vec<Type>,
    /// The code, whose results are returned.
    pub body: Block,
    /// Each value's type and, for a constant, its bits.
    pub(crate) values: Vec<(Type, Option<u64>)>,
}

impl Function {
    /// Every value, constants included.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Value> + use<> {
        (0..self.values.len() as u32).map(Value)
    }

    /// The type of a value.
    pub fn type_of(&self, value: Value) -> Type {
        self.values[value.index()].0
    }

    /// The types of some values.
    pub fn types_of(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|&value| self.type_of(value)).collect()
    }

    /// The bits of a value, if it is a constant. No statement defines a constant.
    pub fn constant(&self, value: Value) -> Option<u64> {
        self.values[value.index()].1
    }

    /// Every pure operation in the body.
    pub fn instructions(&self) -> impl Iterator<Item = Instruction> + '_ {
        self.body.walk().filter_map(|statement| match statement.action {
            Action::Compute(instruction) => Some(instruction),
            _ => None,
        })
    }

    /// Every effect that involves other threads, with what its first argument points to.
    pub fn parallel_effects(&self) -> impl Iterator<Item = (Parallel, Option<Type>)> + '_ {
        self.body.walk().filter_map(|statement| match statement.action {
            Action::Effect(Effect::Parallel(effect)) => {
                Some((effect, statement.arguments.first().and_then(|&v| self.type_of(v).pointee())))
            }
            _ => None,
        })
    }

    /// The element and length of the vector that an export gives, if it gives one.
    pub fn vector(&self) -> Option<(Type, u32)> {
        let (&element, length) = (self.results.first()?, self.results.len());
        let is_vector = self.linkage == Linkage::Export
            && matches!(length, 2 | 4)
            && element.element().is_some()
            && self.results.iter().all(|&ty| ty == element);
        is_vector.then_some((element, length as u32))
    }

    /// Whether any value is of this format, or points to it.
    pub fn uses(&self, format: Format) -> bool {
        let mut types = self.values.iter().map(|value| value.0).chain(self.results.iter().copied());
        types.any(|ty| ty.pointee().unwrap_or(ty) == Type::Float(format))
    }

    /// The import by which another module calls this function.
    pub fn declaration(&self) -> Self {
        Self::import(&self.name, &self.types_of(&self.parameters), &self.results)
    }

    /// A function that another module defines.
    pub fn import(name: &str, parameters: &[Type], results: &[Type]) -> Self {
        Self {
            name: name.to_owned(),
            linkage: Linkage::Import,
            parameters: (0..parameters.len() as u32).map(Value).collect(),
            results: results.to_vec(),
            body: Block::default(),
            values: parameters.iter().map(|&ty| (ty, None)).collect(),
        }
    }
}

/// Functions that are compiled together, each after those it calls.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Module {
    /// The functions.
    pub functions: Vec<Function>,
}

impl Module {
    /// The function of this name.
    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name)
    }
}

impl FromIterator<Function> for Module {
    fn from_iter<I: IntoIterator<Item = Function>>(functions: I) -> Self {
        Self { functions: functions.into_iter().collect() }
    }
}
