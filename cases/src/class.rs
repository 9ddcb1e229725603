//! Judges results by their function's accuracy class, against correctly rounded expected ones.
//!
//! Such a value is up to half an ULP from the real one, and the result gets the benefit: what is
//! called outside its class certainly is.

use std::collections::HashMap;
use std::f64::consts::FRAC_2_PI;

use imf_catalogue::{Accuracy, Approximations, Bound, Envelope, type_of};
use imf_ir::eval::Evaluator;
use imf_ir::{Format, Type};
use rustc_apfloat::ieee::Double;

use super::convert::narrowed;
use super::{Case, Value, bound};

/// How results stand to the expected ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judgement {
    /// Whether they are close enough.
    Matches(bool),
    /// The class has no bound. They are this many ULP from the expected ones: 0 for the other zero,
    /// and infinitely many if only one side is a NaN or an infinity.
    Measured(f64),
}

/// Judges cases by their classes.
#[derive(Default)]
pub struct ClassJudge {
    /// The bound of each `fast` function met so far.
    bounds: HashMap<(&'static str, Approximations), Evaluator>,
}

impl ClassJudge {
    /// The judgement of `results` from a device with these `approximations`, if the case expects
    /// any.
    pub fn judge(
        &mut self,
        case: &Case,
        results: &[Value],
        approximations: Approximations,
    ) -> Option<Judgement> {
        if case.admits(results, 0)? {
            let is_measured = matches!(case.definition.accuracy, Accuracy::Measured(_));
            return Some(if is_measured {
                Judgement::Measured(0.0)
            } else {
                Judgement::Matches(true)
            });
        }
        let error = |amplitude| {
            let pairs = case.expected.iter().zip(results);
            pairs
                .map(|(&expected, &found)| Error::of(expected, found, amplitude))
                .collect::<Vec<_>>()
        };
        let is_under = |bound: u32, amplitude| {
            error(amplitude).iter().all(|error| error.ulps - f64::from(bound) < error.slack)
        };
        Some(Judgement::Matches(match case.definition.accuracy {
            Accuracy::Exact | Accuracy::MovesBits | Accuracy::CorrectlyRounded => false,
            Accuracy::Ulp(1) => is_under(1, 0.0) && case.admits(results, 1)?,
            Accuracy::Ulp(bound) => is_under(bound, 0.0),
            Accuracy::Envelope(envelope) => match amplitude(envelope, number(case.inputs[0])) {
                Some(amplitude) => is_under(4, amplitude),
                None => is_under(2, 0.0),
            },
            Accuracy::Fast(bound) => self.is_within_bound(case, results, bound, approximations),
            Accuracy::Measured(_) => {
                let distance = |(&expected, &found)| match Error::of(expected, found, 0.0) {
                    _ if number(expected) == number(found) => 0.0,
                    error => error.ulps,
                };
                let distances = case.expected.iter().zip(results).map(distance);
                return Some(Judgement::Measured(distances.fold(0.0, f64::max)));
            }
        }))
    }

    /// The bound of a `fast` function follows from its arguments alone.
    fn is_within_bound(
        &mut self,
        case: &Case,
        results: &[Value],
        bound: Bound,
        approximations: Approximations,
    ) -> bool {
        let judge = self.bounds.entry((&case.definition.symbol.name, approximations));
        let judge =
            judge.or_insert_with(|| bound::judge(case.definition, bound.with(approximations)));
        let bits = Vec::from_iter(case.inputs.iter().chain(results).map(|value| value.bits));
        judge.call(&bits) == Ok(vec![1])
    }
}

/// The amplitude at x, if the envelope holds there. It is 0 where the error is relative.
fn amplitude(Envelope { below, above, relative_up_to, .. }: Envelope, x: f64) -> Option<f64> {
    let amplitude = if x.abs() > relative_up_to { (FRAC_2_PI / x.abs()).sqrt() } else { 0.0 };
    (x < below || x > above).then_some(amplitude)
}

/// In ULP of the larger of the expected value and an amplitude.
struct Error {
    /// From the expected value; infinite for a wrong NaN, infinity, integer or sign of zero.
    ulps: f64,
    /// The most that the expected value is from the real one.
    slack: f64,
}

impl Error {
    fn of(expected: Value, found: Value, amplitude: f64) -> Self {
        let all_or_nothing =
            Self { ulps: if expected.admits(found, 0) { 0.0 } else { f64::INFINITY }, slack: 0.0 };
        let Type::Float(format) = type_of(expected.kind) else { return all_or_nothing };
        let (expected, found) = (number(expected), number(found));
        if !expected.is_finite() || !found.is_finite() || expected == found && amplitude == 0.0 {
            return all_or_nothing;
        }
        let unit = ulp(format, expected.abs().max(amplitude));
        Self {
            ulps: (found - expected).abs() / unit,
            slack: ulp(format, expected.abs()) / unit / 2.0,
        }
    }
}

fn ulp(format: Format, magnitude: f64) -> f64 {
    let binade = f64::from_bits(magnitude.to_bits() & Format::F64.infinity());
    let power = |exponent| f64::from_bits(Format::F64.power_of_two(exponent));
    binade.max(power(1 - format.max_exponent())) * power(-format.fraction_bits())
}

fn number(value: Value) -> f64 {
    f64::from_bits(narrowed::<Double>(value.exact()).0)
}
