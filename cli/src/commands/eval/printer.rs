//! The formats of `imf eval`.

use std::io::{self, Write};

use imf_cases::{Case, Judgement, Value};
use imf_worker::Answer;
use serde_json::json;

use crate::output::{Output, join, note};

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
}

impl Printer {
    pub fn new(format: Format, shows_call: bool, shows_device: bool) -> Self {
        Self { format, shows_call, shows_device, started: false }
    }

    pub fn print(&mut self, row: &Row, out: &mut Output) -> io::Result<()> {
        let started = std::mem::replace(&mut self.started, true);
        match self.format {
            Format::Text => writeln!(out, "{}", self.text(row)),
            Format::Json => write!(out, "{}\n{}", if started { ',' } else { '[' }, object(row)),
            Format::Bits => {
                if row.judgement == Some(Judgement::Matches(false)) {
                    note(self.text(row));
                }
                match row.answer {
                    Ok(results) => writeln!(out, "{}", join(results.iter().map(|r| r.hex()), "\t")),
                    Err(_) => writeln!(out, "skipped"),
                }
            }
        }
    }

    pub fn finish(self, out: &mut Output) -> io::Result<()> {
        if self.format == Format::Json {
            writeln!(out, "{}]", if self.started { '\n' } else { '[' })?;
        }
        out.flush()
    }

    fn text(&self, &Row { case, device, answer, judgement }: &Row) -> String {
        let mut text = if self.shows_device { format!("{device}: ") } else { String::new() };
        if self.shows_call {
            let inputs = join(case.inputs.iter().map(|input| input.decimal()), ", ");
            text += &format!("line {}: {}({inputs}) = ", case.line, case.export.name);
        }
        text += &answer.as_ref().map_or_else(|why| format!("skipped: {why}"), |r| join(r, ", "));
        let remark = match judgement {
            Some(Judgement::Matches(false)) => "DIFFERS: expected".into(),
            Some(Judgement::Measured(f64::INFINITY)) => "measured: too far to count from".into(),
            Some(Judgement::Measured(ulps)) => format!("measured: {ulps:?} ULP from"),
            _ => return text,
        };
        format!("{text}  {remark} {}", join(&case.expected, ", "))
    }
}

/// Values are strings: JSON's numbers hold neither infinities nor every 64-bit integer.
fn object(&Row { case, device, answer, judgement }: &Row) -> serde_json::Value {
    let value =
        |v: &Value| json!({"type": v.kind.to_string(), "value": v.decimal(), "bits": v.hex()});
    let values = |values: &[Value]| serde_json::Value::from_iter(values.iter().map(value));
    let mut object = json!({
        "line": case.line,
        "symbol": case.export.name,
        "device": device,
        "arguments": values(&case.inputs),
        "results": answer.as_deref().ok().map(values),
        "expected": (!case.expected.is_empty()).then(|| values(&case.expected)),
        "matches": null,
        "skipped": answer.as_ref().err(),
    });
    match judgement {
        Some(Judgement::Matches(matches)) => object["matches"] = matches.into(),
        Some(Judgement::Measured(ulps)) => object["measured"] = ulps.to_string().into(),
        None => {}
    }
    object
}
