//! Records: a device's results in a file, to be compared on another machine.
//!
//! A record holds digests of the results, and some calls whole. `docs/records.md` defines the format.

mod as_text;
mod block;
mod calls;
mod deviations;
mod digest;
mod file;
pub(crate) mod frozen;
mod inputs;
mod results;
mod sample;
mod shard;
mod stream;
mod sweep;

use imf_catalogue::{Definition, Effect, NUMERICS_VERSION};
use imf_conformance::{Report, SideName, Subject, Verdict};
use serde::{Deserialize, Serialize};

pub use block::Block;
pub(crate) use block::DAMAGED;
pub(crate) use calls::Excerpt;
pub use calls::StoredCalls;
pub(crate) use deviations::Decoder;
pub(crate) use digest::with_one_nan;
pub use digest::{Digest, Fingerprint};
pub use file::{FILE_LIMIT, FORMAT_VERSION, JOURNAL_MARK, RecordError, read, write};
pub(crate) use inputs::Generator;
pub use results::{Results, Stored, Values};
pub use sample::Sampler;
pub use shard::{Filed, Shard, assemble};
pub(crate) use stream::{Player, Recorder};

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
    #[serde(with = "as_text")]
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
        let (device, driver) = match subject.info() {
            Some(info) => (info.name.clone(), info.driver.clone()),
            None => (subject.description(), "none".to_owned()),
        };
        Self { side: subject.side(), device, driver, library: subject.library_name() }
    }
}

/// What a run was asked to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// The version of the format that its entries need. A record's first line holds it.
    #[serde(skip)]
    pub format: u32,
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
    #[serde(with = "as_text")]
    pub shard: Shard,
}

impl Plan {
    /// This program's plan for one shard of `definitions`.
    pub fn new(definitions: &[&Definition], inputs: Inputs, shard: Shard) -> Self {
        Self::of_names(definitions.iter().map(|it| it.symbol.primary_name()), inputs, shard)
    }

    /// The same for the functions of these primary names, which may be effects.
    pub fn of_names(names: impl IntoIterator<Item = String>, inputs: Inputs, shard: Shard) -> Self {
        let lines = Vec::from_iter(names.into_iter().map(|name| name + "\n"));
        Self {
            format: FORMAT_VERSION,
            program: env!("CARGO_PKG_VERSION").to_owned(),
            numerics_version: NUMERICS_VERSION,
            inputs,
            functions: lines.len(),
            selection: Digest::of_values(0, 0, lines.concat().bytes().map(u64::from)),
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
    /// The suite ran it, and it has no results to record: a warp operation or an atomic. It
    /// passed unless its entry has failures.
    Checked {},
    /// It could not, for this reason.
    Skipped(String),
}

impl Entry {
    /// One without failures.
    pub fn new(definition: &Definition, content: Content) -> Self {
        Self { symbol: definition.symbol.primary_name(), content, failures: Vec::new() }
    }

    /// That of an effect, which has a verdict but no results; still without the failures.
    pub fn of_effect(effect: &Effect, checked: Option<&Report>) -> Self {
        let reasons =
            checked.iter().flat_map(|report| &report.outcomes).map(|it| match &it.verdict {
                Verdict::Skipped(why) => Some(why.clone()),
                _ => None,
            });
        let content = match reasons.collect::<Option<Vec<_>>>() {
            Some(all) => Content::Skipped(all.into_iter().next().unwrap_or("not checked".into())),
            None => Content::Checked {},
        };
        Self { symbol: effect.symbol.primary_name(), content, failures: Vec::new() }
    }
}
