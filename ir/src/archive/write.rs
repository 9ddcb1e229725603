//! Writes an archive.

use std::collections::HashMap;

use super::words::{EFFECTS, OPS, TYPES, word};
use crate::{Action, Block, Function, Value};

impl Function {
    /// Its lasting text, unless it has something that there is no word for.
    pub fn to_archive(&self) -> Option<String> {
        let mut writer = Writer { function: self, places: HashMap::new(), lines: Vec::new() };
        writer.line("function", &self.parameters, &[])?;
        writer.block(&self.body)?;
        Some(writer.lines.join("\n"))
    }
}

struct Writer<'a> {
    function: &'a Function,
    /// How many values were defined before each.
    places: HashMap<Value, usize>,
    lines: Vec<String>,
}

impl Writer<'_> {
    fn line(&mut self, head: &str, results: &[Value], operands: &[Value]) -> Option<()> {
        let ty = |&value: &Value| word(TYPES, self.function.type_of(value));
        let mut line = head.to_owned();
        for result in results {
            line += &format!(" {}", ty(result)?);
        }
        line += " :";
        for operand in operands {
            line += &match self.function.constant(*operand) {
                Some(bits) => format!(" {}={bits:x}", ty(operand)?),
                None => format!(" {}", self.places.len() - self.places.get(operand)?),
            };
        }
        self.lines.push(line);
        self.places.extend(results.iter().copied().zip(self.places.len()..));
        Some(())
    }

    fn block(&mut self, block: &Block) -> Option<()> {
        for statement in &block.statements {
            let head = match statement.action {
                Action::Compute(instruction) => word(OPS, instruction.op)?,
                Action::Effect(effect) => word(EFFECTS, effect)?,
                Action::Lookup(_) => "lookup",
                Action::If { .. } => "if",
                Action::While { .. } => "while",
                Action::Call(_) => return None,
            };
            self.line(head, &statement.results, &statement.arguments)?;
            if let Action::Lookup(table) = &statement.action {
                let entries: String = table.entries.iter().map(|it| format!(" {it:x}")).collect();
                *self.lines.last_mut()? += &format!(" : {}{entries}", table.name);
            }
            statement.blocks().try_for_each(|inner| self.block(inner))?;
        }
        self.line("give", &[], &block.results)
    }
}
