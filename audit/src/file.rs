//! The bytes of a file, of which only those that are looked at are read.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::Path;

use memmap2::Mmap;

/// The most bytes from a pipe, which cannot be mapped.
const PIPE_LIMIT: u64 = 1 << 28;

/// What a file holds.
pub struct Contents(Box<dyn Deref<Target = [u8]>>);

impl Contents {
    /// Maps a file, or reads a pipe.
    pub fn of(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        if file.metadata()?.is_file() {
            #[expect(unsafe_code, reason = "mapping is the system's interface")]
            // SAFETY: the map is only read, and linkers replace a file rather than write into it.
            return Ok(Self(Box::new(unsafe { Mmap::map(&file) }?)));
        }
        let mut bytes = Vec::new();
        if file.take(PIPE_LIMIT).read_to_end(&mut bytes)? as u64 == PIPE_LIMIT {
            return Err(io::Error::other("a pipe may give 256 MiB at most; save it as a file"));
        }
        Ok(Self(Box::new(bytes)))
    }
}

impl Deref for Contents {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}
