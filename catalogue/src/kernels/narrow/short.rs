//! What the short bodies share, which the most used 16-bit functions have in place of the f32 one.
//!
//! Each polynomial is fitted to the rounding of every result, not to the real function, so
//! `catalogue/coefficients/narrow.sollya` repeats their operations and must change with them.

use imf_ir::Format::{self, F16, F32};
use imf_ir::build::{Float, Handle};
use imf_ir::{Core, Form, Layout, Modifiers};

/// From an `F32` that holds a value of the format, an `F32` that rounds to the right result.
pub(crate) type ShortBody = fn(Float, Format) -> Float;

/// The coefficients for a format, of those for `F16` and `BF16`.
pub(crate) fn fit_for(format: Format, [half, brain]: [&[f64]; 2]) -> &[f64] {
    if format == F16 { half } else { brain }
}

/// x within ±`limit`. A NaN stays one.
pub(crate) fn clamped(x: Float, limit: f64) -> Float {
    let modifiers = Modifiers { nan: true, xorsign_abs: true, ..Modifiers::default() };
    let single = Layout::Float(F32);
    let least = Form { core: Core::Min, modifiers, from: single, to: single };
    x.binary(least.op(), Float::nearest(F32, limit))
}
