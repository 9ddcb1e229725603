//! Case files and NumPy arrays, as people save them.

mod arrays;
mod classes;
mod dialects;
mod diffs;
mod fuzz;
mod rounds;

use std::io::{self, Cursor};

use imf_cases::{Case, ReadError, Reader, Value, npy};

/// The cases of a file, and what the user is told.
type Read = Result<(Vec<Case>, Vec<String>), ReadError>;

fn all(mut batch: impl FnMut() -> Result<Vec<Case>, ReadError>) -> Result<Vec<Case>, ReadError> {
    let mut cases = Vec::new();
    loop {
        match batch()? {
            last if last.is_empty() => return Ok(cases),
            more => cases.extend(more),
        }
    }
}

/// Reads in pieces of three bytes, which split characters as a pipe may.
fn read_text(bytes: impl AsRef<[u8]>) -> Read {
    struct Pipe<'a>(&'a [u8]);
    impl io::Read for Pipe<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let most = buffer.len().min(3);
            self.0.read(&mut buffer[..most])
        }
    }
    let mut reader = Reader::new(Pipe(bytes.as_ref()), "file")?;
    Ok((all(|| reader.batch())?, reader.notes()))
}

fn read_array(bytes: &[u8], symbol: &str) -> Read {
    let mut reader = npy::Reader::new(Cursor::new(bytes), "file", symbol)?;
    Ok((all(|| reader.batch())?, reader.notes()))
}

/// As `name(arguments)=expected`, with spaces between cases and between values.
fn calls(cases: &[Case]) -> String {
    let list = |values: &[Value]| Vec::from_iter(values.iter().map(|v| v.decimal())).join(" ");
    let call = |case: &Case| {
        format!("{}({})={}", case.definition.symbol.name, list(&case.inputs), list(&case.expected))
    };
    Vec::from_iter(cases.iter().map(call)).join(" ")
}

#[track_caller]
fn assert_refused(read: Read, start: &str, cause: &str) {
    let error = read.map(|(cases, _)| calls(&cases)).expect_err(cause).to_string();
    assert!(error.starts_with(start) && error.contains(cause), "no {cause:?} in {error:?}");
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// An `.npy` file; `shape` is what stands between the brackets.
fn array(version: u8, descr: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header =
        format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': ({shape}), }}  \n");
    let length = (header.len() as u32).to_le_bytes();
    let length = &length[..if version == 1 { 2 } else { 4 }];
    [b"\x93NUMPY", &[version, 0][..], length, header.as_bytes(), data].concat()
}
