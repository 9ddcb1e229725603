//! The list of a build's files, by which a later build knows what it may remove.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::File;

const PATH: &str = "share/imf/manifest.tsv";

/// A line for each file: its path, length and CRC-32.
pub(crate) fn of(files: &[File]) -> File {
    let line = |file: &File| format!("{}\t{}\n", file.path.display(), fingerprint(&file.bytes));
    File::new(PATH, files.iter().map(line).collect::<String>())
}

/// What the last build wrote under `directory`, is still as it wrote it, and is not in `files`.
pub(crate) fn stale(directory: &Path, files: &[File]) -> Vec<PathBuf> {
    let manifest = fs::read_to_string(directory.join(PATH)).unwrap_or_default();
    let is_stale = |&(path, recorded): &(&str, &str)| {
        let (path, place) = (Path::new(path), directory.join(path));
        path.components().all(|part| matches!(part, Component::Normal(_)))
            && files.iter().all(|file| file.path != path)
            && place.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
            && fs::read(place).is_ok_and(|bytes| fingerprint(&bytes) == recorded)
    };
    let entries = manifest.lines().filter_map(|line| line.split_once('\t'));
    entries.filter(is_stale).map(|(path, _)| path.into()).collect()
}

fn fingerprint(bytes: &[u8]) -> String {
    format!("{}\t{:08x}", bytes.len(), crc32fast::hash(bytes))
}
