//! Splits a line into cells. No symbol holds a separator, so the one after it is the line's.

const QUOTES: [char; 2] = ['"', '\''];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    Comma,
    Semicolon,
    /// White space, with a tab between any two cells.
    Tabs,
    /// Any other white space.
    Spaces,
}

pub(super) struct Cell<'a> {
    /// Without quotes and the white space around it.
    pub text: &'a str,
    pub is_quoted: bool,
}

/// Whether a character stands between cells in some dialect.
pub(super) fn is_punctuation(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';') || QUOTES.contains(&character)
}

impl Separator {
    pub fn of(line: &str) -> Self {
        let symbol = line.trim_start_matches(is_punctuation);
        let after = symbol.trim_start_matches(|c| !is_punctuation(c));
        let is_quoted = line[..line.len() - symbol.len()].trim_end().ends_with(QUOTES);
        let closed = after.trim_start().strip_prefix(QUOTES).filter(|_| is_quoted);
        let has_no_space = |cell: &str| !cell.trim().contains(char::is_whitespace);
        match closed.unwrap_or(after).trim_start_matches(' ').chars().next() {
            Some(',') => Self::Comma,
            Some(';') => Self::Semicolon,
            Some(_) if line.split('\t').all(has_no_space) => Self::Tabs,
            Some(_) => Self::Spaces,
            // Only empty cells can come before a lone symbol.
            None if line.contains(';') => Self::Semicolon,
            None => Self::Comma,
        }
    }

    fn is(self, character: char) -> bool {
        match self {
            Self::Comma => character == ',',
            Self::Semicolon => character == ';',
            Self::Tabs | Self::Spaces => character.is_whitespace(),
        }
    }

    /// Whether two in a row hold an empty cell. White space may be repeated to align columns.
    pub fn marks_cells(self) -> bool {
        matches!(self, Self::Comma | Self::Semicolon)
    }

    /// The cells from the first that is not empty to the last.
    pub fn split(self, line: &str) -> Result<Vec<Cell<'_>>, String> {
        let mut cells = Vec::new();
        let mut rest = Some(line);
        while let Some(text) = rest {
            let cell;
            (cell, rest) = self.first_cell(text)?;
            if !cell.text.is_empty() || !cells.is_empty() && (cell.is_quoted || self.marks_cells())
            {
                cells.push(cell);
            }
        }
        cells.truncate(cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |i| i + 1));
        Ok(cells)
    }

    /// The first cell, and what follows its separator.
    fn first_cell(self, text: &str) -> Result<(Cell<'_>, Option<&str>), String> {
        let text = text.trim_start();
        let (quoted, text) = match text.chars().next().filter(|c| QUOTES.contains(c)) {
            Some(quote) => {
                let (inside, after) = text[1..].split_once(quote).ok_or("a quote is not closed")?;
                (Some(inside), after)
            }
            None => (None, text),
        };
        let (bare, rest) = text.split_once(|c| self.is(c)).unzip();
        let bare = bare.unwrap_or(text).trim();
        if quoted.is_some() && !bare.is_empty() {
            return Err("a closing quote is followed by text, not by the separator".into());
        }
        Ok((Cell { text: quoted.map_or(bare, str::trim), is_quoted: quoted.is_some() }, rest))
    }
}
