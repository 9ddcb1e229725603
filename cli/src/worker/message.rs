//! What the program and its worker say to each other.

use std::path::PathBuf;

use imf_conformance::record::{Entry, Origin};
use imf_conformance::{Batch, Report, compare};
use serde::{Deserialize, Serialize};

/// Starts each reply, since a driver may print on the same stream.
pub const MARK: &str = "imf-reply ";

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// The devices of the API of this name.
    List(String),
    Open {
        side: String,
        library: Option<PathBuf>,
    },
    Run {
        symbols: Vec<String>,
        task: Task,
    },
    Evaluate(Vec<(String, Batch)>),
}

/// What is done with each function.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Task {
    pub checks: bool,
    pub records: bool,
    pub exhaustive: bool,
    /// Whether the committed digests are ignored.
    pub saving: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Devices(Vec<String>),
    Opened {
        origin: Origin,
        description: String,
    },
    Progress {
        done: usize,
        total: usize,
        doing: String,
    },
    Finished(Finished),
    /// The end of a run.
    Done,
    Results(Vec<compare::Reply>),
    Failed(String),
}

/// One function of a run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Finished {
    pub symbol: String,
    pub report: Option<Report>,
    pub entry: Option<Entry>,
}
