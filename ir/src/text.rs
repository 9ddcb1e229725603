//! The text form, for people and snapshots.

use std::fmt::{Display, Formatter, Result};

use crate::meaning::float;
use crate::{
    Action, Block, Effect, Function, Instruction, Module, Op, Parallel, Statement, Type, Value,
};

/// `FloatAdd(Down)` as `float_add.down`.
fn spelled(item: impl std::fmt::Debug) -> String {
    let mut text = String::new();
    for c in format!("{item:?}").chars() {
        match c {
            '(' | ',' => text.push('.'),
            ')' | ' ' => {}
            _ if c.is_uppercase() && text.ends_with(char::is_alphanumeric) => {
                text.extend(['_', c.to_ascii_lowercase()]);
            }
            _ => text.push(c.to_ascii_lowercase()),
        }
    }
    text
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match *self {
            Self::Bool => f.write_str("bool"),
            Self::Int(int) => write!(f, "{}{}", if int.signed { 's' } else { 'u' }, int.bits),
            Self::Packed(lane) => write!(f, "{}x{}", Self::Int(lane), 32 / lane.bits),
            Self::Float(format) => f.write_str(&format!("{format:?}").to_lowercase()),
            Self::Pointer(space, element) => {
                write!(f, "*{} {}", spelled(space), Self::from(element))
            }
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "v{}", self.0)
    }
}

impl Display for Instruction {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if let Op::Form(form) = self.op {
            return form.fmt(f);
        }
        write!(f, "{} {}", spelled(self.op), self.operand)?;
        if self.operand == self.result { Ok(()) } else { write!(f, " to {}", self.result) }
    }
}

impl Display for Module {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let functions: Vec<String> = self.functions.iter().map(Function::to_string).collect();
        f.write_str(&functions.join("\n"))
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let results: Vec<String> = self.results.iter().map(Type::to_string).collect();
        let parameters = self.definitions(&self.parameters);
        write!(
            f,
            "{} {}({parameters}) -> ({})",
            spelled(self.linkage),
            self.name,
            results.join(", ")
        )?;
        self.write_block(f, &self.body, 0)?;
        writeln!(f)
    }
}

impl Function {
    fn definitions(&self, values: &[Value]) -> String {
        let each = values.iter().map(|&value| format!("{value}: {}", self.type_of(value)));
        each.collect::<Vec<_>>().join(", ")
    }

    fn uses_text(&self, values: &[Value]) -> String {
        let each = values.iter().map(|&value| match (self.constant(value), self.type_of(value)) {
            (None, _) => value.to_string(),
            (Some(bits), Type::Bool) => (bits != 0).to_string(),
            (Some(bits), Type::Float(format)) => format!("{:?}", float::to_f64(format, bits)),
            (Some(bits), Type::Int(int)) if int.decode(bits).abs() < 256 => {
                int.decode(bits).to_string()
            }
            (Some(bits), _) => format!("{bits:#x}"),
        });
        each.collect::<Vec<_>>().join(", ")
    }

    fn write_block(&self, f: &mut Formatter, block: &Block, indent: usize) -> Result {
        writeln!(f, " {{")?;
        for statement in &block.statements {
            self.write_statement(f, statement, indent + 4)?;
        }
        if !block.results.is_empty() {
            writeln!(f, "{:indent$}    give {}", "", self.uses_text(&block.results))?;
        }
        write!(f, "{:indent$}}}", "")
    }

    fn write_statement(&self, f: &mut Formatter, statement: &Statement, indent: usize) -> Result {
        write!(f, "{:indent$}", "")?;
        if !statement.results.is_empty() {
            write!(f, "{} = ", self.definitions(&statement.results))?;
        }
        let (head, between) = match &statement.action {
            Action::Compute(instruction) => (spelled(instruction.op), ""),
            Action::Lookup(table) => (format!("lookup {}", table.name), ""),
            Action::Effect(Effect::Parallel(Parallel::PointerAt(..))) => ("pointer_at".into(), ""),
            Action::Effect(Effect::Parallel(Parallel::Matrix(it))) => (it.to_string(), ""),
            Action::Effect(Effect::Parallel(effect)) => (spelled(effect), ""),
            Action::Effect(effect) => (spelled(effect), ""),
            Action::Call(name) => (format!("call {name}"), ""),
            Action::If { likely: true, .. } => ("if.likely".into(), " else"),
            Action::If { .. } => ("if".into(), " else"),
            Action::While { .. } => ("while".into(), " do"),
        };
        write!(f, "{head}({})", self.uses_text(&statement.arguments))?;
        for (block, after) in statement.blocks().zip([between, ""]) {
            self.write_block(f, block, indent)?;
            f.write_str(after)?;
        }
        writeln!(f)
    }
}
