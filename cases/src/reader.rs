//! Streams a case file in bounded memory.

use std::io::Read;

use super::cells::{Separator, is_punctuation};
use super::decimal_mark::DecimalMarks;
use super::heading::{has_unnamed_column, is_heading, without_row_number};
use super::lines::Lines;
use super::{BATCH_VALUES, Case, ReadError, comment, excerpt};

/// The most title and header lines above the first case.
const HEADING_LIMIT: usize = 8;

/// The cases of a file, a batch at a time.
pub struct Reader<R> {
    lines: Lines<R>,
    rows: Rows,
}

/// What the lines so far have shown.
#[derive(Default)]
struct Rows {
    file: String,
    line: u64,
    marks: DecimalMarks,
    headings: usize,
    has_cases: bool,
    /// Whether the header leaves the first column unnamed, as for the row numbers of pandas and R.
    has_row_numbers: bool,
    /// The cells between tabs in the last header, or row with results, that had no empty one.
    columns: Option<usize>,
    notes: Vec<String>,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which errors call `file`.
    pub fn new(input: R, file: impl Into<String>) -> Result<Self, ReadError> {
        let file = file.into();
        let lines = Lines::new(input).map_err(|cause| ReadError::new(&file, 0, cause))?;
        Ok(Self { lines, rows: Rows { file, ..Rows::default() } })
    }

    /// The next cases, in order; none at the end of the file.
    pub fn batch(&mut self) -> Result<Vec<Case>, ReadError> {
        let Self { lines, rows } = self;
        let (mut cases, mut values) = (Vec::new(), 0);
        while values < BATCH_VALUES {
            rows.line += 1;
            let Some(line) = lines.read().transpose() else { break };
            let case = line.and_then(|line| rows.read(line));
            if let Some(case) =
                case.map_err(|cause| ReadError::new(&rows.file, rows.line, cause))?
            {
                values += 1 + case.inputs.len() + case.expected.len();
                cases.push(case);
            }
        }
        match rows.marks.doubt() {
            Some((line, cause)) => Err(ReadError::new(&rows.file, line, cause)),
            None => Ok(cases),
        }
    }

    /// Takes what the user must be told: each line that was skipped as a title or a header.
    pub fn notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.rows.notes)
    }
}

impl Rows {
    fn read(&mut self, line: &[u8]) -> Result<Option<Case>, String> {
        const NOT_TEXT: &str = "the line is not UTF-8 or UTF-16 text";
        let (content, comment) =
            line.split_at(line.iter().position(|&byte| byte == b'#').unwrap_or(line.len()));
        // A heading, like a comment, may be in a legacy encoding.
        let text = String::from_utf8_lossy(content);
        let is_plain = content.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\t'));
        let control = || text.chars().find(|c| c.is_control() && !c.is_whitespace());
        if let Some(control) = if is_plain { None } else { control() } {
            return Err(format!("{NOT_TEXT}, or holds the control character {control:?}"));
        }
        if text.chars().all(is_punctuation) {
            return Ok(None);
        }
        let is_damaged = !is_plain && text.contains(char::REPLACEMENT_CHARACTER);
        match if is_damaged { Err(NOT_TEXT.into()) } else { self.case(&text, comment) } {
            Ok(case) => {
                self.has_cases = true;
                Ok(Some(case))
            }
            Err(cause) if self.has_cases => Err(cause),
            Err(cause) => self.skip_heading(&text, &cause).map(|()| None),
        }
    }

    fn skip_heading(&mut self, text: &str, cause: &str) -> Result<(), String> {
        if !is_heading(text) {
            return Err(format!("{cause} (if the line is a title, start it with #)"));
        }
        self.headings += 1;
        (self.columns, self.has_row_numbers) = (full_columns(text), has_unnamed_column(text));
        if self.headings > HEADING_LIMIT {
            return Err(format!("{cause} (at most {HEADING_LIMIT} lines are a title or header)"));
        }
        let (file, line, shown) = (&self.file, self.line, excerpt(&text.trim().replace('\t', " ")));
        self.notes.push(format!("{file}:{line}: skipped as a title or header: `{shown}`"));
        Ok(())
    }

    fn case(&mut self, text: &str, comment: &[u8]) -> Result<Case, String> {
        comment::check_after_number(text, comment)?;
        let text = if self.has_row_numbers { without_row_number(text) } else { text };
        // A spreadsheet may quote the cell of a comment.
        let opens_comment = !comment.is_empty() && text.matches('"').count() % 2 == 1;
        let text = text.trim_end().strip_suffix('"').filter(|_| opens_comment).unwrap_or(text);
        let case = self.call(text);
        if !case.as_ref().is_ok_and(|case| !case.expected.is_empty()) {
            comment::check_in_place_of_value(comment)?;
        }
        case
    }

    fn call(&mut self, text: &str) -> Result<Case, String> {
        let separator = Separator::of(text);
        let cells = separator.split(text)?;
        let (symbol, cells) = cells.split_first().ok_or("the line has no symbol")?;
        if !symbol.text.starts_with(char::is_alphabetic) && symbol.text.parse::<f64>().is_ok() {
            return Err("the line starts with a number; a function's name comes first".into());
        }
        let filled = cells.iter().filter(|cell| !cell.text.is_empty());
        let values = filled.map(|cell| self.marks.read(cell, separator, self.line));
        let values = values.collect::<Result<Vec<_>, _>>()?;
        let case = Case::row(symbol.text, &Vec::from_iter(values.iter().map(|v| &**v)), self.line)?;

        // In a table of several functions, the shorter calls leave a gap before their results.
        let results = cells.len() - case.expected.len();
        let mut needed = cells[..case.inputs.len()].iter().chain(&cells[results..]);
        if needed.any(|cell| cell.text.is_empty()) {
            return Err("a cell among the arguments or the results is empty".into());
        }
        if !case.expected.is_empty() {
            self.columns = full_columns(text).or(self.columns);
        } else if separator == Separator::Tabs && self.may_lack_an_argument(text, &case) {
            return Err("a run of tabs may hold an empty cell, which moves a result among the \
                        arguments; fill it, or leave one tab"
                .into());
        }
        Ok(case)
    }

    /// Whether a call with no results has a table's columns, were each tab to end a cell.
    fn may_lack_an_argument(&self, text: &str, case: &Case) -> bool {
        let with_results = 1 + case.inputs.len() + case.definition.symbol.signature.results().len();
        self.columns == Some(with_results) && text.trim().split('\t').count() == with_results
    }
}

/// How many cells a line has between tabs, if none is empty.
fn full_columns(text: &str) -> Option<usize> {
    let cells = text.trim().split('\t');
    cells.clone().all(|cell| !cell.trim().is_empty()).then(|| cells.count())
}
