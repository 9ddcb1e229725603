//! A record that a command writes. It replaces only one whose devices it has.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use imf_compare::record::{self, Origin, RecordError, Recording};

use crate::destination::{Destination, Outputs};
use crate::records::plain;

pub struct RecordFile(Destination);

impl RecordFile {
    pub fn new(outputs: &mut Outputs, path: &Path) -> Result<Self, String> {
        let file = Self(outputs.claim(path)?);
        file.admits(Vec::new).map(|()| file)
    }

    /// Fails unless a record of the devices that `origins` gives may replace what is there. With no
    /// device, no record will be written.
    pub fn admits(&self, origins: impl FnOnce() -> Vec<Origin>) -> Result<(), String> {
        let check = |file| match record::read(file) {
            Ok(earlier) => covers(origins(), &earlier),
            Err(RecordError::Foreign | RecordError::Array) => Err("it is not an imf record".into()),
            Err(error) => Err(format!("it {error}")),
        };
        self.0.earlier(check).map(drop).map_err(|why| plain(&why))
    }

    /// Asks again, since a device may have been lost, and another run may have written the file.
    pub fn save(&self, recordings: &[Recording]) -> Result<(), String> {
        self.admits(|| recordings.iter().map(|recording| recording.origin.clone()).collect())?;
        let text = record::write(recordings);
        self.0.replace(&text.map_err(|error| format!("cannot write {self}: it {error}"))?)
    }
}

/// A device is known by its model and by whose functions it ran. Its number and its driver's
/// version change too easily.
fn covers(mut origins: Vec<Origin>, earlier: &[Recording]) -> Result<(), String> {
    if origins.is_empty() {
        return Ok(());
    }
    for Recording { origin: Origin { side, device, library, .. }, .. } in earlier {
        let is_same = |new: &Origin| new.device == *device && new.side.source == side.source;
        let lacking = || format!("it holds {library} on {device}, which the new record would lack");
        origins.swap_remove(origins.iter().position(is_same).ok_or_else(lacking)?);
    }
    Ok(())
}

impl Display for RecordFile {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
