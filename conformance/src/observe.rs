//! What the suite looks at in a call's results, and how that becomes a digest.

use imf_abi::Kind;
use imf_catalogue::{Accuracy, Approximations, Definition, type_of};
use imf_ir::Type;
use imf_ir::build::{Any, Bool, Handle, Int, thread_index};

use crate::batch::Routine;
use crate::inputs::{Domain, mix, to_bits};
use crate::vendor::{Agreement, cuda_agreement};
use crate::{Batch, Nans};

/// What results are held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standard {
    /// imf's promises. Quiet NaNs count as one value; a signalling one is a difference.
    Imf,
    /// The same, with the bounds that `fast` functions have on OpenCL.
    ImfOnOpenCl,
    /// What CUDA's own functions share with imf. All NaNs count as one value.
    Cuda,
}

impl From<Approximations> for Standard {
    fn from(approximations: Approximations) -> Self {
        match approximations {
            Approximations::Nvidia => Self::Imf,
            Approximations::OpenCl => Self::ImfOnOpenCl,
        }
    }
}

/// The words that must be equal on every device. For a `fast` function that is a single 0, and 1
/// marks a result out of bounds.
pub(crate) fn observe(
    definition: &Definition,
    standard: Standard,
    inputs: &[Any],
    results: &[Any],
) -> Vec<Int> {
    if let Accuracy::Fast(bound) = definition.accuracy {
        let bound = bound.with(match standard {
            Standard::ImfOnOpenCl => Approximations::OpenCl,
            Standard::Imf | Standard::Cuda => Approximations::Nvidia,
        });
        let admitted = imf_cases::is_within_bound(definition, bound, inputs, results);
        return vec![(!admitted).to_int(Type::U32)];
    }
    let excused = match (standard, cuda_agreement(definition)) {
        (Standard::Cuda, Agreement::Unless(parts)) => parts(inputs),
        _ => Bool::new(false),
    };
    let words = |(&result, kind): (&Any, Kind)| {
        let bits = excused.select(to_bits(result).literal(0), to_bits(result));
        let bits = match definition.accuracy {
            Accuracy::MovesBits => bits,
            _ if standard == Standard::Cuda => Nans::All.replaced_in(bits, kind),
            _ => Nans::Quiet.replaced_in(bits, kind),
        };
        (0..bits.ty().bits()).step_by(32).map(move |shift| (bits >> shift).cast(Type::U32))
    };
    results.iter().zip(definition.symbol.signature.results()).flat_map(words).collect()
}

/// What one call adds to each half of a digest, modulo 2^32. Sums do not depend on order, so
/// blocks can run anywhere. For a `fast` function the low half counts the results out of bounds.
pub(crate) fn digest_terms(definition: &Definition, index: Int, words: &[Int]) -> (Int, Int) {
    if matches!(definition.accuracy, Accuracy::Fast(_)) {
        return (words[0], index.literal(0));
    }
    let state = words.iter().fold(mix(!index), |state, &word| mix(state ^ word));
    (state, (state ^ state >> 15) * (state | 1))
}

/// The sum of some digests.
pub(crate) fn combine(digests: impl IntoIterator<Item = u64>) -> u64 {
    let (low, high) = digests.into_iter().fold((0u32, 0u32), |(low, high), digest| {
        (low.wrapping_add(digest as u32), high.wrapping_add((digest >> 32) as u32))
    });
    u64::from(high) << 32 | u64::from(low)
}

/// Observes and digests batches on the CPU.
pub(crate) struct Observer {
    words: Routine,
    terms: Routine,
}

impl Observer {
    pub fn new(definition: &Definition, standard: Standard) -> Self {
        let inputs = Domain::of(definition).types();
        let results = definition.symbol.signature.results().into_iter().map(type_of);
        let types: Vec<Type> = inputs.iter().copied().chain(results).collect();
        let observed = |values: &[Any]| {
            let (inputs, results) = values.split_at(inputs.len());
            observe(definition, standard, inputs, results)
        };
        let terms = Routine::new(&types, |values| {
            let (low, high) = digest_terms(definition, thread_index(), &observed(values));
            high.cast(Type::U64) << 32 | low.cast(Type::U64)
        });
        Self { words: Routine::new(&types, observed), terms }
    }

    pub fn words(&self, inputs: &Batch, results: &Batch) -> Batch {
        self.words.run(0..results.rows, &[inputs, results])
    }

    /// The digest of calls whose indices start at `first`.
    pub fn digest(&self, first: usize, inputs: &Batch, results: &Batch) -> u64 {
        let terms = self.terms.run(first..first + inputs.rows, &[inputs, results]);
        combine(terms.columns[0].iter().copied())
    }
}
