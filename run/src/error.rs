//! Why there are no settings.

use std::io;
use std::path::{Path, PathBuf};

/// Why there are no settings.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// No variable says where the cache goes.
    #[error("there is no place for imf's cache; set XDG_CACHE_HOME or HOME to a full path")]
    NoCache,
    /// Compilers split their variables at some characters, and have no way to quote them.
    #[error(
        "compilers cannot be given the cache's path, {0:?}, since it holds {1:?}; set \
         XDG_CACHE_HOME to another folder"
    )]
    CachePath(String, char),
    /// A variable that has to be extended is not text.
    #[error("the value of {0} is not UTF-8")]
    NotText(String),
    /// A file could not be read or made.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The cache could not be written.
    #[error("{0}; XDG_CACHE_HOME chooses another folder")]
    Write(#[from] imf_package::Error),
    /// A tool's files need a C compiler. The other tools go on without it.
    #[error("no C compiler is on the PATH")]
    NoCompiler,
    /// The C compiler failed.
    #[error("{compiler} cannot compile imf's files:\n{log}")]
    Compile {
        /// Its name.
        compiler: String,
        /// What it said.
        log: String,
    },
}

/// Names the file in an error.
pub(crate) fn at<E: Into<io::Error>>(path: &Path) -> impl FnOnce(E) -> Error {
    move |cause| Error::Io { path: path.to_owned(), cause: cause.into() }
}
