//! One call.

use std::iter::repeat_n;

use imf_abi::{Export, Kind, Signature};
use imf_catalogue::Definition;

use super::Value;

/// One call, and perhaps what it should give.
#[derive(Clone)]
pub struct Case {
    /// The function.
    pub definition: &'static Definition,
    /// The name that it is called by.
    pub export: &'static Export,
    /// The arguments, then the elements of the array.
    pub inputs: Vec<Value>,
    /// Every result, or none.
    pub expected: Vec<Value>,
    /// The line of its file, from 1.
    pub line: u64,
}

impl Case {
    /// Reads a symbol with its arguments and nothing more, as line 1.
    pub fn call(symbol: &str, fields: &[&str]) -> Result<Self, String> {
        Self::parse(symbol, fields, 1, false)
    }

    /// Reads a line of a file, where the expected results may follow the arguments.
    pub(super) fn row(symbol: &str, fields: &[&str], line: u64) -> Result<Self, String> {
        Self::parse(symbol, fields, line, true)
    }

    fn parse(symbol: &str, fields: &[&str], line: u64, may_expect: bool) -> Result<Self, String> {
        let (definition, export) = find(symbol)?;
        let signature = &definition.symbol.signature;
        let (arguments, results) = (signature.arguments(), signature.results());
        let mut inputs = values(arguments.iter().copied(), fields)?;
        let elements = if inputs.len() == arguments.len() { count(signature, &inputs) } else { 0 };

        let wanted = arguments.len() + elements;
        if fields.len() != wanted && !(may_expect && fields.len() == wanted + results.len()) {
            let with_results = format!(", or {} with the expected results", wanted + results.len());
            return Err(format!(
                "{}{signature} takes {wanted} value{}{}; found {}",
                export.name,
                if wanted == 1 { "" } else { "s" },
                if may_expect { &with_results } else { "" },
                fields.len()
            ));
        }
        if let Some(kind) = signature.array() {
            inputs.extend(values(repeat_n(kind, elements), &fields[arguments.len()..])?);
        }
        let expected = values(results, &fields[wanted..])?;
        Ok(Self { definition, export, inputs, expected, line })
    }

    /// The inputs of one row of a batch, without the padding of its array.
    pub fn inputs_of(signature: &Signature, row: &[u64]) -> Vec<Value> {
        let mut inputs = Value::list(signature.arguments(), row);
        if let Some(kind) = signature.array() {
            let elements = repeat_n(kind, count(signature, &inputs));
            inputs.extend(Value::list(elements, &row[inputs.len()..]));
        }
        inputs
    }

    /// Whether each result is within `steps` of the expected one, if any is expected.
    pub fn admits(&self, results: &[Value], steps: u64) -> Option<bool> {
        let mut pairs = self.expected.iter().zip(results);
        (!self.expected.is_empty()).then(|| pairs.all(|(want, &found)| want.admits(found, steps)))
    }
}

/// The function and export of a name in any letter case.
pub(super) fn find(symbol: &str) -> Result<(&'static Definition, &'static Export), String> {
    let found = imf_catalogue::find(&symbol.to_ascii_lowercase());
    found.map_err(|error| error.to_string().replace(char::is_control, " "))
}

/// How many elements follow `arguments`. As in C, a negative count reads none.
fn count(signature: &Signature, arguments: &[Value]) -> usize {
    let count = signature.array().and(arguments.last());
    count.and_then(|count| usize::try_from(count.bits as i32).ok()).unwrap_or(0)
}

fn values(kinds: impl IntoIterator<Item = Kind>, fields: &[&str]) -> Result<Vec<Value>, String> {
    kinds.into_iter().zip(fields).map(|(kind, field)| Value::parse(kind, field)).collect()
}
