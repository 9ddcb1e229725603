//! C's tokens, as far as the layer needs them.

use std::iter;
use std::ops::Range;

/// A word, a literal in quotes, the end of a line, or one other character.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    start: usize,
}

impl Token<'_> {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_word(self) -> bool {
        self.text.starts_with(is_in_word)
    }
}

pub fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Blanks, comments and the joints of lines are left out.
pub fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    let mut end = 0;
    let all = iter::from_fn(move || {
        let start = end;
        end += length(&source[start..])?;
        Some(Token { text: &source[start..end], start })
    });
    let skipped = [" ", "\t", "\r", "\\", "//", "/*"];
    all.filter(move |token| !skipped.iter().any(|start| token.text.starts_with(start)))
}

/// That of what `rest` starts with.
fn length(rest: &str) -> Option<usize> {
    let first = rest.chars().next()?;
    let found = match rest.as_bytes() {
        [b'/', b'/', ..] => rest.find('\n'),
        [b'/', b'*', ..] => rest[2..].find("*/").map(|end| end + 4),
        [b'\\', b'\n', ..] => Some(2),
        [b'\\', b'\r', b'\n', ..] => Some(3),
        [b'"' | b'\'', ..] => literal_length(rest, first),
        _ if is_in_word(first) => rest.find(|letter| !is_in_word(letter)),
        _ => Some(first.len_utf8()),
    };
    Some(found.unwrap_or(rest.len()))
}

/// An open one, as in `#error don't`, ends with its line.
fn literal_length(rest: &str, quote: char) -> Option<usize> {
    let mut letters = rest.char_indices().skip(1);
    loop {
        match letters.next()? {
            (_, '\\') => drop(letters.next()),
            (at, '\n') => return Some(at),
            (at, letter) if letter == quote => return Some(at + 1),
            _ => {}
        }
    }
}

/// `source` with each range, in rising order, replaced by its text.
pub fn edited(source: &str, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        text.extend([&source[done..range.start], &replacement]);
        done = range.end;
    }
    text + &source[done..]
}
