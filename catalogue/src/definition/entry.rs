//! One function: its contract, body, accuracy and test ranges.

use std::ops::Range;

use imf_abi::{Kind, Symbol};
use imf_ir::build::{self, Any, Handle};
use imf_ir::{Function, Linkage, Space};

use super::accuracy::Accuracy;
use super::body::Shared;
use super::calling;
use super::evidence::{StandIn, WorstCase};
use super::mix::Mix;
use super::types::type_of;
use crate::kernels::narrow::short::ShortBody;

/// A function of values: its results depend on its arguments alone.
#[derive(Clone)]
pub struct Definition {
    /// Its names and signature.
    pub symbol: &'static Symbol,
    /// What it computes, in a few words.
    pub summary: String,
    /// What is promised of its results.
    pub accuracy: Accuracy,
    /// Where its float arguments usually lie, one range each; the last stands for any further
    /// ones. Benchmarks draw from these, and so does a share of the test inputs.
    pub ordinary: Vec<Range<f64>>,
    /// Where its integer arguments usually lie, if they are exponents or orders.
    pub small_integers: Option<Range<i32>>,
    /// What programs pass besides.
    pub mixes: Vec<Mix>,
    /// Whether its first argument is the order of a recurrence, which takes that many steps.
    pub has_order: bool,
    /// Its coverage, if it comes from [`Self::correctly_rounded`].
    pub prefers_correct_rounding: Option<Coverage>,
    /// Whether it is an f32 function rounded to 16 bits, with a generated list of corrections.
    pub is_corrected: bool,
    /// Its largest known error, if it is inexact and has the same bits on every device.
    pub worst: Option<WorstCase>,
    /// The scripts in `catalogue/coefficients/` that fit its polynomials.
    pub scripts: &'static [&'static str],
    /// What to measure it by, if it has no f64 form.
    pub stand_in: Option<StandIn>,
    pub(super) forms: Forms,
    /// See [`Self::share_of_doubt`].
    pub(super) share_of_doubt: Option<Shared>,
    body: Shared,
}

/// Which plain functions stand for their `cr_` forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// The f32 functions of one argument.
    UnaryF32,
    /// All that have such a form.
    All,
}

/// What an f32 math function's declaration says of its other forms.
#[derive(Clone, Default)]
pub(super) struct Forms {
    pub correctly_rounded: Option<Shared>,
    pub short: Option<ShortBody>,
    pub f16_range: Option<Range<f64>>,
}

impl Definition {
    pub(super) fn new(symbol: &'static Symbol, summary: &str, body: Shared) -> Self {
        Self {
            symbol,
            summary: summary.into(),
            accuracy: Accuracy::Exact,
            ordinary: Vec::from([-100.0..100.0]),
            small_integers: None,
            mixes: Vec::new(),
            has_order: false,
            prefers_correct_rounding: None,
            is_corrected: false,
            worst: None,
            scripts: &[],
            stand_in: None,
            forms: Forms::default(),
            share_of_doubt: None,
            body,
        }
    }

    /// If its first path has a derived bound: a function of the same name and signature that gives
    /// that path's error as a share of the bound, and ∞ if the path would give a wrong result.
    pub fn share_of_doubt(&self) -> Option<Self> {
        Some(Self { body: self.share_of_doubt.clone()?, ..self.clone() })
    }

    /// Whether a device needs f64 for it: for its signature, or to round an f32 correctly.
    pub fn needs_f64(&self) -> bool {
        let signature = &self.symbol.signature;
        let kinds = [signature.arguments(), signature.results()].concat();
        let rounds = matches!(self.accuracy, Accuracy::CorrectlyRounded);
        kinds.contains(&Kind::F64) || rounds && signature.results().contains(&Kind::F32)
    }

    /// The function, under its primary name, with all its results as values. An array is behind
    /// a pointer into `space`.
    pub fn by_value(&self, space: Space) -> Function {
        let types = calling::input_types(&self.symbol.signature, space);
        build::function(&self.symbol.primary_name(), Linkage::Internal, &types, |arguments| {
            self.emit(arguments)
        })
    }

    /// The function with its C signature, under `name`, with pointers into `space`.
    pub fn exported(&self, name: &str, space: Space) -> Function {
        calling::exported(name, &self.symbol.signature, space, |inputs| self.emit(inputs))
    }

    /// What another module declares to call [`exported`](Self::exported).
    pub fn imported(&self, name: &str, space: Space) -> Function {
        let returns = Vec::from_iter(self.symbol.signature.returns.map(type_of));
        Function::import(name, &calling::parameter_types(&self.symbol.signature, space), &returns)
    }

    /// A body may give the bits of a result as any type of the right width.
    pub(super) fn emit(&self, arguments: &[Any]) -> Vec<Any> {
        let (results, kinds) = ((self.body)(arguments), self.symbol.signature.results());
        assert_eq!(results.len(), kinds.len(), "the results of `{}`", self.symbol.name);
        results.iter().zip(kinds).map(|(result, kind)| result.bitcast(type_of(kind))).collect()
    }
}
