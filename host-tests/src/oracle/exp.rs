//! Exponentials, logarithms, hyperbolic functions and powers: under 1 ULP, and correctly rounded
//! in 16 bits.

use rug::Float;
use rug::ops::Pow;

use super::Oracle;
use super::names::{format_of, look_up_with_format};
use super::real::real;
use super::trig::faithful;

/// The number of operands, and the real result. MPFR's special values are those of C's Annex F.
type Function = (usize, fn(&[Float]) -> Float);

const FUNCTIONS: &[(&str, Function)] = &[
    ("exp", (1, |x| real(x[0].exp_ref()))),
    ("exp2", (1, |x| real(x[0].exp2_ref()))),
    ("exp10", (1, |x| real(x[0].exp10_ref()))),
    ("expm1", (1, |x| real(x[0].exp_m1_ref()))),
    ("fsigm", (1, |x| logistic(&x[0]))),
    ("log", (1, |x| real(x[0].ln_ref()))),
    ("log2", (1, |x| real(x[0].log2_ref()))),
    ("log10", (1, |x| real(x[0].log10_ref()))),
    ("log1p", (1, |x| real(x[0].ln_1p_ref()))),
    ("sinh", (1, |x| real(x[0].sinh_ref()))),
    ("cosh", (1, |x| real(x[0].cosh_ref()))),
    ("tanh", (1, |x| real(x[0].tanh_ref()))),
    ("asinh", (1, |x| real(x[0].asinh_ref()))),
    ("acosh", (1, |x| real(x[0].acosh_ref()))),
    ("atanh", (1, |x| real(x[0].atanh_ref()))),
    ("pow", (2, |x| real((&x[0]).pow(&x[1])))),
    ("powr", (2, |x| powr(&x[0], &x[1]))),
];

pub fn oracle(name: &str) -> Option<Oracle> {
    if let Some(format) = format_of(name, "pown") {
        return Some(Oracle::new(2, move |arguments| {
            faithful(format, real((&format.decode(arguments[0])).pow(arguments[1] as i32)))
        }));
    }
    if let Some(format) = format_of(name, "rootn") {
        return Some(Oracle::new(2, move |arguments| {
            faithful(format, real(format.decode(arguments[0]).root_i_ref(arguments[1] as i32)))
        }));
    }
    let ((arity, function), format) = look_up_with_format(FUNCTIONS, name)?;
    Some(Oracle::new(arity, move |arguments| {
        faithful(format, function(&format.decode_all(arguments)))
    }))
}

/// It is a NaN wherever y·log x is one.
fn powr(x: &Float, y: &Float) -> Float {
    let exponent = Float::with_val(64, x.ln_ref()) * y;
    if exponent.is_nan() { exponent } else { real((&*x.as_abs()).pow(y)) }
}

/// The divisor has enough bits to show any x of f32 beside 2.
fn logistic(x: &Float) -> Float {
    let divisor: Float = Float::with_val(256, x.as_neg().exp_ref()) + 1;
    real(divisor.recip_ref())
}
