//! Reads an archive.

use std::sync::Arc;

use super::words::{EFFECTS, OPS, TYPES, meaning};
use crate::{Action, Block, Function, Instruction, Linkage, Op, Statement, Table, Type, Value};

impl Function {
    /// The internal function that [`Self::to_archive`] gave `text` for. It is not yet validated.
    pub fn from_archive(name: &str, text: &str) -> Option<Self> {
        let mut reader = Reader { lines: text.lines(), values: Vec::new(), defined: Vec::new() };
        let parameters = reader.line().filter(|line| line.word == "function")?.results;
        let body = reader.block().filter(|_| reader.lines.next().is_none())?;
        let (name, values) = (name.to_owned(), reader.values);
        let results = body.results.iter().map(|value| values[value.index()].0).collect();
        Some(Self { name, linkage: Linkage::Internal, parameters, results, body, values })
    }
}

struct Reader<'a> {
    lines: std::str::Lines<'a>,
    values: Vec<(Type, Option<u64>)>,
    /// Those that are not constants, in order.
    defined: Vec<Value>,
}

struct Line<'a> {
    word: &'a str,
    results: Vec<Value>,
    arguments: Vec<Value>,
    table: &'a str,
}

fn hex(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok()
}

impl<'a> Reader<'a> {
    fn value(&mut self, ty: &str, constant: Option<u64>) -> Option<Value> {
        let value = (meaning(TYPES, ty)?, constant);
        let known = constant.and_then(|_| self.values.iter().position(|other| *other == value));
        let index = known.unwrap_or_else(|| {
            self.values.push(value);
            self.values.len() - 1
        });
        Some(Value(index as u32))
    }

    fn operand(&mut self, text: &str) -> Option<Value> {
        match text.split_once('=') {
            Some((ty, digits)) => self.value(ty, Some(hex(digits)?)),
            None => self.defined.get(self.defined.len().checked_sub(text.parse().ok()?)?).copied(),
        }
    }

    fn line(&mut self) -> Option<Line<'a>> {
        let mut parts = self.lines.next()?.split(':');
        let (mut head, operands) = (parts.next()?.split_whitespace(), parts.next()?);
        let word = head.next()?;
        let arguments = operands.split_whitespace().map(|text| self.operand(text));
        let arguments = arguments.collect::<Option<_>>()?;
        let results: Vec<Value> = head.map(|ty| self.value(ty, None)).collect::<Option<_>>()?;
        self.defined.extend(&results);
        Some(Line { word, results, arguments, table: parts.next().unwrap_or_default() })
    }

    fn block(&mut self) -> Option<Block> {
        let mut statements = Vec::new();
        loop {
            let line = self.line()?;
            if line.word == "give" {
                return Some(Block { statements, results: line.arguments });
            }
            let action = self.action(&line)?;
            statements.push(Statement { results: line.results, action, arguments: line.arguments });
        }
    }

    fn action(&mut self, line: &Line) -> Option<Action> {
        let ty = |values: &[Value], place: usize| Some(self.values[values.get(place)?.index()].0);
        Some(match (line.word, meaning(OPS, line.word)) {
            ("if", _) => {
                Action::If { then: self.block()?, otherwise: self.block()?, likely: false }
            }
            ("while", _) => Action::While { condition: self.block()?, body: self.block()? },
            ("lookup", _) => {
                let mut words = line.table.split_whitespace();
                let (name, element) = (words.next()?.to_owned(), ty(&line.results, 0)?);
                let entries = words.map(hex).collect::<Option<_>>()?;
                Action::Lookup(Arc::new(Table { name, element, entries }))
            }
            (_, Some(op)) => {
                let operand = ty(&line.arguments, usize::from(op == Op::Select))?;
                Action::Compute(Instruction { op, operand, result: ty(&line.results, 0)? })
            }
            (word, None) => Action::Effect(meaning(EFFECTS, word)?),
        })
    }
}
