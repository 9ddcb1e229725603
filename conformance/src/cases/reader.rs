//! Streams a case file in bounded memory.

use std::io::BufRead;

use super::cells::{Separator, is_punctuation};
use super::decimal_mark::DecimalMarks;
use super::heading::is_heading;
use super::lines::Lines;
use super::{BATCH_VALUES, Case, ReadError, excerpt};

/// The most title and header lines above the first case.
const HEADING_LIMIT: usize = 8;

/// What a spreadsheet saves for a cell that it cannot compute; `-inf` becomes the first.
const SPREADSHEET_ERRORS: [&str; 5] = ["#NAME?", "#NUM!", "#DIV/0!", "#VALUE!", "#REF!"];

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
    notes: Vec<String>,
}

impl<R: BufRead> Reader<R> {
    /// Reads from `input`, which errors call `file`.
    pub fn new(input: R, file: impl Into<String>) -> Self {
        Self { lines: Lines::new(input), rows: Rows { file: file.into(), ..Rows::default() } }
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
        const NOT_TEXT: &str = "the line is not UTF-8 text";
        let (content, comment) =
            line.split_at(line.iter().position(|&byte| byte == b'#').unwrap_or(line.len()));
        // A heading, like a comment, may be in a legacy encoding.
        let text = String::from_utf8_lossy(content);
        if text.chars().any(|c| c.is_control() && !c.is_whitespace()) {
            return Err(NOT_TEXT.into());
        }
        if text.chars().all(is_punctuation) {
            return Ok(None);
        }
        let case = str::from_utf8(content).map_err(|_| NOT_TEXT.to_owned());
        match case.and_then(|text| self.case(text, comment)) {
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
        if self.headings > HEADING_LIMIT {
            return Err(format!("{cause} (at most {HEADING_LIMIT} lines are a title or header)"));
        }
        let (file, line, shown) = (&self.file, self.line, excerpt(&text.trim().replace('\t', " ")));
        self.notes.push(format!("{file}:{line}: skipped as a title or header: `{shown}`"));
        Ok(())
    }

    fn case(&mut self, text: &str, comment: &[u8]) -> Result<Case, String> {
        // A spreadsheet may quote the cell of a comment.
        let opens_comment = !comment.is_empty() && text.matches('"').count() % 2 == 1;
        let text = text.trim_end().strip_suffix('"').filter(|_| opens_comment).unwrap_or(text);
        let separator = Separator::of(text);
        let lost = SPREADSHEET_ERRORS.iter().find(|error| comment.starts_with(error.as_bytes()));
        if let Some(error) = lost.filter(|_| text.trim_end().ends_with([',', ';'])) {
            return Err(format!("`{error}` is a spreadsheet's error, not a value"));
        }

        let cells = separator.split(text)?;
        let (symbol, cells) = cells.split_first().ok_or("the line has no symbol")?;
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
        Ok(case)
    }
}
