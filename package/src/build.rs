//! All of `imf build`.

use std::path::{Path, PathBuf};

use imf_catalogue::Row;

use crate::write::replace;
use crate::{Error, File, NoFatbin, Options, fatbin, files, manifest, sync};

/// What a build did.
#[derive(Debug)]
pub struct Built {
    /// The files that it wrote.
    pub files: Vec<File>,
    /// Files of an earlier build that this one lacks, and so removed.
    pub removed: Vec<PathBuf>,
    /// Why `imf.fatbin` was skipped, if it was.
    pub no_fatbin: Option<NoFatbin>,
}

/// Which files a build may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Those that are as an earlier build left them. With another in its way, it writes nothing.
    OwnFiles,
    /// Whatever is in the place of one of its files.
    Anything,
}

/// `chosen`, and the functions without which a program cannot tell which library it got.
pub fn with_essentials(chosen: &[Row]) -> Vec<Row> {
    let mut names = Vec::from_iter(chosen.iter().map(|row| row.name()));
    names.push("numerics_version");
    names.sort_unstable();
    imf_catalogue::rows().filter(|row| names.binary_search(&row.name()).is_ok()).collect()
}

/// Writes a library of `rows` under `directory`, and removes what else an earlier build wrote
/// there, unless it has been changed since.
pub fn build(
    directory: &Path,
    rows: &[Row],
    options: &Options,
    overwrite: Overwrite,
) -> Result<Built, Error> {
    let (values, effects) = &Row::split(rows);
    let (mut files, fatbin) =
        rayon::join(|| files(values, options), || fatbin::fatbin(values, options));
    let no_fatbin = fatbin.map(|file| files.push(file)).err();
    files.extend(sync::files(effects, options));
    files.sort_by(|a, b| a.path.cmp(&b.path));

    files.push(manifest::of(&files));
    let earlier = manifest::Earlier::read(directory);
    if let (Overwrite::OwnFiles, [first, others @ ..]) = (overwrite, &*earlier.in_the_way(&files)) {
        return Err(Error::in_the_way(first.clone(), others.len()));
    }
    let removed = earlier.stale(&files);
    replace(directory, &files, &removed)?;
    Ok(Built { files, removed, no_fatbin })
}
