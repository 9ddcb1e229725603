//! The forms that follow from the declaration of an f32 math function: `cr_`, f16 and bf16.

use imf_abi::{Symbol, Variant};
use imf_ir::Format::F16;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle};

use super::accuracy::Accuracy;
use super::body::shared;
use super::entry::Definition;
use super::types::format_of;
use crate::kernels::narrow::corrections::CORRECTIONS;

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
    let narrowed = plain.forms.f16_range.clone().filter(|_| format_of(symbol) == Some(F16));
    form.ordinary = vec![narrowed.unwrap_or(plain.ordinary[0].clone())];
    let limit = if format_of(symbol) == Some(F16) { F16_MAX } else { f64::INFINITY };
    form.mixes = plain.mixes.iter().filter(|mix| mix.is_within(limit)).cloned().collect();
    form.accuracy = Accuracy::CorrectlyRounded;
    Some(form)
}

/// It computes in f32 and rounds once more: by a short body, or else by the f32 one, corrected.
fn narrow(symbol: &'static Symbol, plain: &Definition) -> Option<Definition> {
    let format = format_of(symbol).filter(|_| symbol.is_narrow())?;
    let (wide, short) = (plain.clone(), plain.forms.short);
    let listed = CORRECTIONS.iter().find(|row| row.0 == symbol.name);
    let correction = listed.map(|row| row.1).unwrap_or_default();
    let body = move |x: Float| {
        let x = x.as_f32_operand();
        let result = match short {
            Some(short) => short(x, format),
            None => correction.applied(x, format, wide.emit(&[x.any()])[0].float()),
        };
        result.convert(format, Nearest)
    };
    let mut form = Definition::new(symbol, &plain.summary, shared(body));
    form.is_corrected = short.is_none();
    Some(form)
}
