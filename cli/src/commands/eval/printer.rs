//! The formats of `imf eval`.

use std::io::{self, Write};

use imf_cases::{Case, Judgement, Value};
use imf_compare::Shown;
use imf_worker::Answer;
use serde::Serialize;

use crate::output::{Output, note};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Each value with its bits
    Text,
    /// A line a case, holding only the bits of its results
    Bits,
    /// An array with an object a case
    Json,
}

/// One case on one device.
pub struct Row<'a> {
    pub case: &'a Case,
    pub device: &'a str,
    pub answer: &'a Answer,
    /// None if nothing was compared.
    pub judgement: Option<Judgement>,
}

pub struct Printer {
    format: Format,
    shows_call: bool,
    shows_device: bool,
    started: bool,
    /// Each row is put together here, so that millions of them allocate nothing.
    line: String,
}

impl Printer {
    pub fn new(format: Format, shows_call: bool, shows_device: bool) -> Self {
        Self { format, shows_call, shows_device, started: false, line: String::new() }
    }

    pub fn print(&mut self, row: &Row, out: &mut Output) -> io::Result<()> {
        let started = std::mem::replace(&mut self.started, true);
        match self.format {
            Format::Text => self.set_text(row),
            Format::Bits => {
                if row.judgement == Some(Judgement::Matches(false)) {
                    self.set_text(row);
                    note(&self.line);
                }
                self.set_bits(row.answer);
            }
            Format::Json => {
                out.write_all(if started { b",\n" } else { b"[\n" })?;
                return out.write_all(&serde_json::to_vec(&Object::of(row))?);
            }
        }
        self.line.push('\n');
        out.write_all(self.line.as_bytes())
    }

    pub fn finish(self, out: &mut Output) -> io::Result<()> {
        if self.format == Format::Json {
            writeln!(out, "{}]", if self.started { '\n' } else { '[' })?;
        }
        out.flush()
    }

    fn set_bits(&mut self, answer: &Answer) {
        self.line.clear();
        match answer {
            Ok(results) => push_list(&mut self.line, results, "\t", Value::push_hex),
            Err(_) => self.line.push_str("skipped"),
        }
    }

    fn set_text(&mut self, &Row { case, device, answer, judgement }: &Row) {
        let line = &mut self.line;
        line.clear();
        if self.shows_device {
            line.extend([device, ": "]);
        }
        if self.shows_call {
            line.extend(["line ", &case.line.to_string(), ": ", &case.export.name, "("]);
            push_list(line, &case.inputs, ", ", Value::push_decimal);
            line.push_str(") = ");
        }
        match answer {
            Ok(results) => push_list(line, results, ", ", Value::push_both),
            Err(why) => line.extend(["skipped: ", why]),
        }
        let remark = match judgement {
            Some(Judgement::Matches(false)) => "DIFFERS: expected",
            Some(Judgement::Measured(f64::INFINITY)) => "measured: too far to count from",
            Some(Judgement::Measured(ulps)) => &format!("measured: {ulps:?} ULP from"),
            _ => return,
        };
        line.extend(["  ", remark, " "]);
        push_list(line, &case.expected, ", ", Value::push_both);
    }
}

fn push_list(line: &mut String, values: &[Value], separator: &str, push: fn(Value, &mut String)) {
    for (place, &value) in values.iter().enumerate() {
        line.push_str(if place > 0 { separator } else { "" });
        push(value, line);
    }
}

/// A row in JSON.
#[derive(Serialize)]
struct Object<'a> {
    line: u64,
    symbol: &'a str,
    device: &'a str,
    arguments: Vec<Shown>,
    results: Option<Vec<Shown>>,
    expected: Option<Vec<Shown>>,
    matches: Option<bool>,
    skipped: Option<&'a String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    measured: Option<String>,
}

impl<'a> Object<'a> {
    fn of(&Row { case, device, answer, judgement }: &Row<'a>) -> Self {
        let shown = |values: &[Value]| Vec::from_iter(values.iter().copied().map(Shown::from));
        let (matches, measured) = match judgement {
            Some(Judgement::Matches(matches)) => (Some(matches), None),
            Some(Judgement::Measured(ulps)) => (None, Some(ulps.to_string())),
            None => (None, None),
        };
        Self {
            line: case.line,
            symbol: &case.export.name,
            device,
            arguments: shown(&case.inputs),
            results: answer.as_deref().ok().map(shown),
            expected: (!case.expected.is_empty()).then(|| shown(&case.expected)),
            matches,
            skipped: answer.as_ref().err(),
            measured,
        }
    }
}
