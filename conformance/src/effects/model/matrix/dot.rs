//! One element of a product. Every term and every sum of a block is exact in f64.

use super::bits;

/// `types` are those of the factors, of c and of the result.
pub fn dot(types: [&str; 3], row: &[u64], column: &[u64], c: u64, satf: bool) -> u64 {
    let pairs = Vec::from_iter(row.iter().copied().zip(column.iter().copied()));
    match types {
        ["f64", ..] => pairs.into_iter().fold(c, fused),
        [ty, "s32", _] => {
            let products = pairs.iter().map(|&(a, b)| integer(ty, a) * integer(ty, b));
            let sum = integer("s32", c) + products.sum::<i64>();
            let limited = if satf { sum.clamp(i32::MIN.into(), i32::MAX.into()) } else { sum };
            u64::from(limited as u32)
        }
        ["tf32", ..] => pairs.chunks(4).fold(c, |c, four| block("tf32", four, "f32", c)),
        [ty, "f16", "f32"] => block(ty, &pairs, "f32", encoded("f32", decoded("f16", c).0)),
        [ty, "f32", "f16"] => encoded("f16", decoded("f32", block(ty, &pairs, "f32", c)).0),
        [ty, sum, _] => block(ty, &pairs, sum, c),
    }
}

/// The bits of a float's exponent and of its fraction.
pub fn float_fields(ty: &str) -> Option<(i32, i32)> {
    match ty {
        "f16" => Some((5, 10)),
        "bf16" => Some((8, 7)),
        "tf32" | "f32" => Some((8, 23)),
        "f64" => Some((11, 52)),
        _ => None,
    }
}

fn integer(ty: &str, word: u64) -> i64 {
    let is_negative = ty.starts_with('s') && word >> (bits(ty) - 1) == 1;
    word as i64 - (i64::from(is_negative) << bits(ty))
}

fn fused(c: u64, (a, b): (u64, u64)) -> u64 {
    let sum = f64::from_bits(a).mul_add(f64::from_bits(b), f64::from_bits(c));
    match [b, c, a].into_iter().find(|&word| f64::from_bits(word).is_nan()) {
        Some(nan) => nan | 1 << 51,
        None if sum.is_nan() => 0xfff8 << 48,
        None => sum.to_bits(),
    }
}

fn block(factors: &str, pairs: &[(u64, u64)], sum: &str, c: u64) -> u64 {
    let products = pairs.iter().map(|&(a, b)| {
        let (a, b) = (decoded(factors, a), decoded(factors, b));
        (a.0 * b.0, a.1 + b.1)
    });
    let terms = Vec::from_iter(products.chain([decoded(sum, c)]));
    let floor = if sum == "f16" { -21 } else { -133 };
    let top = terms.iter().filter(|term| term.0 != 0.0).map(|term| term.1).fold(floor, i32::max);
    let unit = 2f64.powi(top - 25);
    let result = encoded(sum, terms.iter().map(|term| (term.0 / unit).trunc() * unit).sum());
    if decoded(sum, result).0 == 0.0 { 0 } else { result }
}

/// A float's value and exponent. A subnormal has the least normal exponent.
fn decoded(ty: &str, word: u64) -> (f64, i32) {
    let (e, f) = float_fields(ty).expect("a float");
    let word = if ty == "tf32" { word >> 13 << 13 } else { word };
    let (field, fraction) = ((word >> f) as i32 % (1i32 << e), (word % (1 << f)) as f64);
    let exponent = field.max(1) - ((1 << (e - 1)) - 1);
    let magnitude = match field {
        0 => fraction * 2f64.powi(exponent - f),
        _ if field < (1 << e) - 1 => (fraction + 2f64.powi(f)) * 2f64.powi(exponent - f),
        _ if fraction == 0.0 => f64::INFINITY,
        _ => f64::NAN,
    };
    (if word >> (e + f) == 1 { -magnitude } else { magnitude }, exponent)
}

/// An f16 is rounded to nearest, and an f32 toward zero.
fn encoded(ty: &str, value: f64) -> u64 {
    let (e, f) = float_fields(ty).expect("a float");
    let (bias, sign) = ((1i32 << (e - 1)) - 1, 1u64 << (e + f));
    let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023).max(1 - bias);
    let steps = value.abs() / 2f64.powi(exponent - f);
    let steps = if ty == "f16" { steps.round_ties_even() } else { steps.trunc() };
    let magnitude = match exponent {
        _ if value.is_nan() => return sign - 1,
        _ if exponent > bias => sign - (1 << f),
        _ => (((exponent + bias - 1) as u64) << f) + steps as u64,
    };
    magnitude + if value.is_sign_negative() { sign } else { 0 }
}
