//! Tells a title or a header from a call with a mistake in it, and what a header says of the rows.

use imf_abi::Kind;
use imf_catalogue::definitions;

use super::Value;
use super::cells::is_punctuation;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Whether nothing in a line suggests a call. In doubt it is a call, which gets an error.
pub(super) fn is_heading(line: &str) -> bool {
    let line = line.to_lowercase();
    let words = Vec::from_iter(line.split(is_punctuation).filter(|word| !word.is_empty()));
    let Some((&first, rest)) = words.split_first() else { return false };
    let values = rest.iter().filter(|word| is_value(word)).count();
    let has_arguments = is_value(rest.first().unwrap_or(&first)) && 2 * values >= rest.len();
    !(resembles_symbol(first) || has_arguments || holds_a_call(&line))
}

/// Whether a header starts with an empty cell.
pub(super) fn has_unnamed_column(header: &str) -> bool {
    header.strip_prefix("\"\"").unwrap_or(header).starts_with(SEPARATORS)
}

/// A row from the end of its first cell on, if that is a whole number.
pub(super) fn without_row_number(row: &str) -> &str {
    let rest = row.trim_start_matches(|c: char| c.is_ascii_digit() || c == '"');
    if rest.starts_with(SEPARATORS) { rest } else { row }
}

/// A symbol and a number, also as in `sqrtf(4)` or in a table of Markdown.
fn holds_a_call(line: &str) -> bool {
    let words = line.split(|c| is_punctuation(c) || "()|".contains(c));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    words.windows(2).any(|pair| is_value(pair[1]) && resembles_symbol(pair[0]))
}

fn is_value(word: &str) -> bool {
    word.starts_with("0x") || Value::parse(Kind::F64, word).is_ok()
}

/// A symbol, or one with a slip of the keys. Short words, such as `fn` and `id`, are all near one.
fn resembles_symbol(word: &str) -> bool {
    let slips = if word.len() < 4 { 0 } else { 1 + word.len() / 10 };
    let is_near = |name: &String| {
        name.len().abs_diff(word.len()) <= slips && strsim::osa_distance(name, word) <= slips
    };
    let mut symbols = definitions().iter().map(|definition| definition.symbol);
    word.contains("_imf_")
        || symbols.any(|s| is_near(&s.name) || s.aliases.iter().any(|alias| is_near(&alias.name)))
}
