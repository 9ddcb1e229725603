//! The text of one function.

use std::collections::{BTreeMap, BTreeSet};

use imf_ir::{Action, Block, Effect, Function, Linkage, Op, Statement, Table, Value};

use crate::host::quiet::Quiet;
use crate::spelling::{
    c_type, declared, from_bits, is_float, literal, operand, unsigned, vector_type,
};
use crate::table::{expression, filled};
use crate::{Dialect, parallel};

/// `function` has only what `dialect` can express. With `quiet`, it becomes that copy.
pub(crate) fn definition(function: &Function, dialect: Dialect, quiet: Option<&Quiet>) -> String {
    let blocks = function.body.walk().flat_map(Statement::blocks).chain([&function.body]);
    let arguments = function.body.walk().flat_map(|statement| &statement.arguments);
    let read = arguments.chain(blocks.flat_map(|block| &block.results)).copied().collect();
    let mut body = Body { function, dialect, quiet, read, text: String::new(), depth: 1 };
    let head = body.prototype();
    if function.linkage == Linkage::Import {
        return head + ";\n";
    }
    body.write();
    format!("{head} {{\n{}}}\n", body.text)
}

/// The tables that `function` reads.
pub(crate) fn tables(function: &Function, dialect: Dialect) -> String {
    let tables = function.body.walk().filter_map(|statement| match &statement.action {
        Action::Lookup(table) => Some((&table.name, table)),
        _ => None,
    });
    BTreeMap::from_iter(tables).into_values().map(|it| table_definition(it, dialect)).collect()
}

/// Whether the floating-point environment matters to `function`.
pub(crate) fn computes(function: &Function) -> bool {
    function.instructions().any(|instruction| {
        !matches!(instruction.op, Op::Select | Op::Bitcast | Op::Neg | Op::Abs | Op::Fence)
            && (is_float(instruction.operand) || is_float(instruction.result))
    })
}

/// Entries are bits, so a table needs no extension. Functions that share it define it once.
fn table_definition(Table { name, element, entries }: &Table, dialect: Dialect) -> String {
    let bits = unsigned(*element);
    let head = match (c_type(bits, dialect), dialect) {
        (ty, Dialect::Host) => format!("static const {ty} imf_table_{name}[{}] =", entries.len()),
        (ty, Dialect::OpenCl) => format!("IMF_DEFINE_TABLE({ty}, imf_table_{name})"),
    };
    let rows = entries.chunks(4).map(|row| {
        let row = row.iter().map(|&entry| format!(" {},", literal(bits, entry, dialect)));
        format!(" {}\n", String::from_iter(row))
    });
    let rows = String::from_iter(rows);
    format!("#ifndef IMF_TABLE_{name}\n#define IMF_TABLE_{name}\n{head} {{\n{rows}}};\n#endif\n")
}

struct Body<'a> {
    function: &'a Function,
    dialect: Dialect,
    quiet: Option<&'a Quiet<'a>>,
    /// The values that something reads.
    read: BTreeSet<Value>,
    text: String,
    depth: usize,
}

impl Body<'_> {
    fn prototype(&self) -> String {
        let Function { name, linkage, parameters, results, .. } = self.function;
        let storage = match linkage {
            Linkage::Internal if self.dialect == Dialect::Host => "IMF_INLINE ",
            Linkage::Internal => "static inline ",
            Linkage::Export | Linkage::Import => "",
            Linkage::Kernel if self.dialect == Dialect::OpenCl => "__kernel ",
            Linkage::Kernel => return format!("void {name}(unsigned thread, void **arguments)"),
        };
        let vector = self.function.vector().map(|vector| format!("{} {name}", vector_type(vector)));
        let named = vector.or_else(|| results.first().map(|&ty| declared(ty, name, self.dialect)));
        let parameters = Vec::from_iter(parameters.iter().map(|&value| self.declared(value)));
        let parameters = if parameters.is_empty() { "void".into() } else { parameters.join(", ") };
        format!("{storage}{}({parameters})", named.unwrap_or_else(|| format!("void {name}")))
    }

    fn write(&mut self) {
        let Function { parameters, body, .. } = self.function;
        if (self.function.linkage, self.dialect) == (Linkage::Kernel, Dialect::Host) {
            for (i, &value) in parameters.iter().enumerate() {
                let is_buffer = self.function.type_of(value).pointee().is_some();
                let read = if is_buffer { "" } else { "*(unsigned *)" };
                self.line(&format!("{} = {read}arguments[{i}];", self.declared(value)));
            }
        }
        let computes = computes(self.function);
        let guarded = computes && self.dialect == Dialect::Host && self.quiet.is_none();
        if guarded {
            self.line("imf_environment caller = imf_enter();");
            self.pin(parameters);
        } else if let Some(quiet) = self.quiet {
            self.line(&format!("if (!imf_may_be_quiet()) {}", quiet.fallback));
        } else if computes {
            self.line("#pragma OPENCL FP_CONTRACT OFF");
        }
        for Statement { results, action, .. } in body.walk() {
            if let Action::Effect(Effect::Variable(length)) = action {
                let element = self.function.type_of(results[0]).pointee().expect("a pointer");
                let array = format!("at_{}[{length}];", self.operand(results[0]));
                self.line(&declared(element, &array, self.dialect));
            }
        }
        self.discard_unread(parameters);
        self.block(body);
        if guarded {
            self.pin(&body.results);
            self.line("imf_leave(caller);");
        }
        if let Some(vector) = self.function.vector() {
            let elements = Vec::from_iter(body.results.iter().map(|&value| self.operand(value)));
            self.line(&format!("return ({})({});", vector_type(vector), elements.join(", ")));
        } else if let Some(&result) = body.results.first() {
            self.line(&format!("return {};", self.operand(result)));
        }
    }

    /// Keeps what computes `values` above this point, and what reads them below.
    fn pin(&mut self, values: &[Value]) {
        let function = self.function;
        for &value in values.iter().filter(|&&value| function.constant(value).is_none()) {
            let class = if is_float(function.type_of(value)) { "FLOAT" } else { "BITS" };
            self.line(&format!("IMF_PIN_{class}({});", self.operand(value)));
        }
    }

    /// Keeps compilers from warning.
    fn discard_unread(&mut self, values: &[Value]) {
        for &value in values {
            if !self.read.contains(&value) {
                self.line(&format!("(void){};", self.operand(value)));
            }
        }
    }

    fn line(&mut self, line: &str) {
        self.text.extend([&"  ".repeat(self.depth), line, "\n"]);
    }

    fn operand(&self, value: Value) -> String {
        operand(self.function, value, self.dialect)
    }

    fn declared(&self, value: Value) -> String {
        declared(self.function.type_of(value), &self.operand(value), self.dialect)
    }

    fn block(&mut self, block: &Block) {
        for statement in &block.statements {
            self.statement(statement);
            self.discard_unread(&statement.results);
        }
    }

    fn statement(&mut self, Statement { results, action, arguments }: &Statement) {
        let inputs = Vec::from_iter(arguments.iter().map(|&value| self.operand(value)));
        let on_host = self.dialect == Dialect::Host;
        let value = match action {
            Action::Compute(instruction) => {
                let is_variable = |&value: &Value| self.function.constant(value).is_none();
                // A constant stands for a special case, which a branch predicts. Others may be even.
                let is_even_choice = on_host
                    && (instruction.op, is_float(instruction.result)) == (Op::Select, true)
                    && arguments.iter().all(is_variable);
                let text = match self.quiet.and_then(|it| it.expression(*instruction, arguments)) {
                    Some(text) => text,
                    None if is_even_choice => {
                        format!("imf_choose{}($1, $2, $3)", instruction.result.bits())
                    }
                    None => expression(*instruction, self.dialect).expect("a native instruction"),
                };
                filled(text, &inputs)
            }
            Action::Lookup(table) => {
                let entry = format!("imf_table_{}[{}]", table.name, inputs[0]);
                from_bits(table.element, &entry, self.dialect)
            }
            Action::Effect(Effect::ThreadIndex) if on_host => "thread".into(),
            Action::Effect(Effect::ThreadIndex) => "(unsigned)get_global_id(0)".into(),
            Action::Effect(Effect::Variable(_)) => format!("at_{}", self.operand(results[0])),
            Action::Effect(Effect::Load) => format!("*{}", inputs[0]),
            Action::Effect(Effect::Store) => format!("*{} = {}", inputs[0], inputs[1]),
            Action::Effect(Effect::AtomicAdd) if on_host => format!("*{}", inputs.join(" += ")),
            Action::Effect(Effect::AtomicAdd) => format!("atomic_add({})", inputs.join(", ")),
            Action::Effect(Effect::Parallel(effect)) => {
                let first = arguments.first().map(|&value| self.function.type_of(value));
                let spare = String::from_iter(results.iter().map(|&v| self.operand(v) + "_old"));
                let (before, value) = parallel::expression(*effect, &inputs, first, &spare);
                before.into_iter().for_each(|statement| self.line(&(statement + ";")));
                value
            }
            Action::Call(name) => format!("{name}({})", inputs.join(", ")),
            Action::If { then, otherwise, likely } => {
                results.iter().for_each(|&result| self.line(&(self.declared(result) + ";")));
                self.line(&match likely {
                    true => format!("if (IMF_LIKELY({})) {{", inputs[0]),
                    false => format!("if ({}) {{", inputs[0]),
                });
                self.arm(then, results);
                self.line("} else {");
                match self.quiet.filter(|_| *likely && Quiet::leaves(otherwise)) {
                    Some(quiet) => self.line(&format!("  {}", quiet.fallback)),
                    None => self.arm(otherwise, results),
                }
                return self.line("}");
            }
            Action::While { condition, body } => {
                for (&variable, start) in results.iter().zip(&inputs) {
                    self.line(&format!("{} = {start};", self.declared(variable)));
                }
                self.line("for (;;) {");
                self.depth += 1;
                self.block(condition);
                self.line(&format!("if (!{}) break;", self.operand(condition.results[0])));
                self.depth -= 1;
                self.arm(body, results);
                return self.line("}");
            }
        };
        let target = results.first().map(|&result| self.declared(result) + " = ");
        self.line(&format!("{}{value};", target.unwrap_or_default()));
    }

    /// Runs `block` and assigns its results all at once: a source that is also a destination is
    /// saved first.
    fn arm(&mut self, block: &Block, destinations: &[Value]) {
        self.depth += 1;
        self.block(block);
        let mut moves = Vec::new();
        for (&to, &source) in destinations.iter().zip(&block.results).filter(|(a, b)| a != b) {
            let (name, mut from) = (self.operand(to), self.operand(source));
            if destinations.contains(&source) {
                self.line(&format!("{}_next = {from};", self.declared(to)));
                from = format!("{name}_next");
            }
            moves.push(format!("{name} = {from};"));
        }
        moves.iter().for_each(|line| self.line(line));
        self.depth -= 1;
    }
}
