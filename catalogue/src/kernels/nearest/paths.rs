//! The ways to one correctly rounded result, and the choice between them.

use imf_ir::Format::{self, F32, F64};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Int, branch, unless_rare};

use super::range::{flipped, is_sized, two_to};
use super::{Accurate, Estimate};
use crate::kernels::cr::decide::decide;
use crate::kernels::rough::upper_word;

/// A function at one input, in f64. The closures emit their code behind the branch.
pub(crate) struct Paths {
    /// Whether the estimates keep their bounds.
    holds: Bool,
    /// One for each result.
    estimates: Vec<Estimate>,
    /// Whether the results are plain to see, and what they then are.
    special: Box<dyn FnOnce() -> (Bool, Float)>,
    /// For every input that is not special.
    accurate: Box<dyn FnOnce() -> Vec<Accurate>>,
    /// A `U32` whose sign bit negates the first result.
    sign: Option<Int>,
}

impl Paths {
    pub fn new(
        holds: Bool,
        estimate: Estimate,
        special: impl FnOnce() -> (Bool, Float) + 'static,
        accurate: impl FnOnce() -> Accurate + 'static,
    ) -> Self {
        Self::several(holds, vec![estimate], special, || vec![accurate()])
    }

    pub fn several(
        holds: Bool,
        estimates: Vec<Estimate>,
        special: impl FnOnce() -> (Bool, Float) + 'static,
        accurate: impl FnOnce() -> Vec<Accurate> + 'static,
    ) -> Self {
        Self {
            holds,
            estimates,
            special: Box::new(special),
            accurate: Box::new(accurate),
            sign: None,
        }
    }

    /// The odd function of x, from that of |x|.
    pub fn odd_in(self, x: Float) -> Self {
        self.negated_by(upper_word(x))
    }

    pub fn negated_by(self, word: Int) -> Self {
        Self { sign: Some(word), ..self }
    }

    /// The same with another first path.
    pub fn estimated(self, holds: Bool, estimate: Estimate) -> Self {
        Self { holds, estimates: vec![estimate], ..self }
    }

    /// The correctly rounded results.
    pub fn results(self, format: Format) -> Vec<Float> {
        let (holds, estimates, sign) = (self.holds, self.estimates.clone(), self.sign);
        let zeros = |values: &[Accurate]| vec![Float::new(F64, 0.0); values.len()];
        let tested = || {
            let (is_decided, results) = decided(holds, &estimates, format);
            unless_rare(is_decided, || results, || self.settled(format, zeros).0)
        };
        let mut results = if format == F32 {
            // A test of its last bits is quicker, but knows only the normal numbers.
            let value = estimates[0].value.high;
            let is_normal = is_sized(value, two_to(-126), f64::INFINITY);
            vec![decide(value, holds & is_normal, || tested()[0])]
        } else {
            tested()
        };
        if let Some(word) = sign {
            results[0] = flipped(results[0], word);
        }
        results
    }

    /// For each result, the estimate's error as a share of its bound, or 0 where it has none. It is
    /// infinite if the test lets a wrong result pass.
    pub fn shares_of_doubt(self, format: Format) -> Vec<Float> {
        let (holds, estimates) = (self.holds, self.estimates.clone());
        let (is_decided, quick) = decided(holds, &estimates, format);
        let measured = || {
            let shares = |right: &[Accurate]| {
                Vec::from_iter(estimates.iter().zip(right).map(|(it, &to)| it.share_of_doubt(to)))
            };
            let (right, shares) = self.settled(format, shares);
            let share = |i: usize| {
                let is_wrong = is_decided & quick[i].bits().ne(right[i].bits());
                narrowed((is_wrong | shares[i].is_nan()).select(infinity(), shares[i]), format)
            };
            (0..right.len()).map(share).collect()
        };
        branch(holds, measured, || vec![Float::new(format, 0.0); estimates.len()])
    }

    /// The results without the estimates, and what `measure` makes of the accurate values, or zeros.
    fn settled(
        self,
        format: Format,
        measure: impl FnOnce(&[Accurate]) -> Vec<Float>,
    ) -> (Vec<Float>, Vec<Float>) {
        let ((is_special, value), count) = ((self.special)(), self.estimates.len());
        let zeros = vec![Float::new(F64, 0.0); count];
        let accurate = || {
            let values = (self.accurate)();
            (values.iter().map(|it| it.rounded(format)).collect(), measure(&values))
        };
        branch(is_special, || (vec![narrowed(value, format); count], zeros), accurate)
    }
}

/// Whether the estimates decide all results, and those results.
fn decided(holds: Bool, estimates: &[Estimate], format: Format) -> (Bool, Vec<Float>) {
    let (tests, results): (Vec<_>, _) = estimates.iter().map(|it| it.rounded(format)).unzip();
    (tests.into_iter().fold(holds, |all, test| all & test), results)
}

fn narrowed(x: Float, format: Format) -> Float {
    if format == F64 { x } else { x.convert(format, Nearest) }
}

fn infinity() -> Float {
    Float::new(F64, f64::INFINITY)
}
