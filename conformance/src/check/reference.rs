//! The evaluator's results on some inputs, against which a device's are judged.

use imf_catalogue::{Accuracy, Approximations, Definition};

use super::Failure;
use crate::observe::{Observer, Standard};
use crate::subject::Host;
use crate::{Batch, Error};

pub(crate) struct Reference<'a> {
    definition: &'static Definition,
    pub inputs: &'a Batch,
    results: Batch,
}

/// Whether its results may differ between devices.
pub fn is_fast(definition: &Definition) -> bool {
    matches!(definition.accuracy, Accuracy::Fast(_))
}

impl<'a> Reference<'a> {
    pub fn new(definition: &'static Definition, inputs: &'a Batch) -> Result<Self, Error> {
        Ok(Self::of(definition, inputs, Host::default().evaluate(definition, inputs)?))
    }

    pub fn of(definition: &'static Definition, inputs: &'a Batch, results: Batch) -> Self {
        Self { definition, inputs, results }
    }

    pub fn digest(&self) -> u64 {
        Observer::new(self.definition, Standard::Imf).digest(0, self.inputs, &self.results)
    }

    /// The rows of `found` that are wrong. It may answer only the first inputs.
    pub fn wrong_rows(&self, standard: Standard, found: &Batch) -> Vec<usize> {
        let definition = self.definition;
        if !is_fast(definition) && found.first_difference(&self.results).is_none() {
            return Vec::new();
        }
        let observer = Observer::new(definition, standard);
        let words = observer.words(self.inputs, found);
        if is_fast(definition) {
            return (0..found.rows).filter(|&row| words.columns[0][row] != 0).collect();
        }
        let right = observer.words(self.inputs, &self.results.head(found.rows));
        if words == right { Vec::new() } else { differing_rows(&words, &right).collect() }
    }

    /// What is wrong in a row of what `export` gave.
    pub fn failure(&self, export: &str, found: &Batch, row: usize) -> Failure {
        let (export, inputs, found) = (export.to_owned(), self.case(row), found.row(row));
        match self.definition.accuracy {
            Accuracy::Fast(_) => Failure::OutOfBound { export, inputs, found },
            _ => Failure::Differs { export, inputs, expected: self.results.row(row), found },
        }
    }

    /// The same of the first wrong row.
    pub fn first_failure(
        &self,
        export: &str,
        standard: Standard,
        found: &Batch,
    ) -> Option<Failure> {
        self.wrong_rows(standard, found).first().map(|&row| self.failure(export, found, row))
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
    first_failure_with(Approximations::Nvidia, definition, inputs, found)
}

/// The same, with the bounds that a `fast` function has on these approximations.
pub fn first_failure_with(
    approximations: Approximations,
    definition: &'static Definition,
    inputs: &Batch,
    found: &Batch,
) -> Result<Option<Failure>, Error> {
    let name = definition.symbol.primary_name();
    Ok(Reference::new(definition, inputs)?.first_failure(&name, approximations.into(), found))
}

/// The rows of `found` that are not those of `right`.
pub(crate) fn differing_rows(found: &Batch, right: &Batch) -> impl Iterator<Item = usize> {
    let columns = || found.columns.iter().zip(&right.columns);
    (0..found.rows).filter(move |&row| columns().any(|(a, b)| a[row] != b[row]))
}
