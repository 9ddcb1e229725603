//! The evaluator's results on some inputs, against which a device's are judged.

use imf_gpu::catalogue::{Accuracy, Definition};

use super::Failure;
use crate::observe::{Observer, Standard};
use crate::subject::Host;
use crate::{Batch, Error};

pub(crate) struct Reference<'a> {
    definition: &'static Definition,
    pub inputs: &'a Batch,
    results: Batch,
}

pub(crate) fn is_fast(definition: &Definition) -> bool {
    matches!(definition.accuracy, Accuracy::Fast(_))
}

impl<'a> Reference<'a> {
    pub fn new(definition: &'static Definition, inputs: &'a Batch) -> Result<Self, Error> {
        Ok(Self { definition, inputs, results: Host::default().evaluate(definition, inputs)? })
    }

    pub fn digest(&self) -> u64 {
        Observer::new(self.definition, Standard::Imf).digest(0, self.inputs, &self.results)
    }

    /// The first of `found` that is wrong. It may answer only the first inputs.
    pub fn first_wrong(&self, standard: Standard, found: &Batch) -> Option<usize> {
        let definition = self.definition;
        if !is_fast(definition) && found.first_difference(&self.results).is_none() {
            return None;
        }
        let observer = Observer::new(definition, standard);
        let words = observer.words(self.inputs, found);
        if is_fast(definition) {
            words.columns[0].iter().position(|&outside| outside != 0)
        } else {
            words.first_difference(&observer.words(self.inputs, &self.results))
        }
    }

    /// What is wrong there, if `export` was called.
    pub fn first_failure(
        &self,
        export: &str,
        standard: Standard,
        found: &Batch,
    ) -> Option<Failure> {
        let (row, export) = (self.first_wrong(standard, found)?, export.to_owned());
        let (inputs, found) = (self.case(row), found.row(row));
        Some(match self.definition.accuracy {
            Accuracy::Fast(_) => Failure::OutOfBound { export, inputs, found },
            _ => Failure::Differs { export, inputs, expected: self.results.row(row), found },
        })
    }

    /// The inputs of one row, without the elements beyond an array's count.
    fn case(&self, row: usize) -> Vec<u64> {
        let (signature, mut inputs) = (&self.definition.symbol.signature, self.inputs.row(row));
        if signature.array().is_some() {
            let arguments = signature.arguments().len();
            inputs.truncate(arguments + (inputs[arguments - 1] as i32).max(0) as usize);
        }
        inputs
    }
}

/// The first wrong one among results that some other program `found` for `inputs`.
pub fn first_failure(
    definition: &'static Definition,
    inputs: &Batch,
    found: &Batch,
) -> Result<Option<Failure>, Error> {
    let name = definition.symbol.primary_name();
    Ok(Reference::new(definition, inputs)?.first_failure(&name, Standard::Imf, found))
}
