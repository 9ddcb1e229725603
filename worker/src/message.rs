//! What the program and its worker say to each other.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use imf_compare::record::{Entry, Origin};
use imf_conformance::{Batch, Probe, Report, Speed};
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
    /// Single calls: each one's name and inputs.
    Answer(Vec<(String, Vec<u64>)>),
    Probe,
    Bench {
        symbols: Vec<String>,
        streaming: bool,
        builtins: bool,
    },
    /// Exit in good order.
    Close,
}

/// What is done with each function.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Task {
    /// Whether the suite judges it.
    pub checks: bool,
    /// Whether it gets an entry for a record.
    pub records: bool,
    /// Whether it is swept.
    pub exhaustive: bool,
    /// Whether the committed digests are ignored.
    pub saving: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// A step has ended, and the answer is still to come.
    Alive,
    /// A line for the user.
    Note(String),
    Devices(Vec<Listed>),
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
    Results(Vec<imf_compare::Reply>),
    Answers(Vec<Result<Vec<u64>, String>>),
    Probed(Probe),
    Timed {
        against: Option<String>,
        speeds: Vec<Speeds>,
    },
    Lost(Lost),
}

/// A device that a driver lists.
#[derive(Serialize, Deserialize)]
pub struct Listed {
    /// What `--on` calls it.
    pub name: String,
    /// Whether it is a GPU.
    pub is_gpu: bool,
    /// What `imf devices` says of it.
    pub summary: String,
}

/// The fields of an [`imf_conformance::Timing`]: the ordinary speed, the mixes', and a copy's.
pub type Speeds = (Speed, Vec<Speed>, Option<f64>);

/// Why a device gives no more results.
#[derive(Clone, Serialize, Deserialize)]
pub enum Lost {
    /// It is absent, or lacks what the work needs. Only such a device is ever skipped.
    Unable(String),
    /// Its driver or library crashed, or reported a failure.
    Failed(String),
    /// It made no progress for so many seconds.
    Hung(u32),
}

impl Display for Lost {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Unable(why) | Self::Failed(why) => why.fmt(f),
            Self::Hung(limit) => write!(f, "no progress for {limit} s; --timeout raises the limit"),
        }
    }
}

impl<E: std::error::Error> From<E> for Lost {
    fn from(error: E) -> Self {
        Self::Failed(error.to_string())
    }
}

/// One function of a run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Finished {
    /// Its primary name.
    pub symbol: String,
    /// The suite's findings, if the task checks.
    pub report: Option<Report>,
    /// Its entry, if the task records.
    pub entry: Option<Entry>,
}
