//! A file that is replaced whole or not at all.

use std::fmt::{self, Display, Formatter};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use imf_conformance::record::{self, Recording};
use tempfile::NamedTempFile;

pub struct Destination {
    given: PathBuf,
    /// With links followed, so that they stay links.
    target: PathBuf,
}

impl Destination {
    /// Fails now, rather than after the work, if the file cannot be replaced.
    pub fn new(path: &Path) -> Result<Self, String> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let destination = Self { given: path.to_owned(), target };
        let names_folder = path.as_os_str().to_string_lossy().ends_with('/');
        if names_folder || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(destination.unwritable("it is not a regular file"));
        }
        destination.temporary().map_err(|error| destination.unwritable(error))?;
        Ok(destination)
    }

    /// Fails if writing would replace one of `inputs`.
    pub fn apart_from<'a>(
        self,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, String> {
        let is_target = |input| fs::canonicalize(input).is_ok_and(|it| it == self.target);
        match inputs.into_iter().any(is_target) {
            true => Err(self.unwritable("it is also an input")),
            false => Ok(self),
        }
    }

    pub fn path(&self) -> &Path {
        &self.given
    }

    pub fn replace(&self, text: &str) -> Result<(), String> {
        let replace = |mut temporary: NamedTempFile| {
            temporary.as_file_mut().write_all(text.as_bytes())?;
            temporary.as_file().sync_all()?;
            temporary.persist(&self.target).map(drop).map_err(io::Error::from)
        };
        self.temporary().and_then(replace).map_err(|error| self.unwritable(error))
    }

    pub fn replace_by_record(&self, recordings: &[Recording]) -> Result<(), String> {
        let text =
            record::write(recordings).map_err(|error| self.unwritable(format!("it {error}")));
        self.replace(&text?)
    }

    /// A new file in the same folder, with ordinary permissions.
    fn temporary(&self) -> io::Result<NamedTempFile> {
        let folder = self.target.parent().unwrap_or(&self.target);
        tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
    }

    fn unwritable(&self, why: impl Display) -> String {
        format!("cannot write {self}: {why}")
    }
}

impl Display for Destination {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.given.display().fmt(f)
    }
}
