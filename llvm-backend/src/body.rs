//! The basic blocks of one function.

use std::collections::{BTreeSet, HashMap};

use imf_ir::{Action, Block, Effect, Function, Op, Statement, Table, Type, Value};

use crate::table::{Code, code};
use crate::{Flavour, nvptx};

pub(crate) struct Body<'a> {
    function: &'a Function,
    flavour: Flavour,
    /// The module's tables and declarations.
    globals: &'a mut BTreeSet<String>,
    lines: Vec<String>,
    /// The label of the open basic block.
    label: String,
    /// The values so far that are another one plus a small constant.
    sums: HashMap<Value, (Value, u16)>,
}

/// What a jump brings to the phis of its target, and the label that it comes from.
struct Edge {
    values: Vec<String>,
    from: String,
}

impl<'a> Body<'a> {
    pub fn new(
        function: &'a Function,
        flavour: Flavour,
        globals: &'a mut BTreeSet<String>,
    ) -> Self {
        Self {
            function,
            flavour,
            globals,
            lines: Vec::new(),
            label: String::new(),
            sums: HashMap::new(),
        }
    }

    pub fn arguments(&self, values: &[Value]) -> Vec<(Type, String)> {
        values.iter().map(|&value| (self.function.type_of(value), self.operand(value))).collect()
    }

    pub fn text(mut self) -> String {
        let body = &self.function.body;
        self.open("entry".into());
        // Only a variable of the entry block is promoted to registers.
        for Statement { results, action, .. } in body.walk() {
            if let Action::Effect(Effect::Variable(length)) = action {
                let (name, array) = (self.operand(results[0]), self.array(results[0], *length));
                self.lines.push(format!("{name}.array = alloca {array}"));
            }
        }
        self.block(body);
        let result = body.results.first().map_or("void".into(), |&result| self.typed(result));
        self.lines.push(format!("ret {result}"));
        let indented =
            |line: &String| [if line.ends_with(':') { "" } else { "  " }, line, "\n"].concat();
        self.lines.iter().map(indented).collect()
    }

    fn open(&mut self, label: String) {
        self.lines.push(format!("{label}:"));
        self.label = label;
    }

    fn operand(&self, value: Value) -> String {
        match self.function.constant(value) {
            Some(bits) => self.flavour.literal(self.function.type_of(value), bits),
            None => format!("%v{}", value.index()),
        }
    }

    fn ty(&self, value: Value) -> String {
        self.flavour.ty(self.function.type_of(value))
    }

    fn typed(&self, value: Value) -> String {
        format!("{} {}", self.ty(value), self.operand(value))
    }

    /// The type of the variable that `pointer` points into.
    fn array(&self, pointer: Value, length: u32) -> String {
        let element = self.function.type_of(pointer).pointee().expect("a pointer");
        format!("[{length} x {}]", self.flavour.ty(element))
    }

    fn block(&mut self, block: &Block) {
        block.statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, Statement { results, action, arguments }: &Statement) {
        let code = match action {
            Action::Compute(instruction) => {
                if instruction.op == Op::Add {
                    let term = self.function.constant(arguments[1]);
                    let term = term.and_then(|bits| u16::try_from(bits).ok());
                    self.sums.extend(term.map(|term| (results[0], (arguments[0], term))));
                }
                code(*instruction, self.flavour).expect("it is native")
            }
            Action::Lookup(table) => self.lookup(table, arguments[0]),
            Action::Effect(effect) => Code::new(self.effect(*effect, results, arguments)),
            Action::Call(name) => {
                let result = results.first().map(|&result| self.function.type_of(result));
                let callee = self.flavour.signature(name, result, self.arguments(arguments));
                Code::new(format!("call {callee}"))
            }
            Action::If { then, otherwise, likely: true }
                if self.flavour.facts().takes_detours && then.is_harmless() =>
            {
                return self.detour(arguments[0], then, otherwise, results);
            }
            Action::If { then, otherwise, likely } => {
                return self.branch(arguments[0], [then, otherwise], *likely, results);
            }
            Action::While { condition, body } => {
                return self.repeat(condition, body, arguments, results);
            }
        };
        self.globals.extend(code.declaration);
        let result = results.first().map(|&result| self.operand(result));
        let last = if result.is_some() { format!("$0 = {}", code.last) } else { code.last };
        let names = arguments.iter().map(|&value| self.operand(value));
        let names = Vec::from_iter([result.unwrap_or_default()].into_iter().chain(names));
        self.lines.extend(code.steps.iter().chain([&last]).map(|line| filled(line, &names)));
    }

    fn effect(&self, effect: Effect, results: &[Value], arguments: &[Value]) -> String {
        let alignment = |value| self.function.type_of(value).bits() / 8;
        match (effect, results, arguments) {
            (Effect::Variable(length), &[pointer], _) => {
                let array = self.array(pointer, length);
                format!("getelementptr inbounds {array}, {array}* $0.array, i64 0, i64 0")
            }
            (Effect::Load, &[value], &[from]) => {
                format!("load {}, {}, align {}", self.ty(value), self.typed(from), alignment(value))
            }
            (Effect::Store, _, &[to, value]) => {
                format!(
                    "store {}, {}, align {}",
                    self.typed(value),
                    self.typed(to),
                    alignment(value)
                )
            }
            _ => unreachable!("a library has no {effect:?}"),
        }
    }

    fn lookup(&self, Table { name, element, entries }: &Table, index: Value) -> Code {
        let (ty, space) = (self.flavour.ty(*element), self.flavour.facts().table_space);
        let (array, size) = (format!("[{} x {ty}]", entries.len()), element.bits() / 8);
        let entries =
            entries.iter().map(|&bits| format!("{ty} {}", self.flavour.literal(*element, bits)));
        let entries = Vec::from_iter(entries).join(", ");
        let table = format!("@imf_table_{name}");
        let definition =
            format!("{table} = internal {space} constant {array} [{entries}], align 128");
        // Reads from one base share their address arithmetic. The base may be outside the table.
        let (base, offset) = self.sums.get(&index).copied().unwrap_or((index, 0));
        let base = self.typed(base);
        let row = format!("getelementptr {array}, {array} {space}* {table}, i32 0, {base}");
        let entry = format!("getelementptr {ty}, {ty} {space}* $0.row, i32 {offset}");
        let address = Code::new(row).then("row", Code::new(entry));
        let load = Code::new(format!("load {ty}, {ty} {space}* $0.entry, align {size}"));
        Code { declaration: Some(definition), ..address.then("entry", load) }
    }

    fn branch(&mut self, condition: Value, arms: [&Block; 2], likely: bool, results: &[Value]) {
        let (id, test) = (self.lines.len(), self.typed(condition));
        let weights = if likely { ", !prof !0" } else { "" };
        self.lines.push(format!("br {test}, label %then{id}, label %else{id}{weights}"));
        let edges = [("then", arms[0]), ("else", arms[1])].map(|(name, arm)| {
            self.open(format!("{name}{id}"));
            self.block(arm);
            self.lines.push(format!("br label %join{id}"));
            self.edge(&arm.results)
        });
        self.open(format!("join{id}"));
        self.lines.extend(self.phis(results, &edges));
    }

    /// The likely arm ahead of the test, where `ptxas` pays for one branch instead of two.
    fn detour(&mut self, condition: Value, common: &Block, rare: &Block, results: &[Value]) {
        self.block(common);
        let (id, test, direct) =
            (self.lines.len(), self.typed(condition), self.edge(&common.results));
        self.lines.push(format!("br {test}, label %join{id}, label %else{id}, !prof !0"));
        self.open(format!("else{id}"));
        self.block(rare);
        let mut aside = self.edge(&rare.results);
        // LLVM would sink the likely arm behind the test again, unless this one seems to read it.
        for ((&result, value), unread) in results.iter().zip(&mut aside.values).zip(&direct.values)
        {
            if let Some(copy) = nvptx::copy_after(self.function.type_of(result), value, unread) {
                *value = format!("{}.rare", self.operand(result));
                self.lines.push(format!("{value} = {copy}"));
            }
        }
        self.lines.push(format!("br label %join{id}"));
        self.open(format!("join{id}"));
        self.lines.extend(self.phis(results, &[direct, aside]));
    }

    fn repeat(&mut self, condition: &Block, body: &Block, starts: &[Value], variables: &[Value]) {
        let (id, entry) = (self.lines.len(), self.edge(starts));
        self.lines.push(format!("br label %loop{id}"));
        self.open(format!("loop{id}"));
        let head = self.lines.len();
        self.block(condition);
        let test = self.typed(condition.results[0]);
        self.lines.push(format!("br {test}, label %round{id}, label %done{id}"));
        self.open(format!("round{id}"));
        self.block(body);
        self.lines.push(format!("br label %loop{id}"));
        let phis = self.phis(variables, &[entry, self.edge(&body.results)]);
        self.lines.splice(head..head, phis);
        self.open(format!("done{id}"));
    }

    /// The way out of the open basic block, with `values`.
    fn edge(&self, values: &[Value]) -> Edge {
        Edge {
            values: values.iter().map(|&value| self.operand(value)).collect(),
            from: self.label.clone(),
        }
    }

    fn phis(&self, results: &[Value], edges: &[Edge; 2]) -> Vec<String> {
        let phi = |(i, &result): (usize, &Value)| {
            let [first, second] =
                edges.each_ref().map(|Edge { values, from }| format!("[ {}, %{from} ]", values[i]));
            format!("{} = phi {} {first}, {second}", self.operand(result), self.ty(result))
        };
        results.iter().enumerate().map(phi).collect()
    }
}

/// `line` with `names[i]` for `$i`, and `$` for `$$`.
fn filled(line: &str, names: &[String]) -> String {
    let fill = |part: &str| {
        let numbered = names.iter().enumerate();
        numbered.fold(part.to_owned(), |text, (i, name)| text.replace(&format!("${i}"), name))
    };
    Vec::from_iter(line.split("$$").map(fill)).join("$")
}
