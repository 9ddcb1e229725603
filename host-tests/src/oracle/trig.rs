//! Trigonometric functions and their inverses: under 1 ULP, and correctly rounded in 16 bits.

use rug::Float;

use super::format::Format;
use super::names::look_up_with_format;
use super::real::real;
use super::{Expected, Oracle};

/// The number of operands, and the real results. MPFR's special values are those of C's Annex F.
type Function = (usize, fn(&[Float]) -> Vec<Float>);

const FUNCTIONS: &[(&str, Function)] = &[
    ("sin", (1, |x| vec![real(x[0].sin_ref())])),
    ("cos", (1, |x| vec![real(x[0].cos_ref())])),
    ("sincos", (1, |x| vec![real(x[0].sin_ref()), real(x[0].cos_ref())])),
    ("sinpi", (1, |x| vec![real(x[0].sin_pi_ref())])),
    ("cospi", (1, |x| vec![real(x[0].cos_pi_ref())])),
    ("sincospi", (1, |x| vec![real(x[0].sin_pi_ref()), real(x[0].cos_pi_ref())])),
    ("tan", (1, |x| vec![real(x[0].tan_ref())])),
    ("asin", (1, |x| vec![real(x[0].asin_ref())])),
    ("acos", (1, |x| vec![real(x[0].acos_ref())])),
    ("atan", (1, |x| vec![real(x[0].atan_ref())])),
    ("atan2", (2, |x| vec![real(x[0].atan2_ref(&x[1]))])),
    ("tanpi", (1, |x| vec![real(x[0].tan_pi_ref())])),
    ("asinpi", (1, |x| vec![real(x[0].asin_pi_ref())])),
    ("acospi", (1, |x| vec![real(x[0].acos_pi_ref())])),
    ("atanpi", (1, |x| vec![real(x[0].atan_pi_ref())])),
    ("atan2pi", (2, |x| vec![real(x[0].atan2_pi_ref(&x[1]))])),
];

pub fn oracle(name: &str) -> Option<Oracle> {
    let ((arity, function), format) = look_up_with_format(FUNCTIONS, name)?;
    Some(Oracle::with_results(arity, move |arguments| {
        let values = function(&format.decode_all(arguments));
        values.into_iter().map(|value| faithful(format, value)).collect()
    }))
}

/// The class of 1 ULP, which in 16 bits is correctly rounded.
pub fn faithful(format: Format, value: Float) -> Expected {
    Expected::inexact(format, value, Expected::Faithful)
}
