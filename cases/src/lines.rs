//! The lines of a text file, as UTF-8 and of bounded length.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::npy;

/// The most bytes in a line, as UTF-8 and its ending aside.
pub const LINE_LIMIT: usize = 1 << 16;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The bytes that told the encoding, then the rest.
type Whole<R> = Chain<Cursor<Vec<u8>>, R>;

pub(super) struct Lines<R> {
    input: BufReader<DecodeReaderBytes<Whole<R>, Vec<u8>>>,
    buffer: Vec<u8>,
    /// The empty lines whose endings were read with the last line's.
    empty: usize,
    ended: bool,
}

impl<R: Read> Lines<R> {
    /// Refuses a file whose first bytes show that it is no text that imf reads.
    pub fn new(mut input: R) -> Result<Self, String> {
        let mut head = Vec::new();
        let start = input.by_ref().take(npy::MAGIC.len() as u64).read_to_end(&mut head);
        start.map_err(|error| error.to_string())?;
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_encoding(&head)?)
            .utf8_passthru(true)
            .build(Cursor::new(head).chain(input));
        Ok(Self { input: BufReader::new(decoded), buffer: Vec::new(), empty: 0, ended: false })
    }

    /// The next line, without its ending. Its bytes are not checked, as a comment may hold any.
    pub fn read(&mut self) -> Result<Option<&[u8]>, String> {
        self.buffer.clear();
        if self.empty > 0 {
            self.empty -= 1;
        } else if self.ended {
            return Ok(None);
        } else {
            self.fill().map_err(|error| error.to_string())?;
        }
        // A mark may start any line, as after `cat`.
        Ok(Some(self.buffer.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.buffer)))
    }

    /// A line ends in CR or LF. Any CRs before an LF are part of it: Python's `csv` can write two.
    fn fill(&mut self) -> io::Result<()> {
        let mut returns = 0usize;
        loop {
            let ahead = self.input.fill_buf()?;
            let is_ending = |byte: &u8| matches!(byte, b'\r' | b'\n');
            let used = match ahead.first() {
                Some(b'\n') => {
                    self.input.consume(1);
                    return Ok(());
                }
                Some(b'\r') => {
                    returns += 1;
                    1
                }
                Some(_) if returns == 0 => {
                    let length = ahead.iter().position(is_ending).unwrap_or(ahead.len());
                    self.buffer.extend(&ahead[..length]);
                    length
                }
                next => {
                    (self.empty, self.ended) = (returns.saturating_sub(1), next.is_none());
                    return Ok(());
                }
            };
            self.input.consume(used);
            if self.buffer.len() > LINE_LIMIT {
                return Err(io::Error::other(format!(
                    "the line is longer than {LINE_LIMIT} bytes"
                )));
            }
        }
    }
}

/// With no byte-order mark, UTF-16 shows in its zeros.
fn unmarked_encoding(head: &[u8]) -> Result<Option<&'static Encoding>, &'static str> {
    match head {
        npy::MAGIC => Err("it is a NumPy array, not a case file"),
        [b'P', b'K', 3, 4, ..] => {
            Err("it is a zip archive, as .xlsx and .npz are; save CSV or .npy")
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err("it is an Office document, as .xls is; save CSV"),
        [0x1f, 0x8b, ..] => Err("it is compressed; pipe it through zcat into --file -"),
        [b'{', b'"', ..] => Err("it is JSON, as a record is, not a case file"),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Err("the text is UTF-32; save it as UTF-8 or UTF-16")
        }
        [1..0x80, 0, 1..0x80, 0, ..] => Ok(Some(UTF_16LE)),
        [0, 1..0x80, 0, 1..0x80, ..] => Ok(Some(UTF_16BE)),
        _ => Ok(None),
    }
}
