//! The file of `--save-digests`.

use std::fmt::{self, Display, Formatter};
use std::io::{self, BufRead, Read};
use std::path::Path;

use imf_conformance::Digests;

use crate::destination::{Destination, Outputs};

/// Measured digests, on their way into a file.
pub struct DigestFile {
    destination: Destination,
    measured: Digests,
}

impl DigestFile {
    /// Fails now, rather than after the check, if the file cannot be read or replaced.
    pub fn new(outputs: &mut Outputs, path: &Path) -> Result<Self, String> {
        let file = Self { destination: outputs.claim(path)?, measured: Digests::default() };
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
        let earlier = self.destination.earlier(|mut file| {
            // A case file too may hold a name and two numbers a line, but it has no such heading.
            let (heading, mut first) = (Digests::default().to_string(), Vec::new());
            let read = file.by_ref().take(heading.len() as u64 + 1).read_until(b'\n', &mut first);
            if read.is_err() || first.trim_ascii_end() != heading.trim_end().as_bytes() {
                return Err("it is not a file of digests".into());
            }
            Digests::parse(&(heading + &io::read_to_string(file).map_err(|it| it.to_string())?))
        });
        Ok(earlier?.unwrap_or_default())
    }
}

impl Display for DigestFile {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.destination.fmt(f)
    }
}
