//! The text of one function.

use imf_ir::{Action, Block, Effect, Function, Instruction, Op, Statement, Table, Value};

use crate::table::{expression, is_float, literal, rust_type};

/// A function that was lowered for [`Rust`](crate::Rust), to be inlined wherever it is called.
///
/// # Panics
///
/// If it has a call, or an effect other than a load.
pub fn function(function: &Function) -> String {
    let body = Body(function);
    let declared = |&it: &Value| format!(", {}: {}", body.operand(it), body.type_of(it));
    format!(
        "#[inline(always)]\npub fn {}(cpu: Cpu{}) -> ({}) {{\n{}}}\n",
        function.name,
        String::from_iter(function.parameters.iter().map(declared)),
        String::from_iter(function.results.iter().map(|&ty| rust_type(ty) + ",")),
        body.block(&function.body)
    )
}

/// A table that such functions read.
pub fn table(Table { name, element, entries }: &Table) -> String {
    let values = String::from_iter(entries.iter().map(|&bits| literal(*element, bits) + ","));
    format!("static TABLE_{name}: [{}; {}] = [{values}];\n", rust_type(*element), entries.len())
}

struct Body<'a>(&'a Function);

impl Body<'_> {
    fn type_of(&self, value: Value) -> String {
        rust_type(self.0.type_of(value))
    }

    fn operand(&self, value: Value) -> String {
        let constant = self.0.constant(value).map(|bits| literal(self.0.type_of(value), bits));
        constant.unwrap_or_else(|| format!("v{}", value.index()))
    }

    fn tuple(&self, prefix: &str, values: &[Value]) -> String {
        let items = values.iter().map(|&value| format!("{prefix}{},", self.operand(value)));
        format!("({})", String::from_iter(items))
    }

    fn statements(&self, block: &Block) -> String {
        block.statements.iter().map(|statement| self.statement(statement)).collect()
    }

    fn block(&self, block: &Block) -> String {
        format!("{}{}\n", self.statements(block), self.tuple("", &block.results))
    }

    /// Whether it is a choice between two computed floats, of which x86 would make a branch that
    /// nothing predicts. A function with no other branch may become vector code, which has none.
    fn is_even_choice(&self, instruction: Instruction, arguments: &[Value]) -> bool {
        (instruction.op, is_float(instruction.result)) == (Op::Select, true)
            && arguments.iter().all(|&it| self.0.constant(it).is_none())
            && self.0.body.statements.iter().any(|it| it.blocks().next().is_some())
    }

    fn statement(&self, Statement { results, action, arguments }: &Statement) -> String {
        let inputs = Vec::from_iter(arguments.iter().map(|&value| self.operand(value)));
        let value = match action {
            Action::Compute(instruction) => {
                let text = match self.is_even_choice(*instruction, arguments) {
                    true => format!("choose{}($1, $2, $3)", instruction.result.bits()),
                    false => expression(*instruction).expect("a native instruction"),
                };
                (1..).zip(&inputs).fold(text, |text, (i, x)| text.replace(&format!("${i}"), x))
            }
            // No index can panic, not even that of a straight function.
            Action::Lookup(table) => {
                let last = table.entries.len() - 1;
                format!("TABLE_{}[{}.min({last}) as usize]", table.name, inputs[0])
            }
            Action::Effect(Effect::Load) => format!("{}[0]", inputs[0]),
            Action::If { then, otherwise, likely } => {
                return format!(
                    "let {} = if {} {{\n{}}} else {{\n{}{}}};\n",
                    self.tuple("", results),
                    inputs[0],
                    self.block(then),
                    if *likely { "rarely();\n" } else { "" },
                    self.block(otherwise)
                );
            }
            Action::While { condition, body } => {
                return format!(
                    "let {} = {};\nloop {{\n{}if !{} {{ break }}\n{} = {{\n{}}};\n}}\n",
                    self.tuple("mut ", results),
                    self.tuple("", arguments),
                    self.statements(condition),
                    self.operand(condition.results[0]),
                    self.tuple("", results),
                    self.block(body)
                );
            }
            _ => panic!("`{}` has {action:?}, which Rust's backend lacks", self.0.name),
        };
        format!("let {}: {} = {value};\n", self.operand(results[0]), self.type_of(results[0]))
    }
}
