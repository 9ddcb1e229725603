//! Functions that take a float apart, or step from it: `frexpf`, `remquo`, `lround`, `nextafter`.

use std::cmp::Ordering;

use rug::Float;
use rug::float::Round;

use super::format::Format;
use super::int::{I32, I64};
use super::names::look_up_with_format;
use super::real::real;
use super::{Expected, Oracle};

/// The number of arguments, and the results.
type Function = (usize, fn(Format, &[u64]) -> Vec<Expected>);

const FUNCTIONS: &[(&str, Function)] = &[
    ("nan", (0, |format, _| vec![Expected::Nan(format)])),
    ("fdim", (2, fdim)),
    ("nextafter", (2, nextafter)),
    ("round", (1, |format, x| vec![Expected::nearest(format, &format.decode(x[0]).round())])),
    ("lround", (1, |format, x| long(format.decode(x[0]).round()))),
    ("llround", (1, |format, x| long(format.decode(x[0]).round()))),
    ("lrint", (1, |format, x| long(format.decode(x[0]).round_even()))),
    ("llrint", (1, |format, x| long(format.decode(x[0]).round_even()))),
    ("frexp", (1, frexp)),
    ("ilogb", (1, ilogb)),
    ("logb", (1, logb)),
    ("ldexp", (2, ldexp)),
    ("scalbn", (2, ldexp)),
    ("modf", (1, modf)),
    ("fmod", (2, fmod)),
    ("remainder", (2, |format, x| remquo(format, x, 0).drain(..1).collect())),
    ("remquo", (2, |format, x| remquo(format, x, 3))),
    ("remquo7", (2, |format, x| remquo(format, x, 7))),
];

pub fn oracle(name: &str) -> Option<Oracle> {
    let ((arity, rule), format) = look_up_with_format(FUNCTIONS, name)?;
    Some(Oracle::with_results(arity, move |arguments| rule(format, arguments)))
}

fn int(value: i32) -> Expected {
    Expected::Bits(I32.wrap(value.into()))
}

/// A whole number, saturated; the lowest value for a NaN.
fn long(whole: Float) -> Vec<Expected> {
    let clamped = whole.clamp(&I64.min(), &I64.max()).to_integer();
    vec![Expected::Bits(I64.wrap(clamped.map_or(I64.min(), |n| n.to_i128_wrapping())))]
}

fn fdim(format: Format, x: &[u64]) -> Vec<Expected> {
    let x = format.decode_all(x);
    vec![Expected::nearest(format, &real(x[0].positive_diff_ref(&x[1])))]
}

/// A step in MPFR's finer precision, rounded on in the same direction.
fn nextafter(format: Format, x: &[u64]) -> Vec<Expected> {
    let (mut from, to) = (format.decode(x[0]), format.decode(x[1]));
    let order = from.partial_cmp(&to);
    from.next_toward(&to);
    vec![match order {
        None => Expected::Nan(format),
        Some(Ordering::Equal) => Expected::Bits(x[1]),
        Some(Ordering::Less) => Expected::rounded(format, &from, Round::Up),
        Some(Ordering::Greater) => Expected::rounded(format, &from, Round::Down),
    }]
}

/// x = m·2^e with |m| in [1/2, 1); e = 0 for zero, infinity and NaN.
fn frexp(format: Format, x: &[u64]) -> Vec<Expected> {
    let x = format.decode(x[0]);
    let exponent = x.get_exp().unwrap_or(0);
    vec![Expected::nearest(format, &(x >> exponent)), int(exponent)]
}

fn ilogb(format: Format, x: &[u64]) -> Vec<Expected> {
    let x = format.decode(x[0]);
    let special = if x.is_infinite() { i32::MAX } else { i32::MIN };
    vec![int(x.get_exp().map_or(special, |exponent| exponent - 1))]
}

fn logb(format: Format, x: &[u64]) -> Vec<Expected> {
    let x = format.decode(x[0]);
    let value = x.get_exp().map_or_else(|| x.abs().log2(), |exponent| real(exponent - 1));
    vec![Expected::nearest(format, &value)]
}

fn ldexp(format: Format, x: &[u64]) -> Vec<Expected> {
    // Far outside every format, and within MPFR's exponents.
    let n = I32.decode(x[1]).clamp(-10_000, 10_000) as i32;
    vec![Expected::nearest(format, &(format.decode(x[0]) << n))]
}

fn modf(format: Format, x: &[u64]) -> Vec<Expected> {
    let (whole, fraction) = format.decode(x[0]).trunc_fract(real(0));
    vec![Expected::nearest(format, &fraction), Expected::nearest(format, &whole)]
}

fn fmod(format: Format, x: &[u64]) -> Vec<Expected> {
    vec![Expected::nearest(format, &(format.decode(x[0]) % format.decode(x[1])))]
}

/// The quotient keeps its low `bits` and its sign, and is 0 beside a NaN.
fn remquo(format: Format, x: &[u64], bits: u32) -> Vec<Expected> {
    let (rest, quotient) = format.decode(x[0]).remainder_quo31(&format.decode(x[1]));
    let quotient = if rest.is_nan() { 0 } else { quotient % (1 << bits) };
    vec![Expected::nearest(format, &rest), int(quotient)]
}
