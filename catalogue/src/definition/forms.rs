//! The forms that follow from the declaration of a math function: `cr_`, f16 and bf16, and
//! pairs of those.

use std::sync::Arc;

use imf_abi::{Kind, Symbol, Variant};
use imf_ir::Format::{self, BF16, F16};
use imf_ir::build::{Float, Handle, Int};

use super::accuracy::Accuracy;
use super::body::{Shared, shared};
use super::entry::Definition;
use crate::kernels::narrow::corrections::CORRECTIONS;
use crate::kernels::narrow::lanes;
use crate::kernels::narrow::seeded::seeded_or;
use crate::kernels::nearest::Paths;

const F16_MAX: f64 = 65504.0;

/// The definition of `symbol`, if it is such a form of `plain`. All are correctly rounded.
pub(super) fn derived(symbol: &'static Symbol, plain: &Definition) -> Option<Definition> {
    let mut form = match symbol.variant {
        Variant::CorrectlyRounded => {
            Definition::new(symbol, &plain.summary, plain.forms.correctly_rounded.clone()?)
        }
        Variant::Plain if symbol.signature.parameters.len() == 1 => narrow(symbol, plain)?,
        _ => return None,
    };
    let narrowed = plain.forms.f16_range.clone().filter(|_| lane_format(symbol) == Some(F16));
    form.ordinary = vec![narrowed.unwrap_or(plain.ordinary[0].clone())];
    let limit = if lane_format(symbol) == Some(F16) { F16_MAX } else { f64::INFINITY };
    form.mixes = plain.mixes.iter().filter(|mix| mix.is_within(limit)).cloned().collect();
    form.accuracy = Accuracy::CorrectlyRounded;
    Some(form)
}

/// The `cr_` form of `plain` that has these paths.
pub(super) fn by_paths(
    symbol: &'static Symbol,
    plain: &Definition,
    paths: impl Fn(&[Float]) -> Paths + Copy + Send + Sync + 'static,
) -> Definition {
    let body = |finish: fn(Paths, Format) -> Vec<Float>| -> Shared {
        Arc::new(move |arguments| {
            let arguments = Vec::from_iter(arguments.iter().map(|it| it.float()));
            Vec::from_iter(
                finish(paths(&arguments), arguments[0].format()).iter().map(|it| it.any()),
            )
        })
    };
    let mut form = Definition::new(symbol, &plain.summary, body(Paths::results));
    form.share_of_doubt = Some(body(Paths::shares_of_doubt));
    (form.ordinary, form.mixes) = (plain.ordinary.clone(), plain.mixes.clone());
    form.accuracy = Accuracy::CorrectlyRounded;
    form
}

/// The format of the one or two 16-bit floats that the function takes.
fn lane_format(symbol: &Symbol) -> Option<Format> {
    match symbol.format? {
        Kind::F16 | Kind::F16x2 => Some(F16),
        Kind::BF16 | Kind::BF16x2 => Some(BF16),
        _ => None,
    }
}

/// It computes in f32 and rounds once more: by a short body, or else by the f32 one, corrected.
fn narrow(symbol: &'static Symbol, plain: &Definition) -> Option<Definition> {
    let format = lane_format(symbol)?;
    let (wide, short) = (plain.clone(), plain.forms.short);
    let listed = CORRECTIONS.iter().find(|row| row.0 == symbol.name);
    let correction = listed.map(|row| row.1).unwrap_or_default();
    let results = move |arguments: &[Float]| {
        let arguments = Vec::from_iter(arguments.iter().map(|x| x.as_f32_operand()));
        let in_f32 = |&x: &Float| match short {
            Some(short) => short(x, format),
            None => correction.applied(x, format, wide.emit(&[x.any()])[0].float()),
        };
        let computed = || lanes::rounded(&Vec::from_iter(arguments.iter().map(&in_f32)), format);
        seeded_or(symbol.stem, &arguments, format, computed)
    };
    if !symbol.is_narrow() {
        assert!(short.is_some(), "a pair has no corrections");
        let body = shared(move |pair: Int| results(&lanes::split(pair, format)));
        return Some(Definition::new(symbol, &format!("{}, lane by lane", plain.summary), body));
    }
    let body = shared(move |x: Float| results(&[x]).as_float(format));
    let mut form = Definition::new(symbol, &plain.summary, body);
    form.is_corrected = short.is_none();
    Some(form)
}
