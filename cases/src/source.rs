//! Opens what the user names: a case file or a NumPy array, on disk or standard input.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use super::{Case, ReadError, Reader, npy};

/// The cases of a file of either kind, which its first bytes tell.
pub enum Source {
    /// A case file.
    Text(Box<Reader<Box<dyn Read>>>),
    /// A NumPy array.
    Array(Box<npy::Reader<File>>),
}

impl Source {
    /// Opens `path`, or standard input for `-`. An array holds the inputs of `symbol`, which a
    /// case file does not need.
    pub fn open(path: &Path, symbol: Option<&str>) -> Result<Self, ReadError> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".into() } else { path.display().to_string() };
        let refused = |cause: String| ReadError::new(&name, 0, cause);
        let unreadable = |e: io::Error| ReadError::new(&format!("cannot read {name}"), 0, e);

        let mut input: Box<dyn Read> = match is_stdin {
            true => Box::new(io::stdin()),
            false => Box::new(File::open(path).map_err(unreadable)?),
        };
        let mut head = Vec::new();
        input.by_ref().take(npy::MAGIC.len() as u64).read_to_end(&mut head).map_err(unreadable)?;
        let is_array = head == npy::MAGIC || path.extension().is_some_and(|end| end == "npy");
        let input = Cursor::new(head).chain(input);
        if !is_array {
            return Ok(Self::Text(Reader::new(Box::new(input) as Box<dyn Read>, name)?.into()));
        }

        let unnamed = "a NumPy array holds the inputs of one function; name it with --only SYMBOL";
        let symbol = symbol.ok_or_else(|| refused(unnamed.into()))?;
        let file = match !is_stdin && path.is_file() {
            true => File::open(path).map_err(unreadable)?,
            false => npy::spool(input).map_err(refused)?,
        };
        Ok(Self::Array(npy::Reader::new(file, name, symbol)?.into()))
    }

    /// The next cases, in order; none at the end of the file.
    pub fn batch(&mut self) -> Result<Vec<Case>, ReadError> {
        match self {
            Self::Text(reader) => reader.batch(),
            Self::Array(reader) => reader.batch(),
        }
    }

    /// Takes what the user must be told about the batches so far.
    pub fn notes(&mut self) -> Vec<String> {
        match self {
            Self::Text(reader) => reader.notes(),
            Self::Array(reader) => reader.notes(),
        }
    }
}
