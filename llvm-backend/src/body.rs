//! The basic blocks of one function.

use std::collections::HashMap;

use imf_ir::{Action, Block, Effect, Function, Op, Statement, Table, Value};
use imf_ptx_backend::Inline;

use crate::builder::{Builder, Globals};
use crate::syntax::keyword::{INTERNAL, OR, PTRTOINT, SHL, ZEXT};
use crate::syntax::{self, Instruction, Label, Operand, Operation, Ty, Variable};
use crate::{Flavour, nvptx, table};

struct Body<'a> {
    function: &'a Function,
    flavour: Flavour,
    code: Builder<'a>,
    /// What the values so far have become, but for constants.
    operands: HashMap<Value, Operand>,
    /// The values so far that are another one plus a small constant.
    sums: HashMap<Value, (Value, u16)>,
}

/// What a jump brings to the phis of its target, and the label that it comes from.
struct Edge {
    values: Vec<Operand>,
    from: Label,
}

/// The code of `function`. What it refers to is added to `globals`.
pub(crate) fn blocks(
    function: &Function,
    flavour: Flavour,
    globals: &mut Globals,
) -> Vec<syntax::Block> {
    let (code, operands, sums) = (Builder::new(globals), HashMap::new(), HashMap::new());
    let mut body = Body { function, flavour, code, operands, sums };
    body.declare(&function.parameters);
    let results = match nvptx::as_a_whole(function, flavour) {
        Some(inline) => vec![body.whole(&inline)],
        None => body.one_by_one(),
    };
    body.code.perform(Operation::Return, &Vec::from_iter(&results));
    body.code.blocks
}

impl Body<'_> {
    /// Gives the function's results.
    fn one_by_one(&mut self) -> Vec<Operand> {
        let body = &self.function.body;
        // Only a variable of the entry block is promoted to registers.
        for Statement { results, action, .. } in body.walk() {
            if let Action::Effect(Effect::Variable(length)) = action {
                self.variable(results[0], *length);
            }
        }
        self.block(body);
        self.operands(&body.results)
    }

    /// Gives its one result.
    fn whole(&mut self, inline: &Inline) -> Operand {
        let mut arguments = self.operands(&self.function.parameters);
        for table in &inline.tables {
            let table = self.table(table);
            arguments.push(self.code.cast(PTRTOINT, &table, Ty::Int(64)));
        }
        // LLVM's operands are `$0` and on.
        let text = inline.lines.join("\n").replace('%', "$");
        nvptx::assemble(&mut self.code, text, self.flavour.ty(self.function.results[0]), &arguments)
    }

    fn ty(&self, value: Value) -> Ty {
        self.flavour.ty(self.function.type_of(value))
    }

    fn operand(&self, value: Value) -> Operand {
        match self.function.constant(value) {
            Some(bits) => Operand::constant(self.ty(value), bits),
            None => self.operands[&value].clone(),
        }
    }

    fn operands(&self, values: &[Value]) -> Vec<Operand> {
        values.iter().map(|&value| self.operand(value)).collect()
    }

    /// Gives each of `values` a new local.
    fn declare(&mut self, values: &[Value]) {
        for &value in values {
            let local = self.code.local(self.ty(value));
            self.operands.insert(value, local);
        }
    }

    fn variable(&mut self, pointer: Value, length: u32) {
        let ty = self.ty(pointer);
        let array = Ty::Array(length as usize, ty.pointee().clone().into()).pointer(0);
        let array = self.code.compute(array, Operation::Allocate, &[&Operand::number(1)]);
        let (first, zero) = (Operation::Address { in_bounds: true }, Operand::number(0));
        self.operands.insert(pointer, self.code.compute(ty, first, &[&array, &zero, &zero]));
    }

    fn block(&mut self, block: &Block) {
        block.statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, Statement { results, action, arguments }: &Statement) {
        let x = self.operands(arguments);
        let result = match action {
            Action::Compute(instruction) => {
                if instruction.op == Op::Add {
                    let term = self.function.constant(arguments[1]);
                    let term = term.and_then(|bits| u16::try_from(bits).ok());
                    self.sums.extend(term.map(|term| (results[0], (arguments[0], term))));
                }
                table::code(&mut self.code, *instruction, &x, self.flavour).expect("it is native")
            }
            Action::Lookup(table) => self.lookup(table, arguments[0]),
            Action::Effect(Effect::Variable(_)) => return,
            Action::Effect(Effect::Load) => self.load(&x[0]),
            Action::Effect(Effect::Store) => {
                return self.code.perform(Operation::Store, &[&x[1], &x[0]]);
            }
            Action::Effect(effect) => unreachable!("a library has no {effect:?}"),
            Action::Call(name) => {
                let result = results.first().map(|&result| self.function.type_of(result));
                let signature = self.flavour.signature(result, &self.function.types_of(arguments));
                let callee = syntax::Function::declaration(name, signature, None).address();
                let Some(result) = self.code.call(&callee, &x, None) else { return };
                result
            }
            Action::If { then, otherwise, likely: true }
                if self.flavour.facts().takes_detours && then.is_harmless() =>
            {
                return self.detour(&x[0], then, otherwise, results);
            }
            Action::If { then, otherwise, likely } => {
                return self.branch(&x[0], [then, otherwise], *likely, results);
            }
            Action::While { condition, body } => {
                return self.repeat(condition, body, arguments, results);
            }
        };
        self.operands.insert(results[0], result);
    }

    fn load(&mut self, pointer: &Operand) -> Operand {
        self.code.compute(pointer.ty.pointee().clone(), Operation::Load, &[pointer])
    }

    /// The address of `table`, which the module then defines.
    fn table(&mut self, Table { name, element, entries }: &Table) -> Operand {
        let (ty, name) = (self.flavour.ty(*element), format!("imf_table_{name}"));
        let define = || {
            let entries = entries.iter().map(|&bits| Operand::constant(ty.clone(), bits));
            Variable {
                name: name.clone(),
                linkage: INTERNAL,
                space: self.flavour.facts().table_space,
                is_constant: true,
                value: Operand::array(ty.clone(), entries.collect()),
                alignment: Some(128),
                section: None,
            }
        };
        self.code.globals.variables.entry(name.clone()).or_insert_with(define).address()
    }

    fn lookup(&mut self, table: &Table, index: Value) -> Operand {
        let Some(halves) = table.halves().filter(|_| self.flavour != Flavour::Spir) else {
            return self.entry(table, index, 0);
        };
        let [low, high] = [0, table.entries.len() as u32].map(|start| {
            let half = self.entry(&halves, index, start);
            self.code.cast(ZEXT, &half, Ty::Int(64))
        });
        let high = self.code.binary(SHL, &high, &Operand::constant(Ty::Int(64), 32));
        self.code.binary(OR, &low, &high)
    }

    /// The one that is `index` after `start`.
    fn entry(&mut self, table: &Table, index: Value, start: u32) -> Operand {
        let pointer = self.flavour.ty(table.element).pointer(self.flavour.facts().table_space);
        let table = self.table(table);
        // Reads from one base share their address arithmetic. The base may be outside the table.
        let (base, offset) = self.sums.get(&index).copied().unwrap_or((index, 0));
        let base = self.operand(base);
        let address = Operation::Address { in_bounds: false };
        let row = self.code.compute(
            pointer.clone(),
            address.clone(),
            &[&table, &Operand::number(0), &base],
        );
        let offset = Operand::number(start + u32::from(offset));
        let entry = self.code.compute(pointer, address, &[&row, &offset]);
        self.load(&entry)
    }

    /// Labels for one branch or loop, whose first block is about to be opened.
    fn labels<const N: usize>(&self, roles: [&'static str; N]) -> [Label; N] {
        roles.map(|role| Label(role, self.code.blocks.len()))
    }

    fn branch(&mut self, test: &Operand, arms: [&Block; 2], is_likely: bool, results: &[Value]) {
        let [then, otherwise, join] = self.labels(["then", "else", "join"]);
        self.code.perform(Operation::Branch { targets: [then, otherwise], is_likely }, &[test]);
        let edges = [(then, arms[0]), (otherwise, arms[1])].map(|(label, arm)| {
            self.code.open(label);
            self.block(arm);
            self.jump(join, &arm.results)
        });
        self.join(join, results, &edges);
    }

    /// The likely arm ahead of the test, where `ptxas` pays for one branch instead of two.
    fn detour(&mut self, test: &Operand, common: &Block, rare: &Block, results: &[Value]) {
        self.block(common);
        let ([detour, join], direct) = (self.labels(["else", "join"]), self.edge(&common.results));
        self.code.perform(Operation::Branch { targets: [join, detour], is_likely: true }, &[test]);
        self.code.open(detour);
        self.block(rare);
        let mut aside = self.edge(&rare.results);
        // LLVM would sink the likely arm behind the test again, unless this one seems to read it.
        for (value, unread) in aside.values.iter_mut().zip(&direct.values) {
            if let Some(copy) = nvptx::copy_after(&mut self.code, value, unread) {
                *value = copy;
            }
        }
        self.code.perform(Operation::Jump(join), &[]);
        self.join(join, results, &[direct, aside]);
    }

    fn repeat(&mut self, condition: &Block, body: &Block, starts: &[Value], variables: &[Value]) {
        let [head, round, done] = self.labels(["loop", "round", "done"]);
        let (entry, place) = (self.jump(head, starts), self.code.blocks.len());
        self.code.open(head);
        self.declare(variables);
        self.block(condition);
        let branch = Operation::Branch { targets: [round, done], is_likely: false };
        self.code.perform(branch, &[&self.operand(condition.results[0])]);
        self.code.open(round);
        self.block(body);
        let edges = [entry, self.jump(head, &body.results)];
        let phis = self.phis(variables, &edges);
        self.code.blocks[place].instructions.splice(..0, phis);
        self.code.open(done);
    }

    /// The way out of the open basic block, with `values`.
    fn edge(&mut self, values: &[Value]) -> Edge {
        Edge { values: self.operands(values), from: self.code.open_block().label }
    }

    fn jump(&mut self, target: Label, values: &[Value]) -> Edge {
        self.code.perform(Operation::Jump(target), &[]);
        self.edge(values)
    }

    fn join(&mut self, label: Label, results: &[Value], edges: &[Edge; 2]) {
        self.code.open(label);
        self.declare(results);
        self.code.open_block().instructions = self.phis(results, edges);
    }

    fn phis(&self, results: &[Value], edges: &[Edge; 2]) -> Vec<Instruction> {
        let phi = |(i, &result): (usize, &Value)| Instruction {
            result: Some(self.operand(result)),
            operation: Operation::Phi(edges.each_ref().map(|edge| edge.from)),
            operands: edges.iter().map(|edge| edge.values[i].clone()).collect(),
        };
        results.iter().enumerate().map(phi).collect()
    }
}
