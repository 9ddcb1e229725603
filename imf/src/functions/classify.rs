//! What sort of value a float is.

use imf_ir::Format::{F32, F64};
use imf_ir::Type;
use imf_ir::build::{Bool, Float};

use super::suffix;
use crate::catalogue::Library;
use crate::math::rough::upper_word;

type Test = fn(Float) -> Bool;

const TESTS: [(&str, &str, Test); 3] = [
    ("isfinite", "neither infinite nor NaN", Float::is_finite),
    ("isinf", "infinite", |x| x.abs().eq(f64::INFINITY)),
    ("isnan", "NaN", Float::is_nan),
];

pub(super) fn define(library: &mut Library) {
    for suffix in [F32, F64].map(suffix) {
        for (stem, what, test) in TESTS {
            let body = move |x: Float| test(x).to_int(Type::S32);
            library.define(format!("{stem}{suffix}"), format!("1 if x is {what}, else 0"), body);
        }
        let sign = |x: Float| upper_word(x) >> 31;
        library.define(format!("signbit{suffix}"), "the sign bit of x, as 0 or 1", sign);
    }
}
