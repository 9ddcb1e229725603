//! NumPy arrays as the inputs of one function.
//!
//! A function of one argument is called on each element. For any other, the last axis holds the
//! arguments of a call, or the vector of a norm. A complex element is one argument of a complex
//! function, and two of its values. Calls come in C order, whatever the file's is,
//! and a case's `line` counts them from 1.

mod element;
mod header;

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

pub(crate) use element::{Class, Element};
pub(crate) use header::Header;
use imf_abi::{Export, Kind};
use imf_catalogue::Definition;

use super::case::find;
use super::{BATCH_VALUES, Case, ReadError, Value};

/// How every `.npy` file starts.
pub const MAGIC: &[u8] = b"\x93NUMPY";

/// The most bytes in a header.
pub const HEADER_LIMIT: usize = 1 << 16;

/// The most elements in an array of inputs.
pub const ELEMENT_LIMIT: u64 = 1 << 32;

/// The most values in the vector of a norm.
pub const VECTOR_LIMIT: u64 = 1 << 15;

/// The cases of an array, a batch at a time.
pub struct Reader<R> {
    input: BufReader<R>,
    file: String,
    header: Header,
    /// The array's element, or a part of a complex one.
    element: Element,
    definition: &'static Definition,
    export: &'static Export,
    /// What each element of a call becomes.
    kinds: Vec<Kind>,
    calls_read: u64,
    /// The place of the element or part that `input` is at.
    position: u64,
    has_rounded: bool,
    notes: Vec<String>,
}

impl<R: Read + Seek> Reader<R> {
    /// Reads inputs of `symbol` from `input`, which errors call `file`. The array's type, shape and
    /// length are checked at once.
    pub fn new(mut input: R, file: impl Into<String>, symbol: &str) -> Result<Self, ReadError> {
        let file = file.into();
        let refused = |cause| ReadError::new(&file, 0, cause);
        let header = Header::read(&mut input, ELEMENT_LIMIT).map_err(refused)?;
        let (definition, export) = find(symbol).map_err(refused)?;
        let takes_complex = definition.symbol.is_complex();
        let element = if takes_complex { header.element.part() } else { header.element };
        let parts = header.element.size / element.size;
        let kinds = kinds_of_a_call(definition, &header.shape, parts).map_err(refused)?;
        kinds.iter().try_for_each(|&kind| element.suits(kind)).map_err(refused)?;
        check_length(&mut input, &header).map_err(|error| refused(error.to_string()))?;
        let as_bits = kinds.iter().find(|&&kind| element.is_bits_of(kind));
        let note = as_bits.map(|kind| format!("{file}: {element} is read as the bits of {kind}"));
        Ok(Self {
            input: BufReader::new(input),
            file,
            header,
            element,
            definition,
            export,
            kinds,
            calls_read: 0,
            position: 0,
            has_rounded: false,
            notes: Vec::from_iter(note),
        })
    }

    /// The next cases, in order; none at the end of the array.
    pub fn batch(&mut self) -> Result<Vec<Case>, ReadError> {
        let width = self.kinds.len();
        let first = self.calls_read * width as u64;
        let count = (self.header.elements * self.parts() - first)
            .min((BATCH_VALUES / (width + 1) * width) as u64);
        let elements = self.gather(first, count as usize);
        let elements = elements.map_err(|error| ReadError::new(&self.file, 0, error))?;
        elements.chunks(width).map(|call| self.case(call)).collect()
    }

    /// Takes what the user must be told: that values were rounded, or taken as bits.
    pub fn notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    fn parts(&self) -> u64 {
        (self.header.element.size / self.element.size) as u64
    }

    /// Some elements or parts in C order, read in the order of the file.
    fn gather(&mut self, first: u64, count: usize) -> io::Result<Vec<u64>> {
        let (element, parts) = (self.element, self.parts());
        let place = |slot: usize| {
            let index = first + slot as u64;
            (self.header.place(index / parts) * parts + index % parts, slot)
        };
        let mut places = Vec::from_iter((0..count).map(place));
        places.sort_unstable();
        let (mut elements, mut bytes) = (vec![0; count], [0; 8]);
        for (place, slot) in places {
            self.input
                .seek_relative((place as i64 - self.position as i64) * element.size as i64)?;
            self.input.read_exact(&mut bytes[..element.size])?;
            self.position = place + 1;
            elements[slot] = element.bits(&bytes);
        }
        Ok(elements)
    }

    fn case(&mut self, elements: &[u64]) -> Result<Case, ReadError> {
        self.calls_read += 1;
        let Self { definition, export, calls_read: line, ref file, element, .. } = *self;
        let count = Value { kind: Kind::I32, bits: elements.len() as u64 };
        let mut inputs = Vec::from_iter(definition.symbol.signature.array().map(|_| count));
        for (&bits, &kind) in elements.iter().zip(&self.kinds) {
            let (value, is_rounded) =
                element.value(bits, kind).map_err(|cause| ReadError::new(file, line, cause))?;
            if is_rounded && !std::mem::replace(&mut self.has_rounded, true) {
                self.notes
                    .push(format!("{file}: {element} is rounded once, to the nearest {kind}"));
            }
            inputs.push(value);
        }
        Ok(Case { definition, export, inputs, expected: Vec::new(), line })
    }
}

/// Copies an array from a pipe, which cannot seek, to a temporary file.
pub fn spool(mut input: impl Read) -> Result<File, String> {
    let header = Header::read(&mut input, ELEMENT_LIMIT)?;
    // One byte more shows that something follows the array.
    let mut array = header.bytes.as_slice().chain(input.take(header.data_bytes() + 1));
    let copied = tempfile::tempfile().and_then(|mut file| {
        io::copy(&mut array, &mut file)?;
        file.rewind().map(|()| file)
    });
    copied.map_err(|error| format!("cannot copy it to a temporary file: {error}"))
}

fn check_length(input: &mut impl Seek, header: &Header) -> io::Result<()> {
    let start = input.stream_position()?;
    let found = input.seek(SeekFrom::End(0))?.saturating_sub(start);
    header.check_length(found).map_err(io::Error::other)?;
    input.seek(SeekFrom::Start(start)).map(drop)
}

/// Each element of the array gives `parts` of them.
fn kinds_of_a_call(
    definition: &Definition,
    shape: &[u64],
    parts: usize,
) -> Result<Vec<Kind>, String> {
    let (name, signature) = (&definition.symbol.name, &definition.symbol.signature);
    let (arguments, last) = (signature.arguments(), shape.last().copied().unwrap_or(1));
    let wanted = match (signature.array(), (arguments.len() / parts) as u64) {
        (Some(kind), _) if (1..=VECTOR_LIMIT).contains(&last) => {
            return Ok(vec![kind; last as usize]);
        }
        (Some(_), _) => format!("1 to {VECTOR_LIMIT}"),
        (None, 0) => return Err(format!("{name} takes no argument")),
        (None, count) if count == 1 || count == last => return Ok(arguments),
        (None, count) => count.to_string(),
    };
    Err(format!("{name}{signature} needs a last axis of {wanted}; the shape is {shape:?}"))
}
