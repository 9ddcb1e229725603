//! Conversions to and from fp4, fp6, ue8m0 and tf32, and stochastic ones. The small formats are
//! lists of their values, which are searched.

use rug::Float;
use rug::float::{Round, Special};

use super::Words;
use super::lane::{lane_by_lane, lanes};
use crate::oracle::format::{BF16, F16, F32, Format};
use crate::oracle::names::look_up;
use crate::oracle::real::real;
use crate::oracle::{Expected, Oracle};

/// So many at each distance, from zero up.
type Magnitudes = &'static [(usize, f64)];

/// Each format's bits in a pair, and its magnitudes.
const ELEMENTS: &[(&str, (u32, Magnitudes))] = &[
    ("e2m1x2", (4, &[(4, 0.5), (2, 1.0), (2, 2.0)])),
    ("e2m3x2", (8, &[(16, 0.125), (8, 0.25), (8, 0.5)])),
    ("e3m2x2", (8, &[(8, 0.0625), (4, 0.125), (4, 0.25), (4, 0.5), (4, 1.0), (4, 2.0), (4, 4.0)])),
];
const TF32: Format = Format { exponent_bits: 8, fraction_bits: 10 };

pub fn oracle(words: &Words) -> Option<Oracle> {
    let (from, to) = words.formats()?;
    let [relu, satfinite] = ["relu", "satfinite"].map(|word| words.has(word));
    let mode = words.mode();
    let rectified = move |x: &Float| if relu && *x <= 0 { real(0) } else { x.clone() };
    let pair = |rule: Box<dyn Fn(&Float) -> u64 + Send + Sync>, bits: u32| {
        Oracle::new(if from == "ff" { 2 } else { 1 }, move |x| {
            let [upper, lower] = match *x {
                [upper, lower] => [upper, lower].map(|bits| F32.decode(bits)),
                _ => [x[0] >> 16, x[0] % 65536].map(|bits| BF16.decode(bits)),
            };
            Expected::Bits(rule(&upper) << bits | rule(&lower))
        })
    };
    let unpacked = |rule: Box<dyn Fn(u64) -> Expected + Send + Sync>, bits: u32| {
        Oracle::new(1, move |x| {
            Expected::Pair(16, [0, bits].map(|shift| rule((x[0] >> shift) % (1 << bits))).into())
        })
    };
    Some(if let Some((bits, runs)) = look_up(ELEMENTS, to) {
        let values = magnitudes(runs);
        pair(Box::new(move |x| nearest(&values, rectified(x).to_f64())), bits)
    } else if let Some((bits, runs)) = look_up(ELEMENTS, from) {
        let values = magnitudes(runs);
        let signed = Vec::from_iter(values.iter().copied().chain(values.iter().map(|x| -x)));
        let value = move |code: u64| rectified(&real(signed[code as usize % signed.len()]));
        unpacked(Box::new(move |code| Expected::nearest(F16, &value(code))), bits)
    } else if to == "ue8m0x2" {
        pair(Box::new(move |x| scale(x.to_f64().abs(), mode, satfinite)), 8)
    } else if from == "ue8m0x2" {
        let value =
            |code| if code == 255 { real(Special::Nan) } else { real(1) << (code as i32 - 127) };
        unpacked(Box::new(move |code| Expected::nearest(BF16, &value(code))), 8)
    } else if to == "tf32" {
        lane_by_lane(1, [(F32, 1); 2], false, move |x| {
            let bits = TF32.encode(&rectified(&x[0]), mode);
            Expected::nearest(F32, &TF32.decode(finite_if(satfinite, TF32, bits)))
        })
    } else if words.has("rs") {
        let (format, _) = lanes(to)?;
        Oracle::new(3, move |x| {
            let lane = |place: usize| {
                let (value, random) = (rectified(&F32.decode(x[1 - place])), x[2] >> (16 * place));
                let bits = finite_if(satfinite, format, stochastic(format, &value, random));
                Expected::nearest(format, &format.decode(bits))
            };
            Expected::Pair(16, [lane(0), lane(1)].into())
        })
    } else {
        return None;
    })
}

fn magnitudes(runs: &[(usize, f64)]) -> Vec<f64> {
    let gaps = runs.iter().flat_map(|&(count, gap)| vec![gap; count]);
    gaps.scan(0.0, |next, gap| Some(std::mem::replace(next, *next + gap))).collect()
}

/// The code of the nearest value, and of two the even one. A NaN gives the highest.
fn nearest(values: &[f64], x: f64) -> u64 {
    if x.is_nan() {
        return values.len() as u64 - 1;
    }
    let is_passed = |code: &usize| {
        let midpoint = (values[code - 1] + values[*code]) / 2.0;
        x.abs() > midpoint || x.abs() == midpoint && code.is_multiple_of(2)
    };
    let code = (1..values.len()).filter(is_passed).count();
    (code + if x.is_sign_negative() { values.len() } else { 0 }) as u64
}

fn scale(magnitude: f64, mode: Round, satfinite: bool) -> u64 {
    let power = |code: &u64| (*code as f64 - 127.0).exp2();
    let code = match mode {
        _ if magnitude.is_nan() => return 255,
        Round::Up => (0..255).find(|code| power(code) >= magnitude).unwrap_or(255),
        _ => (0..=255).rfind(|code| power(code) <= magnitude).unwrap_or(0),
    };
    code.min(if satfinite { 254 } else { 255 })
}

fn finite_if(satfinite: bool, format: Format, bits: u64) -> u64 {
    bits - u64::from(satfinite && format.magnitude(bits) == format.infinity())
}

/// Toward zero, once the random bits have been added as a fraction of a step.
fn stochastic(format: Format, x: &Float, random: u64) -> u64 {
    let dropped = F32.fraction_bits - format.fraction_bits;
    let nudge = real(random % (1 << dropped)) << (format.ulp_exponent(x) - dropped as i32);
    let sum = x.clone() + nudge.copysign(x);
    let overflows = sum.get_exp().is_some_and(|exponent| exponent > format.overflow_exponent());
    format.encode(&sum, if overflows { Round::Nearest } else { Round::Zero })
}
