//! The reciprocal square root in f64, faithfully rounded. The narrower ones are exact.
//!
//! For a short y near it, 1/√x = y·(1 - e)^(-1/2) with e = 1 - x·y², by the binomial series.

use imf_ir::Format::F64;
use imf_ir::build::{Bool, Float, Handle, branch, has_fine_seeds, unless_rare};
use imf_ir::{Grade, Op, Seed};

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::kernels::rough::{from_upper_word, is_in_binades, short_reciprocal_root, upper_word};

/// The series less 1, over e.
const SERIES: [f64; 4] = [1.0 / 2.0, 3.0 / 8.0, 5.0 / 16.0, 35.0 / 128.0];

fn rsqrt(x: Float) -> Float {
    let rare = || branch(x.gt(0.0) & x.is_finite(), || of_positive(x), || of_special(x));
    // Between 2^-1000 and 2^1000 the root's square is normal.
    let computed = || unless_rare(is_in_binades(x, -1000, 1000), || of_moderate(x), rare);
    branch(has_fine_seeds(), || from_seed(x, Bool::new(true), rare), computed)
}

/// 1/√x = s/√(x·s²), and 2^±128 brings even the least subnormal within 2^±1000.
fn of_positive(x: Float) -> Float {
    let scale = x.lt(1.0).select(x.literal(2f64.powi(64)), 2f64.powi(-64));
    of_moderate(x.exact_mul(scale).exact_mul(scale)).exact_mul(scale)
}

/// 0 and ∞ trade places.
fn of_special(x: Float) -> Float {
    x.ge(0.0).select((x.bits() ^ F64.infinity()).as_float(F64), f64::NAN)
}

/// Before its last rounding it is within 2^-66.9, since |e| is below 2^-14.6.
pub(super) fn of_moderate(x: Float) -> Float {
    let y = short_reciprocal_root(x);
    let e = residual(x, y);
    (y * e).mul_add(e.polynomial(&SERIES), y)
}

/// [`of_moderate`] where x `is_usable` and a seed decides it, and else `rare`.
///
/// With |e| below 2^-16.6, three terms are within 2^-67.5. If 2^-65 more and less round alike, so
/// does everything within 2^-66 of the real value, as the computed value is.
pub(super) fn from_seed(x: Float, is_usable: Bool, rare: impl FnOnce() -> Float) -> Float {
    let y = from_upper_word(upper_word(x.unary(Op::Seed(Seed::Rsqrt, Grade::HighWord))), F64);
    let e = residual(x, y);
    let rounded = |margin| y.mul_add(e.mul_add(e.polynomial(&SERIES[..3]), margin), y);
    // Both are NaN or -∞ unless x is positive and normal.
    let [lower, higher] = [-1.0, 1.0].map(|side| rounded(side * 2f64.powi(-65)));
    unless_rare(is_usable & lower.abs().eq(higher), || lower, rare)
}

fn residual(x: Float, y: Float) -> Float {
    (-x).mul_add(y.exact_mul(y), 1.0)
}

pub(super) fn define(library: &mut Library) {
    library
        .define_in(&[F64], "rsqrt", "1/sqrt(x)", rsqrt)
        .accuracy(Ulp(1))
        .ordinary(0.01..100.0)
        .mix("a tenth zeros", [uniform(0.0..100.0).with(0.1, 0.0)])
        .mix("wide", [magnitudes(1e-30..1e30)])
        .worst(F64, 0.500, &[0x402809438d5cb0ac])
        .fitted_by(&["rough.sollya"]);
}
