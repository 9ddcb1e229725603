//! Tests of a float that give 0 or 1, as `isnanf` and `signbit` do, or a sign.

use rug::Float;

use super::format::Format;
use super::int::I32;
use super::names::{format_of, look_up_with_format};
use super::{Expected, Oracle};

type Test = fn(Format, u64) -> bool;

const TESTS: &[(&str, Test)] = &[
    ("isfinite", |format, x| format.decode(x).is_finite()),
    ("isinf", |format, x| format.decode(x).is_infinite()),
    ("isnan", |format, x| format.decode(x).is_nan()),
    ("signbit", |format, x| x & format.sign_bit() != 0),
];

pub fn oracle(name: &str) -> Option<Oracle> {
    if let Some(format) = format_of(name, "gammasign") {
        return Some(Oracle::new(1, move |x| {
            Expected::Bits(I32.wrap(gamma_sign(format.decode(x[0]))))
        }));
    }
    let (test, format) = look_up_with_format(TESTS, name)?;
    Some(Oracle::new(1, move |x| Expected::Bits(test(format, x[0]).into())))
}

/// By the reflection formula, Γ(x) has the sign of sin πx below 0.
fn gamma_sign(x: Float) -> i128 {
    if x > 0 { 1 } else { x.sin_pi().cmp0().map_or(0, |order| order as i128) }
}
