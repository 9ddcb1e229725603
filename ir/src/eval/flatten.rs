//! Turns structured code into masked steps and jumps, with calls inlined.

use std::collections::HashMap;
use std::sync::Arc;

use super::registers::Register;
use super::{Fault, definition};
use crate::{Action, Block, Effect, Function, Instruction, Op, Table, Type, Validated, Value};

#[derive(Clone, Debug)]
pub(super) enum Work {
    Compute(Instruction),
    Lookup(Arc<Table>),
    ThreadIndex,
    /// The address of the private bytes at this offset.
    Variable(usize),
    Load(Type),
    Store(Type),
    AtomicAdd,
    /// Goes to this step if the mask is clear in every lane.
    SkipTo(usize),
    /// Goes back to this step.
    RepeatFrom(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub work: Work,
    pub result: Option<Register>,
    /// Unused places repeat the mask.
    pub operands: [Register; 3],
    /// The lanes that matter. Pure steps may leave anything in the others.
    pub mask: Register,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Code {
    pub steps: Vec<Step>,
    pub parameters: Vec<Register>,
    pub results: Vec<Register>,
    pub constants: Vec<(Register, u64)>,
    /// How many narrow and wide registers there are.
    pub registers: [usize; 2],
    /// The size of one lane's variables.
    pub private_bytes: usize,
}

pub(super) fn flatten(module: &Validated, entry: &str) -> Result<Code, Fault> {
    let function = definition(module, entry)?;
    let mut flattener = Flattener { module, code: Code::default(), constants: HashMap::new() };
    let parameters = flattener.registers(&function.types_of(&function.parameters));
    let all_lanes = flattener.constant(Type::Bool, 1);
    let results = flattener.call(function, &parameters, all_lanes)?;
    Ok(Code { parameters, results, ..flattener.code })
}

struct Flattener<'a> {
    module: &'a Validated,
    code: Code,
    constants: HashMap<(bool, u64), Register>,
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

    fn copy(&mut self, to: Register, from: Register, mask: Register) {
        let ty = if to.wide { Type::U64 } else { Type::U32 };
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
    fn skippable<T>(&mut self, mask: Register, body: impl FnOnce(&mut Self) -> T) -> T {
        let skip = self.code.steps.len();
        self.push(Work::SkipTo(0), None, &[], mask);
        let outcome = body(self);
        self.code.steps[skip].work = Work::SkipTo(self.code.steps.len());
        outcome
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
                Action::If { then, otherwise, .. } => {
                    let taken = self.compute(Op::And, Type::Bool, &[mask, arguments[0]], mask);
                    let first = self.skippable(taken, |this| this.block(frame, then, taken))?;
                    let rest = self.compute(Op::Xor, Type::Bool, &[mask, taken], mask);
                    let second = self.skippable(rest, |this| this.block(frame, otherwise, rest))?;
                    self.merge(taken, &types, [&first, &second])
                }
                Action::While { condition, body } => {
                    let variables = self.registers(&types);
                    frame.registers.extend(statement.results.iter().zip(&variables));
                    for (&variable, &initial) in variables.iter().zip(&arguments) {
                        self.copy(variable, initial, mask);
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
        self.copy(looping, mask, mask);
        let start = self.code.steps.len();
        let goes_on = self.block(frame, condition, looping)?[0];
        let staying = self.compute(Op::And, Type::Bool, &[looping, goes_on], looping);
        self.skippable(staying, |this| {
            let next = this.block(frame, body, staying)?;
            let merged = this.merge(staying, types, [&next, variables]);
            for (&variable, value) in variables.iter().zip(merged) {
                this.copy(variable, value, staying);
            }
            this.copy(looping, staying, staying);
            this.push(Work::RepeatFrom(start), None, &[], staying);
            Ok(())
        })
    }
}
