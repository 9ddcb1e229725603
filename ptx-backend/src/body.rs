//! The statements of one function.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use imf_ir::{Action, Block, Effect, Function, Instruction, Op, Statement, Table, Type, Value};

use crate::spelling::{has_immediates, literal, register, register_type};
use crate::splice::Callee;
use crate::{Ptx, Unsupported, call, memory, parallel, template};

/// The functions whose code takes the place of their calls, by name.
pub(crate) type Imports<'a> = BTreeMap<&'a str, Callee<'a>>;

/// A function's code, less the passing of its parameters and results.
pub(crate) struct Body<'a> {
    function: &'a Function,
    target: Ptx,
    imports: &'a Imports<'a>,
    lines: Vec<String>,
    /// The declarations of private variables.
    variables: Vec<String>,
    /// The constants that are read from registers.
    constants: BTreeSet<Value>,
    /// Each `U32` that is another plus a small constant, which an address can hold.
    displaced: BTreeMap<Value, (Value, i32)>,
    /// The number of the next register or label that is not a value's.
    next: usize,
    /// The tables read, by name.
    pub tables: BTreeMap<&'a str, &'a Arc<Table>>,
    /// Ten times the version of the PTX ISA that the instructions need.
    pub version: u32,
}

impl<'a> Body<'a> {
    pub fn new(
        function: &'a Function,
        target: Ptx,
        imports: &'a Imports,
    ) -> Result<Self, Unsupported> {
        let mut body = Self {
            function,
            target,
            imports,
            lines: Vec::new(),
            variables: Vec::new(),
            constants: BTreeSet::new(),
            displaced: BTreeMap::new(),
            next: function.values().len(),
            tables: BTreeMap::new(),
            version: 0,
        };
        body.block(&function.body)?;
        Ok(body)
    }

    /// Each value as an operand, with its type.
    pub fn operands(&mut self, values: &[Value]) -> Vec<(String, Type)> {
        values.iter().map(|&value| (self.operand(value), self.function.type_of(value))).collect()
    }

    /// All the code: `entry` sets the parameters and `exit` hands on the results.
    pub fn finish(self, entry: Vec<String>, exit: Vec<String>) -> Vec<String> {
        let function = self.function;
        let classes = function.values().map(|value| function.type_of(value));
        let classes: BTreeMap<_, _> = classes.map(|ty| (register_type(ty), ty)).collect();
        let mut lines: Vec<String> = classes
            .iter()
            .map(|(class, &ty)| {
                format!(".reg .{class} {};", register(ty, format!("<{}>", self.next)))
            })
            .collect();
        lines.extend(self.variables);
        lines.extend(entry);
        lines.extend(self.constants.iter().filter_map(|&value| {
            let ty = function.type_of(value);
            Some(moved(ty, &register(ty, value.index()), &literal(ty, function.constant(value)?)))
        }));
        lines.extend(self.lines);
        lines.extend(exit);
        lines
    }

    fn operand(&mut self, value: Value) -> String {
        let ty = self.function.type_of(value);
        match self.function.constant(value) {
            Some(bits) if has_immediates(ty) => return literal(ty, bits),
            Some(_) => _ = self.constants.insert(value),
            None => {}
        }
        register(ty, value.index())
    }

    fn fresh(&mut self) -> usize {
        self.next += 1;
        self.next - 1
    }

    fn block(&mut self, block: &'a Block) -> Result<(), Unsupported> {
        block.statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &'a Statement) -> Result<(), Unsupported> {
        let Statement { results, action, arguments } = statement;
        let (outputs, inputs) = (self.operands(results), self.operands(arguments));
        match action {
            Action::Compute(instruction) => {
                if let Some(displacement) = self.displacement(*instruction, arguments) {
                    self.displaced.insert(results[0], displacement);
                }
                self.compute(*instruction, &[outputs, inputs].concat())?
            }
            Action::Lookup(table) => {
                self.tables.insert(&table.name, table);
                let (base, offset) = self.base_and_offset(arguments[0]);
                let base = self.operand(base);
                self.lines.push(memory::lookup(table, &outputs[0].0, &base, offset));
            }
            &Action::Effect(Effect::Parallel(effect)) => {
                let target = self.target;
                if !parallel::is_native(effect, target) {
                    return Err(Unsupported::Effect(self.function.name.clone(), effect, target));
                }
                self.version = self.version.max(parallel::version(effect));
                self.lines.extend(parallel::instruction(effect, &outputs, &inputs, target));
            }
            Action::Effect(effect) => {
                let operands = [outputs, inputs].concat();
                self.lines.push(memory::effect(*effect, &operands, &mut self.variables));
            }
            Action::Call(name) => match self.imports.get(name.as_str()) {
                Some(callee) => {
                    let block = callee.spliced(&inputs, &outputs);
                    self.lines.push(block.ok_or_else(|| Unsupported::Import(name.clone()))?);
                }
                None => self.lines.extend(call::sequence(name, &inputs, &outputs)),
            },
            Action::If { then, otherwise, likely } => {
                let (label, condition) = (self.fresh(), &inputs[0].0);
                // ptxas puts both arms before the join, wherever they stand here, so the first
                // pays for two branches. Run ahead of the test, the likely arm pays for one.
                if *likely && then.is_harmless() {
                    self.arm(then, results)?;
                    self.lines.push(format!("@{condition} bra L_join{label};"));
                } else {
                    self.lines.push(format!("@!{condition} bra L_else{label};"));
                    self.arm(then, results)?;
                    self.lines.extend([format!("bra L_join{label};"), format!("L_else{label}:")]);
                }
                self.arm(otherwise, results)?;
                self.lines.push(format!("L_join{label}:"));
            }
            Action::While { condition, body } => {
                let label = self.fresh();
                self.assign(results, arguments);
                self.lines.push(format!("L_loop{label}:"));
                self.block(condition)?;
                let goes_on = self.operand(condition.results[0]);
                self.lines.push(format!("@!{goes_on} bra L_done{label};"));
                self.arm(body, results)?;
                self.lines.extend([format!("bra L_loop{label};"), format!("L_done{label}:")]);
            }
        }
        Ok(())
    }

    /// The result of `instruction` as a value plus a small constant, if it is that.
    fn displacement(&self, instruction: Instruction, arguments: &[Value]) -> Option<(Value, i32)> {
        let sign = match (instruction.op, instruction.result) {
            (Op::Add, Type::U32) => 1,
            (Op::Sub, Type::U32) => -1,
            _ => return None,
        };
        let (base, offset) = self.base_and_offset(arguments[0]);
        let step = sign * i64::from(self.function.constant(arguments[1])? as i32);
        Some((base, i16::try_from(i64::from(offset) + step).ok()?.into()))
    }

    fn base_and_offset(&self, index: Value) -> (Value, i32) {
        self.displaced.get(&index).copied().unwrap_or((index, 0))
    }

    fn arm(&mut self, block: &'a Block, results: &[Value]) -> Result<(), Unsupported> {
        self.block(block)?;
        self.assign(results, &block.results);
        Ok(())
    }

    /// Assigns all at once: a source that is also a destination is saved first.
    fn assign(&mut self, destinations: &[Value], sources: &[Value]) {
        let mut moves = Vec::new();
        for (&destination, &source) in destinations.iter().zip(sources).filter(|(a, b)| a != b) {
            let (ty, mut from) = (self.function.type_of(source), self.operand(source));
            if destinations.contains(&source) {
                let saved = register(ty, self.fresh());
                self.lines.push(moved(ty, &saved, &from));
                from = saved;
            }
            moves.push(moved(ty, &self.operand(destination), &from));
        }
        self.lines.extend(moves);
    }

    /// `operands` start with the result.
    fn compute(
        &mut self,
        instruction: Instruction,
        operands: &[(String, Type)],
    ) -> Result<(), Unsupported> {
        let target = self.target;
        let template = template(instruction, target).ok_or_else(|| Unsupported::Instruction {
            function: self.function.name.clone(),
            instruction,
            target,
        })?;
        self.version = self.version.max(template.version);
        let fill = |text: String, (i, (name, _)): (usize, &(String, Type))| {
            text.replace(&format!("${i}"), name)
        };
        self.lines.push(operands.iter().enumerate().fold(template.text, fill));
        Ok(())
    }
}

pub(crate) fn moved(ty: Type, to: &str, from: &str) -> String {
    format!("mov.{} {to}, {from};", register_type(ty))
}
