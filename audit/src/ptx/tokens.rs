//! The words and signs of PTX.

/// A word, a string with its quotes, or one other character.
#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
    /// Whether LLVM's comments put the last token in inline assembly. A fatbin has no comments.
    pub is_in_assembly: bool,
}

pub fn is_word(token: &str) -> bool {
    token.bytes().next().is_some_and(is_of_word)
}

fn is_of_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'%' | b'.')
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start_matches('\u{feff}'), is_in_assembly: false }
    }

    /// Takes the next token if it is `wanted`.
    pub fn eat(&mut self, wanted: &str) -> bool {
        self.skip_comments();
        self.rest.starts_with(wanted) && self.next().is_some()
    }

    pub fn number(&mut self) -> Option<u32> {
        self.next()?.parse().ok()
    }

    /// Takes the tokens up to `end`, and that one.
    pub fn pass(&mut self, end: &str) -> Option<()> {
        self.find(|&token| token == end).map(drop)
    }

    fn skip_comments(&mut self) {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let end = match self.rest.as_bytes() {
                [b'/', b'/', ..] => "\n",
                [b'/', b'*', ..] => "*/",
                _ => return,
            };
            let comment;
            (comment, self.rest) = self.rest[2..].split_once(end).unwrap_or_default();
            match comment.trim() {
                "begin inline asm" => self.is_in_assembly = true,
                "end inline asm" => self.is_in_assembly = false,
                _ => {}
            }
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.skip_comments();
        let (bytes, mut length) = (self.rest.as_bytes(), 0);
        loop {
            length += match bytes[length..] {
                [b':', b':', ..] if length > 0 => 2,
                [byte, ..] if is_of_word(byte) => 1,
                _ => break,
            };
        }
        if length == 0 {
            length = match self.rest.chars().next()? {
                '"' => self.rest[1..].find('"').map_or(bytes.len(), |end| end + 2),
                other => other.len_utf8(),
            };
        }
        let token;
        (token, self.rest) = self.rest.split_at(length);
        Some(token)
    }
}
