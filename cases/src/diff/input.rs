//! One of the two files: what it holds, and its values with the least byte first.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::ValueType;
use crate::ReadError;
use crate::npy::{Header, MAGIC};

/// How much of a file decides whether it is text.
const HEAD_BYTES: u64 = 4096;

/// With 16 bytes each, their length still has 64 bits.
const ELEMENT_LIMIT: u64 = 1 << 59;

/// A file or a pipe, of which nothing has been read.
pub struct Input {
    name: String,
    file: File,
}

impl Input {
    /// Opens `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".into() } else { path.display().to_string() };
        let file = File::open(if is_stdin { Path::new("/dev/stdin") } else { path });
        let file =
            file.map_err(|error| ReadError::new(&format!("cannot read {name}"), 0, error))?;
        Ok(Self { name, file })
    }
}

pub(super) struct Side {
    pub name: String,
    /// `None` for a raw file, unless a type was stated.
    pub value_type: Option<ValueType>,
    /// That of the values, in bytes, if it is known before they are read.
    pub length: Option<u64>,
    header: Option<Header>,
    /// What was read to tell the kind of file, and then the rest.
    data: io::Chain<Cursor<Vec<u8>>, File>,
    bytes_read: u64,
}

impl Side {
    pub fn new(Input { name, file }: Input, stated: Option<ValueType>) -> Result<Self, ReadError> {
        Self::recognise(&name, file, stated).map_err(|cause| ReadError::new(&name, 0, cause))
    }

    fn recognise(name: &str, file: File, stated: Option<ValueType>) -> Result<Self, String> {
        let size = file.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
        let mut head = Vec::new();
        (&file).take(HEAD_BYTES).read_to_end(&mut head).map_err(|error| error.to_string())?;
        let is_array = head.starts_with(MAGIC) || name.ends_with(".npy");
        let may_be_text = !is_array && stated.is_none_or(|it| it.size() > 1);
        match &head[..] {
            [] => return Err("it is empty".into()),
            [b'P', b'K', 3, 4, ..] => {
                return Err("it is a zip archive, such as .npz; save one array as .npy".into());
            }
            _ if head.starts_with(br#"{"format":"imf-record""#) => {
                return Err("it is a record; `imf compare` takes those".into());
            }
            _ if may_be_text && is_text(&head) => {
                return Err("it is text, which may hide last bits; write raw values or .npy".into());
            }
            _ => {}
        }
        let (name, data) = (name.into(), Cursor::new(head).chain(file));
        let mut side =
            Self { name, value_type: stated, length: size, header: None, data, bytes_read: 0 };
        if is_array {
            let header = Header::read(&mut side.data, ELEMENT_LIMIT)?;
            side.value_type = Some(ValueType::of(header.element, stated)?);
            let found = size.map(|size| size.saturating_sub(header.bytes.len() as u64));
            found.map_or(Ok(()), |found| header.check_length(found))?;
            if header.elements == 0 {
                return Err(format!("it is empty: its shape is {:?}", header.shape));
            }
            (side.length, side.header) = (Some(header.data_bytes()), Some(header));
        }
        Ok(side)
    }

    pub fn shape(&self) -> Option<&[u64]> {
        Some(&self.header.as_ref()?.shape)
    }

    /// Whether its order is other than C's.
    pub fn is_fortran(&self) -> bool {
        let has_two_axes = |it: &Header| it.shape.iter().filter(|&&axis| axis > 1).count() > 1;
        self.header.as_ref().is_some_and(|header| header.is_fortran && has_two_axes(header))
    }

    fn error(&self, cause: impl ToString) -> ReadError {
        ReadError::new(&self.name, 0, cause)
    }

    /// Reads the next values, and gives their length, which only the end keeps from filling `chunk`.
    pub fn fill(&mut self, chunk: &mut [u8]) -> Result<usize, ReadError> {
        let mut count = 0;
        while count < chunk.len() {
            match self.data.read(&mut chunk[count..]) {
                Ok(0) => break,
                Ok(more) => count += more,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(self.error(error)),
            }
        }
        self.bytes_read += count as u64;
        let is_decided = |it: &&Header| count < chunk.len() || self.bytes_read > it.data_bytes();
        if let Some(header) = self.header.as_ref().filter(is_decided) {
            header.check_length(self.bytes_read).map_err(|cause| self.error(cause))?;
        }
        self.reorder_bytes(&mut chunk[..count]);
        Ok(count)
    }

    fn reorder_bytes(&self, values: &mut [u8]) {
        if self.header.as_ref().is_some_and(|header| header.element.is_big_endian) {
            let size = self.value_type.map_or(1, ValueType::part_size);
            values.chunks_exact_mut(size).for_each(<[u8]>::reverse);
        }
    }

    /// Makes [`Self::read_at`] possible for `length` bytes: a pipe is copied to a temporary file.
    pub fn make_seekable(&mut self, length: u64) -> Result<(), ReadError> {
        if self.data.get_ref().1.metadata().is_ok_and(|it| it.is_file()) {
            return Ok(());
        }
        // One byte more shows that something follows.
        let copied = tempfile::tempfile().and_then(|mut file| {
            Ok((io::copy(&mut self.data.by_ref().take(length + 1), &mut file)?, file))
        });
        let (found, file) = copied
            .map_err(|error| self.error(format!("cannot copy it to a temporary file: {error}")))?;
        if found != length {
            let fault = if found < length { "it is truncated" } else { "more data follows" };
            return Err(self.error(format!("{fault}: the array has {length} bytes")));
        }
        (self.data, self.length) = (Cursor::default().chain(file), Some(length));
        Ok(())
    }

    /// Reads the values from a byte of the data on.
    pub fn read_at(&mut self, start: u64, values: &mut [u8]) -> Result<(), ReadError> {
        let (file, length) = (self.data.get_mut().1, self.length.unwrap_or_default());
        let from_end = SeekFrom::End(start as i64 - length as i64);
        let read = file.seek(from_end).and_then(|_| file.read_exact(values));
        read.map(|()| self.reorder_bytes(values)).map_err(|error| self.error(error))
    }
}

/// Whether a file that starts so was printed. Raw values may happen to be letters, if they are few
/// or all the same.
fn is_text(head: &[u8]) -> bool {
    if Encoding::for_bom(head).is_some() {
        // The mark chooses the encoding, and is dropped.
        let (text, ..) = UTF_8.decode(head);
        if text.is_ascii() && !text.is_empty() {
            return is_text(text.as_bytes());
        }
    }
    let text = match str::from_utf8(head) {
        Ok(text) => text,
        Err(cut) if cut.error_len().is_none() && head.len() as u64 == HEAD_BYTES => {
            return is_text(&head[..cut.valid_up_to()]);
        }
        Err(_) => return false,
    };
    let is_printable = text.chars().all(|it| !it.is_control() || "\t\r\n\u{1b}".contains(it));
    let is_varied = head.len() >= 32 && head[16..] != head[..head.len() - 16];
    let is_numbers = text.chars().all(|it| "0123456789+-.,eE \t\r\n".contains(it));
    is_printable && (is_varied || is_numbers || text.ends_with('\n'))
}
