//! Values as text, and the files that hold calls: case files, with one call a line and perhaps its
//! expected results, and NumPy arrays. Also where two files of values differ.

mod bound;
mod case;
mod cells;
mod class;
mod comment;
mod compare;
mod convert;
mod decimal_mark;
pub mod diff;
mod heading;
mod lines;
pub mod npy;
mod parse;
mod print;
mod reader;
mod source;
#[cfg(test)]
mod tests;

pub use bound::is_within_bound;
pub use case::Case;
pub use class::{ClassJudge, Judgement};
pub use lines::LINE_LIMIT;
pub use reader::Reader;
pub use source::Source;

use imf_abi::Kind;

/// A batch ends once it holds this many values, each symbol counting as one.
const BATCH_VALUES: usize = 1 << 17;

/// A file or a line of it that is wrong or cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", if *.line == 0 { String::new() } else { format!(":{}", .line) })]
pub struct ReadError {
    /// The name of the file.
    pub file: String,
    /// The line, from 1; or 0 for the whole file.
    pub line: u64,
    /// What is wrong with it.
    pub cause: String,
}

impl ReadError {
    fn new(file: &str, line: u64, cause: impl ToString) -> Self {
        Self { file: file.into(), line, cause: cause.to_string() }
    }
}

/// The start of some text from a file, safe to print.
fn excerpt(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars().take(40) {
        match character {
            '"' | '\'' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown + if text.chars().nth(40).is_some() { "…" } else { "" }
}

/// One argument or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    /// Its type.
    pub kind: Kind,
    /// Its encoding, zero-extended.
    pub bits: u64,
}

impl Value {
    /// Pairs each encoding with its type.
    pub fn list(kinds: impl IntoIterator<Item = Kind>, bits: &[u64]) -> Vec<Self> {
        kinds.into_iter().zip(bits).map(|(kind, &bits)| Self { kind, bits }).collect()
    }
}
