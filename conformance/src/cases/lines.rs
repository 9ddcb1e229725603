//! The lines of a text file, as UTF-8 and of bounded length.

use std::io::{self, BufRead, Chain, Cursor, Read};

use super::npy;

/// The most bytes in a line, as UTF-8 and its ending aside.
pub const LINE_LIMIT: usize = 1 << 16;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub(super) struct Lines<R> {
    /// The bytes that told the encoding, then the rest.
    input: Chain<Cursor<Vec<u8>>, R>,
    encoding: Option<Encoding>,
    buffer: Vec<u8>,
    ended: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        let input = Cursor::default().chain(input);
        Self { input, encoding: None, buffer: Vec::new(), ended: false }
    }

    /// The next line, without its ending. Its bytes are not checked, as a comment may hold any.
    pub fn read(&mut self) -> Result<Option<&[u8]>, String> {
        if self.ended {
            return Ok(None);
        }
        self.buffer.clear();
        let most = LINE_LIMIT + "\r\n".len();
        let read = match self.encoding()? {
            Encoding::Utf8 => {
                self.input.by_ref().take(most as u64).read_until(b'\n', &mut self.buffer).map(drop)
            }
            Encoding::Utf16(unit) => self.read_utf16(unit, most),
        };
        read.map_err(|error| error.to_string())?;
        self.ended = !self.buffer.ends_with(b"\n");

        let line = self.buffer.strip_suffix(b"\n").unwrap_or(&self.buffer);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        // Otherwise a comment would swallow the rows after it.
        if line.trim_ascii_end().contains(&b'\r') {
            return Err("a line ends in CR alone; use LF or CRLF".into());
        }
        if line.len() > LINE_LIMIT {
            return Err(format!("the line is longer than {LINE_LIMIT} bytes"));
        }
        // A mark may start any line, as after `cat`.
        Ok(Some(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line)))
    }

    fn encoding(&mut self) -> Result<Encoding, String> {
        if let Some(encoding) = self.encoding {
            return Ok(encoding);
        }
        let (head, rest) = self.input.get_mut();
        let head = head.get_mut();
        rest.take(npy::MAGIC.len() as u64).read_to_end(head).map_err(|error| error.to_string())?;
        let encoding = match head[..] {
            _ if head == npy::MAGIC => return Err("it is a NumPy array, not a case file".into()),
            [b'P', b'K', 3, 4, ..] => {
                return Err("it is a zip archive, as .xlsx and .npz are; save CSV or .npy".into());
            }
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                return Err("the text is UTF-32; save it as UTF-8 or UTF-16".into());
            }
            // With no mark, UTF-16 shows in its zeros.
            [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Encoding::Utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Utf8,
        };
        Ok(*self.encoding.insert(encoding))
    }

    fn read_utf16(&mut self, unit: fn([u8; 2]) -> u16, most: usize) -> io::Result<()> {
        let mut failure = Ok(());
        let units = std::iter::from_fn(|| {
            read_pair(&mut self.input).unwrap_or_else(|error| {
                failure = Err(error);
                None
            })
        });
        for decoded in char::decode_utf16(units.map(unit)) {
            let character = decoded.map_err(|_| io::Error::other("the line is not UTF-16 text"))?;
            self.buffer.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
            if character == '\n' || self.buffer.len() >= most {
                break;
            }
        }
        failure
    }
}

fn read_pair(input: &mut impl BufRead) -> io::Result<Option<[u8; 2]>> {
    let mut bytes = input.bytes();
    let Some(first) = bytes.next().transpose()? else { return Ok(None) };
    let cut = || io::Error::other("the file ends in the middle of a UTF-16 character");
    Ok(Some([first, bytes.next().ok_or_else(cut)??]))
}
