//! What sort of value a float is.

use imf_ir::Format::{BF16, F16, F32, F64};
use imf_ir::Rounding::Down;
use imf_ir::build::{Bool, Float, Handle, Int};
use imf_ir::{Op, Type};

use crate::definition::Library;
use crate::kernels::rough::upper_word;

type Test = fn(Float) -> Bool;

const TESTS: [(&str, &str, Test); 3] = [
    ("isfinite", "neither infinite nor NaN", Float::is_finite),
    ("isinf", "infinite", |x| x.abs().eq(f64::INFINITY)),
    ("isnan", "NaN", Float::is_nan),
];

fn is_normal(x: Float) -> Int {
    let least = x.format().fraction_mask() + 1;
    (x.magnitude_bits() - least).lt(x.format().infinity() - least).to_int(Type::S32)
}

/// Below 0, Γ changes its sign at each pole, and so is negative where floor(x) is odd.
fn gamma_sign(x: Float) -> Int {
    let floor = |x: Float| x.unary(Op::RoundToIntegral(Down));
    let (whole, sign) = (floor(x), |value: i32| Int::new(Type::S32, value));
    let between_poles = floor(whole * 0.5).eq(whole * 0.5).select(sign(1), -1);
    x.gt(0.0).select(sign(1), x.gt(whole).select(between_poles, 0))
}

pub(super) fn define(library: &mut Library) {
    for (stem, what, test) in TESTS {
        let summary = format!("1 if x is {what}, else 0");
        library.define_in(&[F32, F64], stem, &summary, move |x| test(x).to_int(Type::S32));
        let widened = move |x: Float| test(x.widen(F32)).to_int(Type::S32);
        library.define_in(&[F16, BF16], stem, &summary, widened);
    }
    library.define("isnormal", "1 if x is a normal number, else 0", is_normal);
    library.define("signbit", "the sign bit of x, as 0 or 1", |x: Float| upper_word(x) >> 31);
    library
        .define(
            "gammasign",
            "the sign of Γ(x), as 1 or -1; 0 at a pole, for -inf and for NaN",
            gamma_sign,
        )
        .ordinary(-20.0..20.0);
}
