//! Turns structured code into masked steps and jumps, with calls inlined.

use std::collections::HashMap;

use super::{Chance, Keeps, Masked, Register, Step, Work, is_kept};
use crate::eval::Fault;
use crate::{Action, Block, Effect, Function, Instruction, Linkage, Module, Op, Type, Value};

pub(super) fn flatten(
    module: &Module,
    function: &Function,
    keeps: Option<Keeps>,
) -> Result<Masked, Fault> {
    let (code, constants) = Default::default();
    let mut flattener = Flattener { module, keeps, code, constants, chance: Chance::Common };
    let parameters = flattener.registers(&function.types_of(&function.parameters));
    let all_lanes = flattener.constant(Type::Bool, 1);
    let results = flattener.call(function, &parameters, all_lanes)?;
    Ok(Masked { parameters, results, ..flattener.code })
}

pub(super) fn definition<'a>(module: &'a Module, name: &str) -> Result<&'a Function, Fault> {
    let function = module.function(name).filter(|function| function.linkage != Linkage::Import);
    function.ok_or_else(|| Fault::Undefined(name.to_owned()))
}

struct Flattener<'a> {
    module: &'a Module,
    /// Without it, no lane leaves.
    keeps: Option<Keeps<'a>>,
    code: Masked,
    constants: HashMap<(bool, u64), Register>,
    /// That of the block under way.
    chance: Chance,
}

/// One inlined call.
struct Frame<'a> {
    function: &'a Function,
    registers: HashMap<Value, Register>,
}

impl Flattener<'_> {
    fn register(&mut self, ty: Type) -> Register {
        Register::next(ty.bits() == 64, &mut self.code.registers)
    }

    fn registers(&mut self, types: &[Type]) -> Vec<Register> {
        types.iter().map(|&ty| self.register(ty)).collect()
    }

    fn constant(&mut self, ty: Type, bits: u64) -> Register {
        let key = (ty.bits() == 64, bits);
        if let Some(&register) = self.constants.get(&key) {
            return register;
        }
        let register = self.register(ty);
        self.constants.insert(key, register);
        self.code.constants.push((register, bits));
        register
    }

    fn push(&mut self, work: Work, result: Option<Register>, reads: &[Register], mask: Register) {
        let operands = std::array::from_fn(|i| reads.get(i).copied().unwrap_or(mask));
        self.code.steps.push(Step { work, result, operands, mask });
    }

    fn compute(&mut self, op: Op, ty: Type, operands: &[Register], mask: Register) -> Register {
        let result = self.register(ty);
        self.push(Work::Compute(Instruction::uniform(op, ty)), Some(result), operands, mask);
        result
    }

    fn copy(&mut self, ty: Type, to: Register, from: Register, mask: Register) {
        self.push(Work::Compute(Instruction::uniform(Op::Bitcast, ty)), Some(to), &[from], mask);
    }

    /// Lane by lane, one of two lists.
    fn merge(
        &mut self,
        choice: Register,
        types: &[Type],
        sides: [&[Register]; 2],
    ) -> Vec<Register> {
        let pairs = types.iter().zip(sides[0].iter().zip(sides[1]));
        pairs.map(|(&ty, (&a, &b))| self.compute(Op::Select, ty, &[choice, a, b], choice)).collect()
    }

    /// Flattens `body`, behind a jump that skips it when `mask` is clear.
    fn skippable<T>(
        &mut self,
        mask: Register,
        merges: usize,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (skip, chance) = (self.code.steps.len(), self.chance);
        self.push(Work::Skip { to: 0, chance, merges }, None, &[], mask);
        let outcome = body(self);
        self.code.steps[skip].work = Work::Skip { to: self.code.steps.len(), chance, merges };
        outcome
    }

    /// Both sides in turn, each for the lanes of `mask` that take it.
    fn branch(
        &mut self,
        frame: &mut Frame,
        (condition, likely): (Register, bool),
        sides: [&Block; 2],
        mask: Register,
    ) -> Result<Vec<Register>, Fault> {
        let types = frame.function.types_of(&sides[0].results);
        let (outer, mut outcomes) = (self.chance, Vec::new());
        let taken = self.compute(Op::And, Type::Bool, &[mask, condition], mask);
        let rest = self.compute(Op::Xor, Type::Bool, &[mask, taken], mask);
        let sides = sides.into_iter().zip([taken, rest]).zip(outer.of_sides(likely));
        for ((side, lanes), chance) in sides {
            if self.keeps.is_some_and(|keeps| !is_kept(side, chance, keeps)) {
                self.push(Work::Leave, None, &[], lanes);
                continue;
            }
            self.chance = chance;
            let merges = if outcomes.is_empty() { 0 } else { types.len() };
            outcomes.push(self.skippable(lanes, merges, |this| this.block(frame, side, lanes))?);
        }
        self.chance = outer;
        Ok(match &outcomes[..] {
            [first, second] => self.merge(condition, &types, [first, second]),
            _ => outcomes.concat(),
        })
    }

    fn read(&mut self, frame: &Frame, values: &[Value]) -> Vec<Register> {
        let register = |&value: &Value| match frame.function.constant(value) {
            Some(bits) => self.constant(frame.function.type_of(value), bits),
            None => frame.registers[&value],
        };
        values.iter().map(register).collect()
    }

    fn call(
        &mut self,
        function: &Function,
        arguments: &[Register],
        mask: Register,
    ) -> Result<Vec<Register>, Fault> {
        let registers =
            function.parameters.iter().copied().zip(arguments.iter().copied()).collect();
        self.block(&mut Frame { function, registers }, &function.body, mask)
    }

    fn block(
        &mut self,
        frame: &mut Frame,
        block: &Block,
        mask: Register,
    ) -> Result<Vec<Register>, Fault> {
        for statement in &block.statements {
            let arguments = self.read(frame, &statement.arguments);
            let types = frame.function.types_of(&statement.results);
            let mut step = |work| {
                let results = self.registers(&types);
                self.push(work, results.first().copied(), &arguments, mask);
                results
            };
            let results = match &statement.action {
                Action::Compute(Instruction { op: Op::Bitcast | Op::ToGeneric, .. }) => arguments,
                Action::Compute(instruction) => step(Work::Compute(*instruction)),
                Action::Lookup(table) => step(Work::Lookup(table.clone())),
                Action::Effect(Effect::ThreadIndex) => step(Work::ThreadIndex),
                Action::Effect(Effect::Load) => step(Work::Load(types[0])),
                Action::Effect(Effect::Store) => {
                    step(Work::Store(frame.function.type_of(statement.arguments[1])))
                }
                Action::Effect(Effect::AtomicAdd) => step(Work::AtomicAdd),
                Action::Effect(Effect::Parallel(_)) => return Err(Fault::Parallel),
                Action::Effect(Effect::Variable(length)) => {
                    vec![self.variable(types[0], *length, mask)]
                }
                Action::Call(name) => {
                    self.call(definition(self.module, name)?, &arguments, mask)?
                }
                Action::If { then, otherwise, likely } => {
                    self.branch(frame, (arguments[0], *likely), [then, otherwise], mask)?
                }
                Action::While { condition, body } => {
                    let variables = self.registers(&types);
                    frame.registers.extend(statement.results.iter().zip(&variables));
                    for ((&ty, &variable), &initial) in types.iter().zip(&variables).zip(&arguments)
                    {
                        self.copy(ty, variable, initial, mask);
                    }
                    self.repeat(frame, [condition, body], &types, &variables, mask)?;
                    variables
                }
            };
            frame.registers.extend(statement.results.iter().zip(&results));
        }
        Ok(self.read(frame, &block.results))
    }

    fn variable(&mut self, pointer: Type, length: u32, mask: Register) -> Register {
        let element = pointer.pointee().expect("a variable gives a pointer");
        let result = self.register(pointer);
        self.push(Work::Variable(self.code.private_bytes), Some(result), &[], mask);
        self.code.private_bytes += (length * element.bits() / 8) as usize;
        result
    }

    fn repeat(
        &mut self,
        frame: &mut Frame,
        [condition, body]: [&Block; 2],
        types: &[Type],
        variables: &[Register],
        mask: Register,
    ) -> Result<(), Fault> {
        let looping = self.register(Type::Bool);
        self.copy(Type::Bool, looping, mask, mask);
        let start = self.code.steps.len();
        let goes_on = self.block(frame, condition, looping)?[0];
        let staying = self.compute(Op::And, Type::Bool, &[looping, goes_on], looping);
        self.skippable(staying, 0, |this| {
            let next = this.block(frame, body, staying)?;
            let merged = this.merge(staying, types, [&next, variables]);
            for ((&ty, &variable), value) in types.iter().zip(variables).zip(merged) {
                this.copy(ty, variable, value, staying);
            }
            this.copy(Type::Bool, looping, staying, staying);
            this.push(Work::RepeatFrom(start), None, &[], staying);
            Ok(())
        })
    }
}
