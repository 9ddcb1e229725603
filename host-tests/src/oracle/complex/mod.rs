//! Complex functions: MPC for finite arguments, and C's Annex G for the others.

mod annex_g;
mod arithmetic;
mod pow;

use std::cmp::Ordering;

use rug::float::Round;
use rug::ops::AssignRound;
use rug::{Complex, Float};

use super::format::Format;
use super::names::{format_of, look_up_with_format};
use super::real::real;
use super::trig::faithful;
use super::{Expected, Oracle};

/// Measures an f64 error to 2^-15 ULP.
const PRECISION: u32 = 68;

type Unary = fn(&Complex) -> Complex;
type Real = fn(&Complex) -> Float;
type Binary = fn(Format, &Complex, &Complex) -> [Expected; 2];

const UNARY: &[(&str, Unary)] = &[
    ("csqrt", |z| value(z.sqrt_ref())),
    ("cexp", |z| value(z.exp_ref())),
    ("clog", |z| value(z.ln_ref())),
    ("csin", |z| value(z.sin_ref())),
    ("ccos", |z| value(z.cos_ref())),
    ("ctan", |z| value(short_of_underflow(z).tan_ref())),
    ("csinh", |z| value(z.sinh_ref())),
    ("ccosh", |z| value(z.cosh_ref())),
    ("ctanh", |z| value(short_of_underflow(&z.as_mul_i(false)).as_mul_i(true).tanh_ref())),
    ("casin", |z| value(z.asin_ref())),
    ("cacos", |z| value(z.acos_ref())),
    ("catan", |z| value(z.atan_ref())),
    ("casinh", |z| value(z.asinh_ref())),
    ("cacosh", |z| value(z.acosh_ref())),
    ("catanh", |z| value(z.atanh_ref())),
];

const BINARY: &[(&str, Binary)] =
    &[("cmul", arithmetic::product), ("cdiv", arithmetic::quotient), ("cpow", pow::power)];

const REAL: &[(&str, Real)] = &[("cabs", |z| real(z.abs_ref())), ("carg", |z| real(z.arg_ref()))];

pub fn oracle(name: &str) -> Option<Oracle> {
    if let Some((function, format)) = look_up_with_format(REAL, name) {
        return Some(Oracle::new(2, move |z| faithful(format, function(&decoded(format, z)))));
    }
    if let Some((rule, format)) = look_up_with_format(BINARY, name) {
        return Some(Oracle::with_results(4, move |parts| {
            rule(format, &decoded(format, &parts[..2]), &decoded(format, &parts[2..])).into()
        }));
    }
    let (&(stem, function), format) =
        UNARY.iter().find_map(|entry| Some((entry, format_of(name, entry.0)?)))?;
    Some(Oracle::with_results(2, move |parts| {
        let z = decoded(format, parts);
        match annex_g::special(stem, &z) {
            Some(parts) => parts.map(|part| part.expected(format)).into(),
            None if is_finite(&z) => each_part(format, function(&z)).into(),
            None => panic!("Annex G has no row for {stem}{z}"),
        }
    }))
}

fn decoded(format: Format, parts: &[u64]) -> Complex {
    Complex::with_val(53, (format.decode(parts[0]), format.decode(parts[1])))
}

/// The real part of tan z falls like e^-2|y|, and MPC loses its sign beyond MPFR's exponents.
fn short_of_underflow(z: &Complex) -> Complex {
    value((z.real(), z.imag().clone().clamp(&-2000, &2000)))
}

fn is_finite(z: &Complex) -> bool {
    z.real().is_finite() && z.imag().is_finite()
}

fn value<T>(expression: T) -> Complex
where
    Complex: AssignRound<T, Round = (Round, Round), Ordering = (Ordering, Ordering)>,
{
    Complex::with_val_round(PRECISION, expression, (Round::Nearest, Round::Nearest)).0
}

/// Under 2 ULP of each part.
fn each_part(format: Format, value: Complex) -> [Expected; 2] {
    <[Float; 2]>::from(value.into_real_imag())
        .map(|part| Expected::inexact(format, part, Expected::UnderTwoUlp))
}
