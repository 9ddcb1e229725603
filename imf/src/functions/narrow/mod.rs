//! The f16 and bf16 math functions. Each computes in f32 and rounds once more: a few from a short
//! body of their own, the rest from the f32 function, corrected.

mod correction;
mod short;

use std::ops::Range;

use correction::Correction;
use imf_abi::Symbol;
use imf_ir::Format::{self, BF16, F16, F32};
use imf_ir::Rounding::Nearest;
use imf_ir::Type;
use imf_ir::build::{Float, Handle};

use super::suffix;
use crate::catalogue::{Accuracy, Library, type_of};

/// Beyond these arguments the results leave the range of f16.
const F16_REACH: [(&str, Range<f64>); 10] = [
    ("cdfnorm", -3.5..f64::INFINITY),
    ("erfc", f64::NEG_INFINITY..2.75),
    ("erfcx", -3.0..f64::INFINITY),
    ("exp", -9.0..9.0),
    ("exp10", -4.0..4.0),
    ("exp2", -14.0..14.0),
    ("fsigm", -9.0..9.0),
    ("i0", -12.0..12.0),
    ("i1", -12.0..12.0),
    ("tgamma", -7.0..9.0),
];

/// Defines each narrow symbol that is still without a body, so it comes after all other families.
pub(super) fn define(library: &mut Library) {
    for symbol in library.undefined() {
        let Some((stem, format)) = split(symbol) else { continue };
        let Some(wide) = library.defined(&format!("{stem}{}", suffix(F32))).cloned() else {
            continue;
        };
        let (short, correction) = (short::body(stem), Correction::of(&symbol.name));
        let (summary, range) = (wide.summary.clone(), wide.ordinary[0].clone());
        let body = move |x: Float| {
            let x = x.as_f32_operand();
            let result = match short {
                Some(short) => short(x, format),
                None => correction.applied(x, format, wide.emit(&[x.any()])[0].float()),
            };
            result.convert(format, Nearest)
        };
        library
            .define(&symbol.name, summary, body)
            .accuracy(Accuracy::CorrectlyRounded)
            .ordinary(within_reach(stem, format, range))
            .is_corrected = short.is_none();
    }
}

/// The signature decides the format: by its letters, `logbf16` could also be a form of `logb`.
fn split(symbol: &Symbol) -> Option<(&str, Format)> {
    let Type::Float(format @ (F16 | BF16)) = type_of(symbol.signature.returns?) else {
        return None;
    };
    Some((symbol.name.strip_suffix(suffix(format))?, format))
}

fn within_reach(stem: &str, format: Format, range: Range<f64>) -> Range<f64> {
    match F16_REACH.iter().find(|row| format == F16 && row.0 == stem) {
        Some((_, reach)) => range.start.max(reach.start)..range.end.min(reach.end),
        None => range,
    }
}
