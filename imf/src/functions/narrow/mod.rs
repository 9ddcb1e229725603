//! The f16 and bf16 math functions: the f32 body, rounded once more and then corrected.
//!
//! The second rounding goes wrong only where the f32 result is on or next to a midpoint of the
//! narrow format. Those few inputs are listed.

#[rustfmt::skip]
mod corrections;

use std::ops::Range;

use corrections::CORRECTIONS;
use imf_abi::Symbol;
use imf_ir::Format::{self, BF16, F16, F32};
use imf_ir::Rounding::Nearest;
use imf_ir::Type;
use imf_ir::build::{Float, Handle};

use super::suffix;
use crate::catalogue::{Accuracy, Library, type_of};

/// What makes one function correctly rounded. Steps count encodings, away from zero.
#[derive(Clone, Copy, Default)]
struct Correction {
    /// Steps for every f32 result. They settle whole runs of false ties, such as those of a series
    /// that starts with x/2 at subnormal x.
    lean: i32,
    /// Whether each listed input stands for its negative too.
    symmetric: bool,
    /// Steps for the narrow result, each with the inputs that need it.
    steps: &'static [(i32, &'static [u32])],
}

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
        let listed = CORRECTIONS.iter().find(|row| row.0 == symbol.name);
        let correction = listed.map(|row| row.1).unwrap_or_default();
        let (summary, range) = (wide.summary.clone(), wide.ordinary[0].clone());
        let body =
            move |x: Float| correction.rounded(x, wide.emit(&[x.widen(F32).any()])[0].float());
        library
            .define(&symbol.name, summary, body)
            .accuracy(Accuracy::CorrectlyRounded)
            .ordinary(within_reach(stem, format, range));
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

impl Correction {
    /// The result for `x`, from the f32 one.
    fn rounded(self, x: Float, mut wide: Float) -> Float {
        if self.lean != 0 {
            wide = wide.is_finite_nonzero().select(stepped(wide, self.lean), wide);
        }
        let format = x.format();
        let key = if self.symmetric { x.widen(F32).abs() } else { x.widen(F32) };
        for &(step, inputs) in self.steps {
            let input = |&bits: &u32| Float::from_bits(format, bits.into()).widen(F32);
            let is_listed = inputs.iter().map(|bits| key.eq(input(bits))).reduce(|a, b| a | b);
            // Just short of the narrow step, so that a tie does not become the next tie.
            let steps = (step << (F32.fraction_bits() - format.fraction_bits())) - step.signum();
            wide = is_listed.expect("an input").select(stepped(wide, steps), wide);
        }
        wide.convert(format, Nearest)
    }
}

fn stepped(x: Float, steps: i32) -> Float {
    (x.bits().signed() + steps).unsigned().as_float(x.format())
}
