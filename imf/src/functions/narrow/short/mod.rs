//! Bodies of their own for the most used 16-bit functions, shorter than the f32 ones.
//!
//! Each polynomial is fitted to the rounding of every result, not to the real function, so
//! `imf/coefficients/narrow.sollya` repeats these operations and must change with them.

mod exponential;
mod logarithm;
mod sine;
mod tanh;

use imf_ir::Format::{self, F16, F32};
use imf_ir::build::{Float, Handle};
use imf_ir::{Core, Form, Layout, Modifiers};

/// From an `F32` that holds a value of the format, an `F32` that rounds to the right result.
pub(super) type Body = fn(Float, Format) -> Float;

pub(super) fn body(stem: &str) -> Option<Body> {
    Some(match stem {
        "exp" => exponential::exp,
        "exp2" => exponential::exp2,
        "exp10" => exponential::exp10,
        "log" => logarithm::log,
        "log2" => logarithm::log2,
        "log10" => logarithm::log10,
        "sin" => sine::sin,
        "cos" => sine::cos,
        "tanh" => tanh::tanh,
        _ => return None,
    })
}

/// The coefficients for a format, of those for `F16` and `BF16`.
fn fit_for(format: Format, [half, brain]: [&[f64]; 2]) -> &[f64] {
    if format == F16 { half } else { brain }
}

/// x within ±`limit`. A NaN stays one.
fn clamped(x: Float, limit: f64) -> Float {
    let modifiers = Modifiers { nan: true, xorsign_abs: true, ..Modifiers::default() };
    let single = Layout::Float(F32);
    let least = Form { core: Core::Min, modifiers, from: single, to: single };
    x.binary(least.op(), Float::nearest(F32, limit))
}
