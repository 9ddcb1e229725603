//! Reads the records that a command is given.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use imf_compare::record::{self, Content, Entry, Filed, RecordError};

/// The whole recordings in some files, each given with its position among the arguments.
pub fn load<'a>(paths: impl IntoIterator<Item = (usize, &'a Path)>) -> Result<Vec<Filed>, String> {
    let mut filed = Vec::new();
    for (position, path) in paths {
        let (file, input) = (path.display().to_string(), File::open(path).map(BufReader::new));
        let recordings = input.map_err(RecordError::from).and_then(record::read);
        for recording in recordings.map_err(|error| plain(&format!("{file} {error}")))? {
            filed.push(Filed { file: file.clone(), position, recording });
        }
    }
    record::assemble(filed).map_err(|why| plain(&why))
}

/// Text from a file or a driver, with nothing that a terminal would obey.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// Whether the function ran on the device.
pub fn has_run(entry: &Entry) -> bool {
    !matches!(entry.content, Content::Skipped(_))
}
