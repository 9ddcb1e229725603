//! What can go wrong.

use std::ffi::CString;

/// Why a device could not be found or used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A library, platform or device is absent; the text says which, and what to do.
    #[error("{0}")]
    Missing(String),
    /// The request is wrong, and did not reach the driver.
    #[error("{0}")]
    Usage(String),
    /// A compiler or linker refused the code.
    #[error("cannot {action}: {status}\n{}", if log.is_empty() { "(no build log)" } else { log })]
    Build {
        /// The step that failed.
        action: String,
        /// The driver's name for the failure.
        status: String,
        /// What the compiler or linker wrote.
        log: String,
    },
    /// A driver that claims to take SPIR-V failed to compile or link some.
    #[error("the driver refused SPIR-V: {0}")]
    RefusedSpirv(Box<Error>),
    /// A call into the driver failed.
    #[error("cannot {action}: {status}")]
    Driver {
        /// The step that failed.
        action: String,
        /// The driver's name for the failure.
        status: String,
    },
}

impl Error {
    /// Makes a driver's failure a failed build, with its log.
    pub(crate) fn with_log(self, log: String) -> Self {
        match self {
            Self::Driver { action, status } => Self::Build { action, status, log },
            other => other,
        }
    }
}

/// A driver's own error type.
pub(crate) trait Status {
    /// A short name for the failure.
    fn describe(&self) -> String;
}

/// Says what a driver was asked to do when it failed.
pub(crate) trait During<T> {
    /// `action` completes "cannot …".
    fn during(self, action: &str) -> Result<T, Error>;
}

impl<T, S: Status> During<T> for Result<T, S> {
    fn during(self, action: &str) -> Result<T, Error> {
        self.map_err(|status| Error::Driver { action: action.into(), status: status.describe() })
    }
}

/// `text` as a C string; `what` names it in the error.
pub(crate) fn c_string(text: &str, what: &str) -> Result<CString, Error> {
    CString::new(text)
        .map_err(|error| Error::Usage(format!("{what} has a NUL at byte {}", error.nul_position())))
}

/// The text that a driver wrote into `bytes`, up to its NUL.
pub(crate) fn from_c_string(bytes: &[u8]) -> String {
    let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    String::from_utf8_lossy(text).trim().into()
}
