//! Decimal commas. `1,234` and `1.234` are each over a thousand somewhere, so the other numbers of
//! the file must tell.

use std::borrow::Cow;

use super::cells::{Cell, Separator};
use super::excerpt;

/// How a file has used one mark so far.
#[derive(Default)]
struct Usage {
    /// Some number has it where it cannot group thousands.
    is_decimal: bool,
    /// The first number where it can, and its line.
    doubt: Option<(u64, String)>,
}

#[derive(Default)]
pub(super) struct DecimalMarks {
    comma: Usage,
    point: Usage,
    has_semicolons: bool,
}

impl DecimalMarks {
    /// The text of a value, with a point for its decimal comma.
    pub fn read<'a>(
        &mut self,
        &Cell { text, is_quoted }: &Cell<'a>,
        separator: Separator,
        line: u64,
    ) -> Result<Cow<'a, str>, String> {
        let Some((whole, fraction)) = text.split_once(',') else {
            if let Some((whole, fraction)) = text.split_once('.').filter(|_| !text.contains('x')) {
                self.point.record(whole, fraction, text, line);
            }
            return Ok(text.into());
        };
        let doubt = if separator == Separator::Spaces && !is_quoted {
            "among spaces, its comma may separate values or start decimals; use one separator"
        } else if whole.contains('.') || fraction.contains([',', '.']) {
            "write one decimal mark and no thousands separator"
        } else if !fraction.starts_with(|c: char| c.is_ascii_hexdigit()) {
            "no digit follows its comma; use one separator"
        } else {
            self.has_semicolons |= separator == Separator::Semicolon;
            self.comma.record(whole, fraction, text, line);
            return Ok(format!("{whole}.{fraction}").into());
        };
        Err(format!("`{}` is ambiguous: {doubt}", excerpt(text)))
    }

    /// The line of a number that nothing so far has settled, and the cause.
    pub fn doubt(&self) -> Option<(u64, String)> {
        let Self { comma, point, has_semicolons } = self;
        let commas_settled = comma.is_decimal || *has_semicolons && !point.is_decimal;
        let points_settled = point.is_decimal || !comma.is_decimal && comma.doubt.is_none();
        let (line, text) = (comma.doubt.as_ref().filter(|_| !commas_settled))
            .or(point.doubt.as_ref().filter(|_| !points_settled))?;
        let thousands = text.replace([',', '.'], "");
        Some((*line, format!("`{text}` is ambiguous in this file: write {thousands} or {text}0")))
    }
}

impl Usage {
    fn record(&mut self, whole: &str, fraction: &str, text: &str, line: u64) {
        let whole = whole.strip_prefix(['-', '+']).unwrap_or(whole);
        let may_group = matches!(whole.len(), 1..=3)
            && !whole.starts_with('0')
            && fraction.len() == 3
            && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        if may_group {
            self.doubt.get_or_insert_with(|| (line, text.into()));
        } else {
            self.is_decimal = true;
        }
    }
}
