//! The file of digests that pins every function's results.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use imf_catalogue::Definition;

use crate::Batch;
use crate::observe::{Observer, Standard};

const HEADER: &str = "symbol\tsample\tsweep";

/// Which inputs a digest covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Sample,
    Sweep,
}

/// For each function, the digests of its results on the sample and on the sweep.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Digests(BTreeMap<String, [Option<u64>; 2]>);

impl Digests {
    /// The digests that this program was built with.
    pub fn committed() -> Self {
        Self::parse(include_str!("../digests.tsv")).expect("digests.tsv is well formed")
    }

    /// Reads what [`Display`] writes.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut digests = Self::default();
        for (line, number) in text.lines().zip(1..).filter(|line| line.0 != HEADER) {
            let malformed = || format!("line {number} is not a symbol and two digests");
            let digest = |field: &str| match field {
                "-" => Ok(None),
                _ => u64::from_str_radix(field, 16).map(Some).map_err(|_| malformed()),
            };
            let [name, sample, sweep] = line.split('\t').collect::<Vec<_>>()[..] else {
                return Err(malformed());
            };
            digests.0.insert(name.to_owned(), [digest(sample)?, digest(sweep)?]);
        }
        Ok(digests)
    }

    /// Takes over every digest of `newer`.
    pub fn merge(&mut self, newer: &Self) {
        for (name, digests) in &newer.0 {
            for (old, new) in self.0.entry(name.clone()).or_default().iter_mut().zip(digests) {
                *old = new.or(*old);
            }
        }
    }

    /// Whether both digests of the function of this name are there.
    pub fn covers(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|digests| digests.iter().all(Option::is_some))
    }

    /// That of the sweep of the function of this name.
    pub fn sweep(&self, name: &str) -> Option<u64> {
        self.get(name, Scope::Sweep)
    }

    /// The digest that the file would hold for these results on a function's sample.
    pub fn of_sample(definition: &Definition, inputs: &Batch, results: &Batch) -> u64 {
        Observer::new(definition, Standard::Imf).digest(0, inputs, results)
    }

    pub(crate) fn get(&self, name: &str, scope: Scope) -> Option<u64> {
        self.0.get(name)?[scope as usize]
    }

    pub(crate) fn set(&mut self, name: &str, scope: Scope, digest: u64) {
        self.0.entry(name.to_owned()).or_default()[scope as usize] = Some(digest);
    }
}

impl Display for Digests {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for (name, digests) in &self.0 {
            let [sample, sweep] =
                digests.map(|digest| digest.map_or("-".into(), |d| format!("{d:016x}")));
            writeln!(f, "{name}\t{sample}\t{sweep}")?;
        }
        Ok(())
    }
}
