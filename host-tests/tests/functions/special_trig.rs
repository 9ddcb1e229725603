//! Special values, exact cases and symmetries of the trigonometric functions, roots and norms.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use imf_catalogue::{Definition, HostFunction, find};
use imf_conformance::Batch;
use imf_conformance::inputs::Domain;
use imf_host_tests::oracle;

const INF: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;

/// A stem, arguments and the result, which in f32 is rounded once more.
const CASES: &[(&str, &[f64], f64)] = &[
    ("sin", &[0.0], 0.0),
    ("sin", &[INF], NAN),
    ("cos", &[0.0], 1.0),
    ("cos", &[INF], NAN),
    ("tan", &[0.0], 0.0),
    ("tan", &[INF], NAN),
    ("sinpi", &[0.0], 0.0),
    ("sinpi", &[0.5], 1.0),
    ("sinpi", &[1.0], 0.0),
    ("sinpi", &[-3.0], -0.0),
    ("sinpi", &[8388607.5], -1.0),
    ("sinpi", &[3e38], 0.0),
    ("sinpi", &[INF], NAN),
    ("cospi", &[0.0], 1.0),
    ("cospi", &[0.5], 0.0),
    ("cospi", &[-1.5], 0.0),
    ("cospi", &[16777215.0], -1.0),
    ("cospi", &[3e38], 1.0),
    ("cospi", &[INF], NAN),
    ("asin", &[0.0], 0.0),
    ("asin", &[1.0], FRAC_PI_2),
    ("asin", &[1.0000002], NAN),
    ("acos", &[1.0], 0.0),
    ("acos", &[-0.0], FRAC_PI_2),
    ("acos", &[-1.0], PI),
    ("acos", &[-INF], NAN),
    ("atan", &[0.0], 0.0),
    ("atan", &[1.0], FRAC_PI_4),
    ("atan", &[INF], FRAC_PI_2),
    ("atan2", &[0.0, 0.0], 0.0),
    ("atan2", &[0.0, -0.0], PI),
    ("atan2", &[0.0, 2.0], 0.0),
    ("atan2", &[0.0, -2.0], PI),
    ("atan2", &[2.0, 0.0], FRAC_PI_2),
    ("atan2", &[2.0, -0.0], FRAC_PI_2),
    ("atan2", &[3e38, INF], 0.0),
    ("atan2", &[3e38, -INF], PI),
    ("atan2", &[INF, -3e38], FRAC_PI_2),
    ("atan2", &[INF, INF], FRAC_PI_4),
    ("atan2", &[INF, -INF], 3.0 * FRAC_PI_4),
    ("atan2", &[INF, NAN], NAN),
    ("atan2", &[NAN, 0.0], NAN),
    ("cbrt", &[0.0], 0.0),
    ("cbrt", &[27.0], 3.0),
    ("cbrt", &[16581375.0], 255.0),
    ("cbrt", &[INF], INF),
    ("rcbrt", &[0.0], INF),
    ("rcbrt", &[64.0], 0.25),
    ("rcbrt", &[INF], 0.0),
    ("hypot", &[3.0, -4.0], 5.0),
    ("hypot", &[-0.0, -0.0], 0.0),
    ("hypot", &[-3e38, 0.0], 3e38),
    ("hypot", &[NAN, -INF], INF),
    ("hypot", &[1.0, NAN], NAN),
    ("rhypot", &[-0.0, 0.0], INF),
    ("rhypot", &[-INF, NAN], 0.0),
    ("rhypot", &[NAN, 0.0], NAN),
    ("norm3d", &[2.0, -3.0, 6.0], 7.0),
    ("norm3d", &[NAN, NAN, -INF], INF),
    ("norm3d", &[0.0, NAN, 1.0], NAN),
    ("rnorm3d", &[0.0, -0.0, 0.0], INF),
    ("rnorm3d", &[INF, NAN, 1.0], 0.0),
    ("norm4d", &[1.0, 2.0, -2.0, 4.0], 5.0),
    ("norm4d", &[NAN, INF, NAN, 0.0], INF),
    ("rnorm4d", &[1.0, -1.0, 1.0, 1.0], 0.5),
    ("rnorm4d", &[0.0, 0.0, 0.0, NAN], NAN),
];

/// Odd in their first argument, and even in it.
const ODD: [&str; 8] = ["sin", "tan", "sinpi", "asin", "atan", "atan2", "cbrt", "rcbrt"];
const EVEN: [&str; 8] =
    ["cos", "cospi", "hypot", "rhypot", "norm3d", "rnorm3d", "norm4d", "rnorm4d"];

struct Format {
    suffix: &'static str,
    sign: u64,
    encode: fn(f64) -> u64,
}

const FORMATS: [Format; 2] = [
    Format { suffix: "f", sign: 1 << 31, encode: |x| (x as f32).to_bits().into() },
    Format { suffix: "", sign: 1 << 63, encode: f64::to_bits },
];

impl Format {
    fn function(&self, stem: &str) -> &'static Definition {
        find(&format!("{stem}{}", self.suffix)).unwrap().0
    }

    /// The bits, or none for a NaN.
    fn number(&self, bits: u64) -> Option<u64> {
        (bits & !self.sign <= (self.encode)(INF)).then_some(bits)
    }

    fn results(&self, stem: &str, inputs: &Batch) -> Vec<Vec<Option<u64>>> {
        let function = self.function(stem);
        let width = function.symbol.signature.results().len();
        let columns = inputs.through(&HostFunction::new(function), width).unwrap().columns;
        let numbers = |column: Vec<u64>| column.into_iter().map(|x| self.number(x)).collect();
        columns.into_iter().map(numbers).collect()
    }

    fn assert_gives(&self, stem: &str, arguments: &[f64], expected: f64) {
        let inputs: Vec<u64> = arguments.iter().copied().map(self.encode).collect();
        let result = HostFunction::new(self.function(stem)).call(&inputs).unwrap()[0];
        let expected = self.number((self.encode)(expected));
        assert_eq!(self.number(result), expected, "{stem}{}{arguments:?}", self.suffix);
    }
}

#[test]
fn special_values_and_exact_cases() {
    for format in FORMATS {
        for &(stem, arguments, expected) in CASES {
            format.assert_gives(stem, arguments, expected);
        }
    }
    for (x, expected) in [(0.0, INF), (-0.0, -INF), (-1.0, NAN), (INF, 0.0), (0.25, 2.0)] {
        FORMATS[1].assert_gives("rsqrt", &[x], expected);
    }
}

#[test]
fn symmetries_are_exact() {
    for format in FORMATS {
        for (stems, flip) in [(ODD, format.sign), (EVEN, 0)] {
            for stem in stems {
                let mut inputs = Domain::of(format.function(stem)).sample(20_000);
                let results = format.results(stem, &inputs).remove(0);
                let mirrored: Vec<_> = results.iter().map(|it| it.map(|x| x ^ flip)).collect();
                inputs.columns[0].iter_mut().for_each(|x| *x ^= format.sign);
                assert!(format.results(stem, &inputs)[0] == mirrored, "{stem}{}", format.suffix);
            }
        }
    }
}

#[test]
fn both_at_once_are_the_same_as_each_alone() {
    for format in FORMATS {
        for (both, each) in [("sincos", ["sin", "cos"]), ("sincospi", ["sinpi", "cospi"])] {
            let inputs = Domain::of(format.function(both)).sample(20_000);
            let alone = each.map(|stem| format.results(stem, &inputs).remove(0));
            assert!(format.results(both, &inputs) == alone, "{both}{}", format.suffix);
        }
    }
}

/// In f64 the reduction takes a third word of π only close to a multiple of its step.
#[test]
fn sines_hold_at_every_distance_from_a_zero() {
    let zeros = (0..20).map(|n| FRAC_PI_2 * (3f64.powi(n) + f64::from(n % 2)));
    let around =
        |zero: f64| (4..52).flat_map(move |n| [-1.3, 1.7].map(|by| zero + by * 0.5f64.powi(n)));
    let angles: Vec<u64> = zeros.flat_map(around).map(f64::to_bits).collect();
    let inputs = Batch { rows: angles.len(), columns: vec![angles] };
    for stem in ["sin", "cos"] {
        let judge = oracle(stem).unwrap();
        for (&x, result) in inputs.columns[0].iter().zip(&FORMATS[1].results(stem, &inputs)[0]) {
            let verdict = judge.judge(&[x], &[result.unwrap()]);
            assert!(verdict.is_ok(), "{stem}({x:#x}): {verdict:?}");
        }
    }
}

/// In each binade, the convergents of a continued fraction give the floats nearest to a multiple
/// of π/2, where a reduction loses most.
#[test]
fn reduction_survives_the_worst_cancellation() {
    for (format, precision, exponents) in [(&FORMATS[0], 24, 128), (&FORMATS[1], 53, 1024)] {
        let angles = (1..=exponents).flat_map(|e| near_right_angles(e - precision, precision));
        let angles: Vec<u64> = angles.map(format.encode).collect();
        let inputs = Batch { rows: angles.len(), columns: vec![angles] };
        for stem in ["sin", "cos", "tan"] {
            let judge = oracle(&format.function(stem).symbol.name).unwrap();
            for (&x, result) in inputs.columns[0].iter().zip(&format.results(stem, &inputs)[0]) {
                let verdict = judge.judge(&[x], &[result.unwrap()]);
                assert!(verdict.is_ok(), "{stem}{}({x:#x}): {verdict:?}", format.suffix);
            }
        }
    }
}

/// The last few m·2^`scale`, with m below 2^`precision`, that come ever nearer to a multiple of π/2.
fn near_right_angles(scale: i32, precision: i32) -> Vec<f64> {
    let pi = rug::Float::with_val(1400, rug::float::Constant::Pi);
    let mut rest = (pi.recip() << (scale + 1)).fract();
    let mut denominators = vec![0.0, 1.0];
    loop {
        rest.recip_mut();
        let &[.., before, last] = denominators.as_slice() else { unreachable!() };
        let next = rest.clone().floor().to_f64().mul_add(last, before);
        if next >= 2f64.powi(precision) {
            return denominators.iter().rev().take(3).map(|m| m * 2f64.powi(scale)).collect();
        }
        denominators.push(next);
        rest.fract_mut();
    }
}
