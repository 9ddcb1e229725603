//! What sort of value a float is.

use imf_ir::Format::{BF16, F16, F32, F64};
use imf_ir::Type;
use imf_ir::build::{Bool, Float, Int};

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

pub(super) fn define(library: &mut Library) {
    for (stem, what, test) in TESTS {
        let summary = format!("1 if x is {what}, else 0");
        library.define_in(&[F32, F64], stem, &summary, move |x| test(x).to_int(Type::S32));
        let widened = move |x: Float| test(x.widen(F32)).to_int(Type::S32);
        library.define_in(&[F16, BF16], stem, &summary, widened);
    }
    library.define("isnormal", "1 if x is a normal number, else 0", is_normal);
    library.define("signbit", "the sign bit of x, as 0 or 1", |x: Float| upper_word(x) >> 31);
}
