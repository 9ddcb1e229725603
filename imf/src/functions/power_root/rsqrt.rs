//! The reciprocal square root in f64, faithfully rounded. The narrower ones are exact.

use imf_ir::Format::F64;
use imf_ir::build::{Float, unless_rare};

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::kernels::ByFormat;
use crate::kernels::rough::{is_in_binades, short_reciprocal_root};

/// Between 2^-1000 and 2^1000 the root's square is normal; a scale brings the rest there.
fn rsqrt(x: Float) -> Float {
    unless_rare(is_in_binades(x, -1000, 1000), || of_moderate(x), || of_extreme(x))
}

fn of_extreme(x: Float) -> Float {
    // 1/√x = s/√(x·s²), and 2^±128 brings even the least subnormal within 2^±1000.
    let scale = x.lt(1.0).select(x.literal(2f64.powi(64)), 2f64.powi(-64));
    let finite = of_moderate(x.exact_mul(scale).exact_mul(scale)).exact_mul(scale);
    // 0 and ∞ trade places.
    let opposite = (x.bits() ^ x.format().infinity()).as_float(x.format());
    x.ge(0.0).select(x.is_finite_nonzero().select(finite, opposite), f64::NAN)
}

/// 1/√x = y·(1 - e)^(-1/2), with e = 1 - x·y², by the binomial series. It is within 0.55 ULP.
pub(super) fn of_moderate(x: Float) -> Float {
    let y = short_reciprocal_root(x);
    let e = (-x).mul_add(y.exact_mul(y), 1.0);
    // |e| is below 2^-9.8 or 2^-14.6, so the first term left out is below 2^-31 or 2^-60.
    let series = [1.0 / 2.0, 3.0 / 8.0, 5.0 / 16.0];
    (y * e).mul_add(e.polynomial(&series[..x.pick(2, 3)]), y)
}

pub(super) fn define(library: &mut Library) {
    library
        .define_in(&[F64], "rsqrt", "1/sqrt(x)", rsqrt)
        .accuracy(Ulp(1))
        .ordinary(0.01..100.0)
        .worst(F64, 0.502, &[0x4033a28c581e4c67])
        .fitted_by(&["rough.sollya"]);
}
