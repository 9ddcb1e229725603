//! Puts files on disk, whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::File;

/// A file or folder that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct Error {
    path: PathBuf,
    cause: io::Error,
}

impl Error {
    /// Writing would lose the file at `path`, and `others` more.
    pub(crate) fn in_the_way(path: PathBuf, others: usize) -> Self {
        let (what, them) = match others {
            0 => ("it is".to_owned(), "it"),
            _ => (format!("it and {others} more are"), "them"),
        };
        let why = format!(
            "{what} not from an earlier build, or edited since; use another folder, or --force to \
             replace {them}"
        );
        Self { path, cause: io::Error::new(io::ErrorKind::AlreadyExists, why) }
    }
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error { path: path.to_owned(), cause }
}

/// Writes `files` under `directory`, and leaves everything else there alone.
///
/// All are written beside their places before the first is renamed into its own, so after a failure
/// or a kill each file is whole, either old or new.
pub fn write(directory: &Path, files: &[File]) -> Result<(), Error> {
    replace(directory, files, &[])
}

/// Replaces one file in a folder that exists. After a failure or a kill it is whole, old or new.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Ok(stage(path.parent().unwrap_or(path), bytes)?.persist(path)?)
}

/// As [`write()`], but once all are staged, the files `stale` go first.
pub(crate) fn replace(directory: &Path, files: &[File], stale: &[PathBuf]) -> Result<(), Error> {
    let mut staged = Vec::new();
    for file in files {
        let path = directory.join(&file.path);
        let folder = path.parent().unwrap_or(directory);
        fs::create_dir_all(folder).map_err(at(folder))?;
        if path.is_dir() {
            return Err(at(&path)(io::ErrorKind::IsADirectory.into()));
        }
        staged.push((stage(folder, &file.bytes).map_err(at(&path))?, path));
    }
    for path in stale.iter().map(|path| directory.join(path)) {
        fs::remove_file(&path).map_err(at(&path))?;
    }
    staged.into_iter().try_for_each(|(temporary, path)| {
        temporary.persist(&path).map_err(|failure| at(&path)(failure.error))
    })
}

/// A hidden file that goes away unless it is persisted. It is created as any other file is, since
/// a temporary file's own permissions would let only the owner read the library.
fn stage(folder: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let named = tempfile::Builder::new()
        .prefix(".imf-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    let (mut file, path) = named.into_parts();
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(path)
}
