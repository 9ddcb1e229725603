//! Records: a device's results in a file, to be compared on another machine.
//!
//! A record holds digests of the results, and the results themselves as their deviations from the
//! evaluator's, which any reader can compute. `docs/records.md` defines the format.

mod deviations;
mod digest;
mod file;
mod recorder;
mod sample;
mod shard;
mod sweep;

use imf_gpu::NUMERICS_VERSION;
use imf_gpu::catalogue::Definition;
use serde::{Deserialize, Serialize};

pub(crate) use deviations::Decoder;
pub(crate) use digest::with_one_nan;
pub use digest::{Digest, Fingerprint};
pub use file::{FILE_LIMIT, FORMAT_VERSION, JOURNAL_MARK, RecordError, read, write};
pub(crate) use recorder::Recorder;
pub use sample::Sampler;
pub(crate) use sample::inputs as sample_inputs;
pub use shard::{Filed, Shard, assemble};

use crate::subject::{Engine, Form};
use crate::{DeviceName, SideName, Source, Subject};

/// The results of one library on one device. A record holds one or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    /// What ran, and where.
    pub origin: Origin,
    /// What it was asked.
    pub plan: Plan,
    /// One for each function of the plan's shard.
    pub entries: Vec<Entry>,
}

/// What ran, and where. All but `side` is a driver's or a file's text, and may hold anything.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// What `--on` calls it on its own machine.
    #[serde(with = "crate::as_text")]
    pub side: SideName,
    /// The device's model.
    pub device: String,
    /// Its driver, with the version.
    pub driver: String,
    /// imf, or a vendor's library with its version.
    pub library: String,
}

impl Origin {
    /// The origin of what `subject` gives.
    pub fn of(subject: &Subject) -> Self {
        // What `/vendor` means in OpenCL depends on what is installed, so it is spelt out.
        let source = match (subject.form(), subject.name()) {
            (Form::Intel, _) => Source::Intel,
            (form, _) if !form.is_vendors() => Source::Imf,
            (_, DeviceName::OpenCl(_)) => Source::BuiltIns,
            _ => Source::Vendor,
        };
        let (device, driver) = match &subject.engine {
            Engine::Host(_) => (subject.description(), "none".to_owned()),
            Engine::Driver(driver) => (driver.info.name.clone(), driver.info.driver.clone()),
        };
        let side = SideName { device: subject.name(), source };
        Self { side, device, driver, library: subject.library_name() }
    }
}

/// What a run was asked to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// The version of imf that ran it.
    pub program: String,
    /// That program's numerics version.
    pub numerics_version: u32,
    /// Which inputs the functions got.
    pub inputs: Inputs,
    /// How many functions were chosen, over all shards.
    pub functions: usize,
    /// The digest of their names.
    pub selection: Digest,
    /// The part of them that ran.
    #[serde(with = "crate::as_text")]
    pub shard: Shard,
}

impl Plan {
    /// This program's plan for one shard of `definitions`.
    pub fn new(definitions: &[&Definition], inputs: Inputs, shard: Shard) -> Self {
        let names: String = definitions.iter().map(|it| it.symbol.primary_name() + "\n").collect();
        Self {
            program: env!("CARGO_PKG_VERSION").to_owned(),
            numerics_version: NUMERICS_VERSION,
            inputs,
            functions: definitions.len(),
            selection: Digest::of_values(0, 0, names.bytes().map(u64::from)),
            shard,
        }
    }
}

/// Which inputs the functions of a run get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Inputs {
    /// The suite's sample.
    Sample,
    /// The sample, and then the sweep.
    Exhaustive,
    /// Those of a user's file.
    File,
}

/// One function of a recording.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Its primary name.
    pub symbol: String,
    /// What came of it.
    #[serde(flatten)]
    pub content: Content,
    /// What the suite found wrong with it, or where only the sweep parts a vendor from imf.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failures: Vec<String>,
}

/// What came of recording one function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    /// It ran.
    Ran(Results),
    /// It could not, for this reason.
    Skipped(String),
}

impl Entry {
    /// One without failures.
    pub fn new(definition: &Definition, content: Content) -> Self {
        Self { symbol: definition.symbol.primary_name(), content, failures: Vec::new() }
    }
}

/// One function's results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    /// All the calls.
    #[serde(flatten)]
    pub all: Fingerprint,
    /// The digest of their results.
    pub results: Digest,
    /// The digest of the sweep.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Digest>,
    /// Absent if every result is the evaluator's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stored: Option<Stored>,
}

/// The results of the first calls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stored {
    /// Those calls.
    #[serde(flatten)]
    pub calls: Fingerprint,
    /// How their results deviate from the evaluator's.
    pub deviations: String,
}

impl Results {
    /// The calls whose results can be restored.
    pub(crate) fn restorable(&self) -> Fingerprint {
        self.stored.as_ref().map_or(self.all, |stored| stored.calls)
    }

    pub(crate) fn decoder(&self) -> Result<Decoder, &'static str> {
        self.stored.as_ref().map_or(Ok(Decoder::default()), |it| Decoder::new(&it.deviations))
    }
}
