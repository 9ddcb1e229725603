//! From text to a value.

use std::borrow::Cow;

use imf_abi::Kind;
use imf_catalogue::type_of;
use imf_ir::{Format, Integer, Type};
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float, Round};

use super::{Value, convert, excerpt};

/// The most characters in a value. Every digit of any f64 fits.
const VALUE_LIMIT: usize = 2048;

/// With at most [`VALUE_LIMIT`] digits, an exponent this large overflows or underflows every format.
const EXPONENT_LIMIT: u32 = 30_000;

const MALFORMED: &str = "write a decimal, a hexadecimal float, bits (0x…), inf or nan";

impl Value {
    /// Reads bits (`0x3f800000`), a decimal, a hexadecimal float (`0x1.8p3`), `inf` or `nan`, in
    /// any letter case. A float is rounded once, to nearest; an integer must fit exactly.
    /// C's suffix `f` changes nothing.
    pub fn parse(kind: Kind, text: &str) -> Result<Self, String> {
        let refused = |cause| format!("`{}` is not a valid {kind}: {cause}", excerpt(text));
        encode(kind, text).map(|bits| Self { kind, bits }).map_err(refused)
    }
}

fn encode(kind: Kind, text: &str) -> Result<u64, String> {
    if text.len() > VALUE_LIMIT {
        return Err(format!("a value has at most {VALUE_LIMIT} characters"));
    }
    let text = normalised(text);
    let (negative, magnitude) = split_sign(&text);
    if let Some(digits) = magnitude.strip_prefix("0x").filter(|digits| !digits.contains('p')) {
        if magnitude.len() != text.len() || !all_digits(digits, 16) {
            return Err("`0x` without a `p` is bits: hexadecimal digits, with no sign".into());
        }
        let bits = u64::from_str_radix(digits, 16).ok();
        let fitting = bits.filter(|bits| bits.leading_zeros() >= 64 - kind.bits());
        return fitting.ok_or_else(|| format!("it is wider than {} bits", kind.bits()));
    }
    let is_float = matches!(type_of(kind), Type::Float(_));
    // As an integer, `10f` is more likely hexadecimal.
    let is_number = |rest: &&str| {
        rest.ends_with(|c: char| c.is_ascii_digit() || c == '.') && (is_float || rest.contains('.'))
    };
    let magnitude = magnitude.strip_suffix('f').filter(is_number).unwrap_or(magnitude);
    match type_of(kind) {
        Type::Float(format) => {
            let sign = if negative { format.sign_mask() } else { 0 };
            Ok(sign | float(format, magnitude).ok_or(MALFORMED)?)
        }
        Type::Int(integer) => whole(integer, negative, magnitude),
        other => unreachable!("no argument or result is a {other:?}"),
    }
}

/// In lower case, with plain signs and exponents. Word processors and PDFs have a minus sign of
/// their own, and Fortran writes `1.0D+00`.
fn normalised(text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii()) {
        return text.into();
    }
    let text = text.replace('\u{2212}', "-").replace("D+", "e+").replace("D-", "e-");
    text.to_ascii_lowercase().into()
}

fn float(format: Format, magnitude: &str) -> Option<u64> {
    fn bits<F: Float>(magnitude: &str) -> Option<u64> {
        rounded::<F>(magnitude, Round::NearestTiesToEven).map(|number| number.to_bits() as u64)
    }
    // The standard library is many times faster, where it has the notation and the format.
    let is_decimal = magnitude.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        && !magnitude.starts_with("0x");
    match (magnitude, format) {
        ("inf" | "infinity", _) => Some(format.infinity()),
        // Microsoft's C library prints the kind of a NaN.
        ("nan" | "nan(ind)", _) => Some(format.quiet_nan()),
        (_, Format::F32) if is_decimal => magnitude.parse().ok().map(|x: f32| x.to_bits().into()),
        (_, Format::F64) if is_decimal => magnitude.parse().ok().map(f64::to_bits),
        (_, Format::F16) => bits::<Half>(magnitude),
        (_, Format::BF16) => bits::<BFloat>(magnitude),
        (_, Format::F32) => bits::<Single>(magnitude),
        (_, Format::F64) => bits::<Double>(magnitude),
    }
}

/// An integer in any notation, `1e3` too: binary128 holds every 64-bit one exactly.
fn whole(integer: Integer, negative: bool, magnitude: &str) -> Result<u64, String> {
    let number = magnitude.parse().ok().filter(|_| all_digits(magnitude, 10)).or_else(|| {
        // The status of a long decimal can say exact when it is not; the two roundings cannot.
        let [low, high] = [Round::TowardZero, Round::TowardPositive]
            .map(|round| rounded::<Quad>(magnitude, round));
        low.filter(|_| low == high).and_then(convert::whole)
    });
    convert::fitted(integer, number.map(|number| if negative { -number } else { number }))
}

/// An unsigned decimal or hexadecimal float. The syntax is checked and the exponent clamped here,
/// since `rustc_apfloat` takes `1e` and `snan`, and its exponent arithmetic can overflow.
fn rounded<F: Float>(magnitude: &str, round: Round) -> Option<F> {
    let (prefix, radix, marker) =
        if magnitude.starts_with("0x") { ("0x", 16, 'p') } else { ("", 10, 'e') };
    let number = &magnitude[prefix.len()..];
    let (significand, exponent) = number.split_once(marker).unwrap_or((number, "0"));
    let (negative, exponent) = split_sign(exponent);
    if !all_digits(&significand.replacen('.', "", 1), radix) || !all_digits(exponent, 10) {
        return None;
    }
    let exponent = exponent.parse().unwrap_or(u32::MAX).min(EXPONENT_LIMIT);
    let sign = if negative { '-' } else { '+' };
    let clamped = format!("{prefix}{significand}{marker}{sign}{exponent}");
    F::from_str_r(&clamped, round).ok().map(|number| number.value)
}

/// Whether there is a minus, and what follows the sign.
fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn all_digits(text: &str, radix: u32) -> bool {
    !text.is_empty() && text.chars().all(|digit| digit.is_digit(radix))
}
