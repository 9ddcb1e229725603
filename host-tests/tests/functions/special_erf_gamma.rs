//! Special values, exact cases and symmetries of the error functions and the gamma functions.

use imf_catalogue::{HostFunction, find};
use imf_conformance::inputs::Domain;

const INF: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;

/// A stem, and arguments with their results.
const CASES: &[(&str, &[(f64, f64)])] = &[
    ("erf", &[(0.0, 0.0), (-0.0, -0.0), (6.0, 1.0), (INF, 1.0), (-INF, -1.0)]),
    ("erfc", &[(0.0, 1.0), (-0.0, 1.0), (28.0, 0.0), (INF, 0.0), (-INF, 2.0)]),
    ("erfcx", &[(0.0, 1.0), (-0.0, 1.0), (-27.0, INF), (INF, 0.0), (-INF, INF)]),
    ("cdfnorm", &[(0.0, 0.5), (-0.0, 0.5), (INF, 1.0), (-INF, 0.0)]),
    ("erfinv", &[(0.0, 0.0), (-0.0, -0.0), (1.0, INF), (-1.0, -INF), (1.5, NAN), (-INF, NAN)]),
    ("erfcinv", &[(0.0, INF), (-0.0, INF), (1.0, 0.0), (2.0, -INF), (-1e-30, NAN), (2.5, NAN)]),
    ("cdfnorminv", &[(0.0, -INF), (0.5, 0.0), (1.0, INF), (-1e-30, NAN), (1.5, NAN), (INF, NAN)]),
    ("tgamma", &[(0.0, INF), (-0.0, -INF), (-1.0, NAN), (-3e38, NAN), (-INF, NAN)]),
    ("tgamma", &[(172.0, INF), (INF, INF), (-200.5, -0.0), (-201.5, 0.0)]),
    ("lgamma", &[(1.0, 0.0), (2.0, 0.0), (0.0, INF), (-0.0, INF), (-1.0, INF), (-3e38, INF)]),
    ("lgamma", &[(INF, INF), (-INF, INF)]),
];

fn call(name: &str, bits: u64) -> u64 {
    HostFunction::new(find(name).unwrap().0).call(&[bits]).unwrap()[0]
}

fn single(stem: &str, x: f64) -> f64 {
    f32::from_bits(call(&format!("{stem}f"), (x as f32).to_bits().into()) as u32).into()
}

fn double(stem: &str, x: f64) -> f64 {
    f64::from_bits(call(stem, x.to_bits()))
}

#[test]
fn special_values() {
    for &(stem, cases) in CASES {
        for &(x, expected) in cases.iter().chain(&[(NAN, NAN)]) {
            // The text tells zeros apart, and NaNs not.
            let results = [single(stem, x), double(stem, x)];
            assert_eq!(format!("{results:?}"), format!("{:?}", [expected; 2]), "{stem}({x})");
        }
    }
}

/// 13! and 22! are the last that the formats hold.
#[test]
fn factorials_are_exact() {
    let mut factorial = 1.0;
    for n in (1..=23).map(f64::from) {
        assert_eq!(double("tgamma", n), factorial, "tgamma({n})");
        assert!(n > 14.0 || single("tgamma", n) == factorial, "tgammaf({n})");
        factorial *= n;
    }
}

#[test]
fn erf_and_its_inverse_are_exactly_odd() {
    for (name, sign) in [("erff", 31), ("erfinvf", 31), ("erf", 63), ("erfinv", 63)] {
        let definition = find(name).unwrap().0;
        let function = HostFunction::new(definition);
        let mut inputs = Domain::of(definition).ordinary_sample(20_000);
        let mut mirrored = inputs.through(&function, 1).unwrap().columns.remove(0);
        mirrored.iter_mut().chain(&mut inputs.columns[0]).for_each(|x| *x ^= 1 << sign);
        assert!(inputs.through(&function, 1).unwrap().columns[0] == mirrored, "{name}");
    }
}
