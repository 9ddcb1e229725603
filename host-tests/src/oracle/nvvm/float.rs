//! The exact builtins on floats: `fma_rn_ftz_relu_f16x2`, `d2f_rm_ftz`, `ff_to_e4m3x2_rn`.

use rug::Float;
use rug::float::{Round, Special};

use super::Words;
use super::lane::{decode, encode, lane_by_lane, lanes, min_normal};
use crate::oracle::convert::to_integer;
use crate::oracle::format::{F16, Format};
use crate::oracle::int::{I32, I64, Int, U32, U64};
use crate::oracle::names::look_up;
use crate::oracle::real::{real, real_in};
use crate::oracle::{Expected, Oracle};

/// The number of operands, and the real result that is to be rounded in a mode.
type Operation = (usize, fn(&[Float], Round) -> Float);

const OPERATIONS: &[(&str, Operation)] = &[
    ("add", (2, |x, mode| real_in(mode, &x[0] + &x[1]))),
    ("mul", (2, |x, _| real(&x[0] * &x[1]))),
    ("div", (2, |x, _| real(&x[0] / &x[1]))),
    ("fma", (3, |x, mode| real_in(mode, x[0].mul_add_ref(&x[1], &x[2])))),
    ("rcp", (1, |x, _| real(x[0].recip_ref()))),
    ("sqrt", (1, |x, _| real(x[0].sqrt_ref()))),
    ("neg", (1, |x, _| -x[0].clone())),
    ("abs", (1, |x, _| x[0].clone().abs())),
    ("fabs", (1, |x, _| x[0].clone().abs())),
    ("ceil", (1, |x, _| x[0].clone().ceil())),
    ("floor", (1, |x, _| x[0].clone().floor())),
    ("round", (1, |x, _| x[0].clone().round_even())),
    ("trunc", (1, |x, _| x[0].clone().trunc())),
    ("saturate", (1, |x, _| saturated(x[0].clone()))),
    ("fmin", (2, |x, _| x[0].clone().min(&x[1]))),
    ("fmax", (2, |x, _| x[0].clone().max(&x[1]))),
];

const INTEGERS: &[(&str, Int)] = &[("i", I32), ("ui", U32), ("ll", I64), ("ull", U64)];

pub fn oracle(words: Words) -> Option<Oracle> {
    let Some((arity, operation)) = look_up(OPERATIONS, words.stem()) else {
        return conversion(words);
    };
    let ty = lanes(words.0.last()?)?;
    let [ftz, nan, xorsign] = ["ftz", "nan", "xorsign"].map(|word| words.has(word));
    let (mode, finish) = (words.mode(), finisher(&words, ty.0));
    Some(lane_by_lane(arity, [ty; 2], ftz, move |x| {
        finish(if nan && x.iter().any(Float::is_nan) {
            real(Special::Nan)
        } else if xorsign {
            let magnitude = operation(&[x[0].clone().abs(), x[1].clone().abs()], mode);
            if x[0].is_sign_negative() == x[1].is_sign_negative() { magnitude } else { -magnitude }
        } else {
            operation(x, mode)
        })
    }))
}

fn conversion(words: Words) -> Option<Oracle> {
    let (from, to) = words.formats()?;
    let (mode, ftz) = (words.mode(), words.has("ftz"));
    if let Some(integer) = look_up(INTEGERS, from) {
        let (format, _) = lanes(to)?;
        return Some(Oracle::new(1, move |x| encode(format, real(integer.decode(x[0])), mode)));
    }
    let source = lanes(from)?;
    if let Some(integer) = look_up(INTEGERS, to) {
        let flushed = move |bits| source.0.encode(&decode(source.0, bits, ftz), mode);
        let rule = move |x: &[u64]| to_integer(source.0, integer, mode, flushed(x[0]));
        return Some(Oracle::new(1, move |x| Expected::Bits(rule(x))));
    }
    let result = lanes(to)?;
    if to == "h" {
        let bits = move |x: &Float| if x.is_nan() { 0x7fff } else { F16.encode(x, mode) };
        return Some(lane_by_lane(1, [source, result], ftz, move |x| Expected::Bits(bits(&x[0]))));
    }
    let finish = finisher(&words, result.0);
    Some(lane_by_lane((result.1 / source.1) as usize, [source, result], ftz, move |x| {
        finish(x[0].clone())
    }))
}

fn saturated(x: Float) -> Float {
    if x > 0 { x.min(&real(1)) } else { real(0) }
}

/// Clamps, flushes and rounds a real result as a name says. Rounding is monotonic and keeps 0 and
/// 1, so clamping may come first.
fn finisher(words: &Words, format: Format) -> impl Fn(Float) -> Expected + use<> {
    let [ftz, sat, relu] = ["ftz", "sat", "relu"].map(|word| words.has(word));
    let largest = words.has("satfinite").then(|| format.decode(format.infinity() - 1));
    let (mode, least) = (words.mode(), min_normal(format));
    move |value| {
        let value = match value {
            _ if sat => saturated(value),
            _ if relu && value <= 0 => real(0),
            _ => value,
        };
        let value = match &largest {
            Some(largest) => value.clamp(&-largest.clone(), largest),
            None => value,
        };
        let unlimited = || Float::with_val_round(format.fraction_bits + 1, &value, mode).0;
        let is_flushed = ftz && unlimited().abs() < least;
        encode(format, if is_flushed { real(0).copysign(&value) } else { value }, mode)
    }
}
