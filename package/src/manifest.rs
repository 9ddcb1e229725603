//! The list of a build's files, by which a later build knows what it may replace or remove.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::File;

const PATH: &str = "share/imf/manifest.tsv";

/// A line for each file: its path, length and CRC-32.
pub(crate) fn of(files: &[File]) -> File {
    let line = |file: &File| format!("{}\t{}\n", file.path.display(), fingerprint(&file.bytes));
    File::new(PATH, files.iter().map(line).collect::<String>())
}

/// What a folder's manifest says that the last build wrote there.
pub(crate) struct Earlier<'a> {
    directory: &'a Path,
    /// Each file's fingerprint. The manifest is among them, if it is one.
    listed: BTreeMap<PathBuf, String>,
}

impl<'a> Earlier<'a> {
    pub fn read(directory: &'a Path) -> Self {
        let text = fs::read_to_string(directory.join(PATH)).unwrap_or_default();
        let entry = |line: &str| {
            let (path, recorded) = line.split_once('\t')?;
            let (length, checksum) = recorded.split_once('\t')?;
            let is_entry = length.parse::<u64>().is_ok() && checksum.len() == 8;
            is_entry.then(|| (path.into(), recorded.to_owned()))
        };
        let itself = Some((PATH.into(), fingerprint(text.as_bytes())));
        let listed: Option<_> = text.lines().map(entry).chain([itself]).collect();
        Self { directory, listed: listed.unwrap_or_default() }
    }

    /// What that build wrote, is still as it wrote it, and is not in `files`.
    pub fn stale(&self, files: &[File]) -> Vec<PathBuf> {
        let is_stale = |path: &&PathBuf| {
            path.components().all(|part| matches!(part, Component::Normal(_)))
                && files.iter().all(|file| file.path != **path)
                && self.content(path).is_some_and(|bytes| self.wrote(path, &bytes))
        };
        self.listed.keys().filter(is_stale).cloned().collect()
    }

    /// The places of `files` that hold something which writing them would lose.
    pub fn in_the_way(&self, files: &[File]) -> Vec<PathBuf> {
        let is_free = |file: &File| match self.content(&file.path) {
            Some(bytes) => bytes == file.bytes || self.wrote(&file.path, &bytes),
            // A folder is never replaced, which the writer reports.
            None => self.kind(&file.path).is_none_or(|kind| kind.is_dir()),
        };
        let taken = files.iter().filter(|file| !is_free(file));
        taken.map(|file| self.directory.join(&file.path)).collect()
    }

    fn wrote(&self, path: &Path, bytes: &[u8]) -> bool {
        self.listed.get(path) == Some(&fingerprint(bytes))
    }

    fn kind(&self, path: &Path) -> Option<fs::FileType> {
        Some(self.directory.join(path).symlink_metadata().ok()?.file_type())
    }

    /// That of a regular file: a build makes no link.
    fn content(&self, path: &Path) -> Option<Vec<u8>> {
        self.kind(path).filter(fs::FileType::is_file)?;
        fs::read(self.directory.join(path)).ok()
    }
}

fn fingerprint(bytes: &[u8]) -> String {
    format!("{}\t{:08x}", bytes.len(), crc32fast::hash(bytes))
}
