//! The file of `--save-digests`.

use std::fmt::{self, Display, Formatter};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use imf_conformance::Digests;

use crate::destination::Destination;

/// Measured digests, on their way into a file.
pub struct DigestFile {
    destination: Destination,
    measured: Digests,
}

impl DigestFile {
    /// Fails now, rather than after the check, if the file cannot be read or replaced.
    pub fn new(path: &Path) -> Result<Self, String> {
        let file = Self { destination: Destination::new(path)?, measured: Digests::default() };
        file.read()?;
        Ok(file)
    }

    /// Adds one device's digests, and says whether they agree with the earlier ones.
    pub fn add(&mut self, digests: &Digests) -> bool {
        // The order of a merge matters only where both sides have a digest and they differ.
        let mut reversed = Digests::default();
        reversed.merge(digests);
        reversed.merge(&self.measured);
        self.measured.merge(digests);
        self.measured.to_string() == reversed.to_string()
    }

    /// Merges the digests into the file, which is replaced whole or not at all.
    pub fn save(&self) -> Result<(), String> {
        let mut digests = self.read()?;
        digests.merge(&self.measured);
        self.destination.replace(&digests.to_string())
    }

    fn read(&self) -> Result<Digests, String> {
        match fs::read_to_string(self.destination.path()) {
            Ok(text) => Digests::parse(&text).map_err(|cause| format!("{self}: {cause}")),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Digests::default()),
            Err(error) => Err(format!("cannot read {self}: {error}")),
        }
    }
}

impl Display for DigestFile {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.destination.fmt(f)
    }
}
