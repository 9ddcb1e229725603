//! The ways to one correctly rounded result, and the choice between them.

use imf_ir::Format::{self, F64};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Int, branch, unless_rare};

use super::range::flipped;
use super::{Accurate, Estimate};
use crate::kernels::cr::decide::decide;
use crate::kernels::rough::upper_word;

/// It emits its code behind the branch.
type Later<T> = Box<dyn FnOnce() -> T>;

/// A function at one input, in f64.
pub(crate) struct Paths {
    first: Attempt,
    /// Whether the results are plain to see, and what they then are.
    special: Later<(Bool, Float)>,
    /// For inputs that programs pass, but that would slow the first attempt down.
    second: Option<Later<Attempt>>,
    /// For every input that is not special.
    accurate: Later<Vec<Accurate>>,
    /// A `U32` whose sign bit negates the first result.
    sign: Option<Int>,
}

struct Attempt {
    /// Whether the estimates keep their bounds.
    holds: Bool,
    /// One for each result.
    estimates: Vec<Estimate>,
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
            first: Attempt { holds, estimates },
            special: Box::new(special),
            second: None,
            accurate: Box::new(accurate),
            sign: None,
        }
    }

    /// With a second attempt, for inputs that are not special: whether it holds, and its estimates.
    /// Their results may be subnormal or overflow.
    pub fn or_else<const N: usize>(
        self,
        second: impl FnOnce() -> (Bool, [Estimate; N]) + 'static,
    ) -> Self {
        let attempt = || {
            let (holds, estimates) = second();
            Attempt { holds, estimates: estimates.into() }
        };
        Self { second: Some(Box::new(attempt)), ..self }
    }

    /// The odd function of x, from that of |x|.
    pub fn odd_in(self, x: Float) -> Self {
        self.negated_by(upper_word(x))
    }

    pub fn negated_by(self, word: Int) -> Self {
        Self { sign: Some(word), ..self }
    }

    /// The same with a NaN wherever it would take the accurate path.
    #[cfg(test)]
    pub fn without_accurate(self) -> Self {
        let nan = Accurate::from(super::Wide::from(f64::NAN));
        let values = vec![nan; self.first.estimates.len()];
        Self { accurate: Box::new(|| values), ..self }
    }

    /// The correctly rounded results.
    pub fn results(self, format: Format) -> Vec<Float> {
        let Self { first, special, second, accurate, sign } = self;
        let last = || rounded(&accurate(), format);
        let others = || match second {
            Some(second) => second().second_or(format, last),
            None => last(),
        };
        let mut results = first.first_or(format, || {
            let (is_special, value) = special();
            let plain = || vec![value.convert(format, Nearest); first.estimates.len()];
            branch(is_special, plain, others)
        });
        if let Some(word) = sign {
            results[0] = flipped(results[0], word);
        }
        results
    }

    /// For each result, the largest error of an estimate as a share of its bound, or 0 where none has
    /// one. It is infinite if a test lets a wrong result pass.
    pub fn shares_of_doubt(self, format: Format) -> Vec<Float> {
        let Self { first, special, second, accurate, .. } = self;
        let ((is_special, value), count) = (special(), first.estimates.len());
        let of_special = || {
            let right = vec![value.convert(format, Nearest); count];
            faults(&first.first_or(format, || right.clone()), &right)
        };
        let of_others = || {
            let values = accurate();
            let right = rounded(&values, format);
            let mut shares = faults(&first.first_or(format, || right.clone()), &right);
            shares.extend(first.shares(&values));
            if let Some(second) = second.map(|it| it()) {
                shares.extend(faults(&second.second_or(format, || right.clone()), &right));
                shares.extend(second.shares(&values));
            }
            let largest = |i: usize| shares[i..].iter().copied().step_by(count).reduce(Float::max);
            (0..count).filter_map(largest).collect()
        };
        let shares = branch(is_special, of_special, of_others);
        shares.into_iter().map(|share| share.convert(format, Nearest)).collect()
    }
}

impl Attempt {
    /// The results by the quickest test, or else `otherwise()`. In f32 that looks at the last bits of
    /// an estimate within 2^-38, so the attempt must hold only where that is at least 2^-126.
    fn first_or(&self, format: Format, otherwise: impl FnOnce() -> Vec<Float>) -> Vec<Float> {
        if format == F64 {
            return self.tested(|it| it.rounded(format), otherwise);
        }
        vec![decide(self.estimates[0].value.high, self.holds, || otherwise()[0])]
    }

    fn second_or(&self, format: Format, otherwise: impl FnOnce() -> Vec<Float>) -> Vec<Float> {
        self.tested(|it| it.rounded_anywhere(format), otherwise)
    }

    fn tested(
        &self,
        test: impl Fn(&Estimate) -> (Bool, Float),
        otherwise: impl FnOnce() -> Vec<Float>,
    ) -> Vec<Float> {
        let (tests, results): (Vec<_>, _) = self.estimates.iter().map(test).unzip();
        unless_rare(tests.into_iter().fold(self.holds, |all, it| all & it), || results, otherwise)
    }

    fn shares(&self, right: &[Accurate]) -> Vec<Float> {
        let share = |(estimate, &right): (&Estimate, _)| {
            let share = estimate.share_of_doubt(right);
            self.holds.select(share.is_nan().select(infinity(), share), 0.0)
        };
        self.estimates.iter().zip(right).map(share).collect()
    }
}

/// `estimate()` where it `holds`, and else zeros.
///
/// The branch is for `ptxas`, which puts off a kernel's other loads to the end of a call's first
/// block. If that block reads a table, the kernel waits for memory twice.
pub(crate) fn only_where<const N: usize>(
    holds: Bool,
    estimate: impl FnOnce() -> [Float; N],
) -> [Float; N] {
    let words = branch(holds, || estimate().to_vec(), || vec![Float::new(F64, 0.0); N]);
    std::array::from_fn(|i| words[i])
}

fn rounded(values: &[Accurate], format: Format) -> Vec<Float> {
    values.iter().map(|it| it.rounded(format)).collect()
}

/// ∞ where the results differ, and else 0.
fn faults(results: &[Float], right: &[Float]) -> Vec<Float> {
    let fault = |(a, b): (&Float, &Float)| a.bits().ne(b.bits()).select(infinity(), 0.0);
    results.iter().zip(right).map(fault).collect()
}

fn infinity() -> Float {
    Float::new(F64, f64::INFINITY)
}
