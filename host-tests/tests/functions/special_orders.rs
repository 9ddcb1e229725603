//! `jn` and `yn` of large orders, against their integrals.

use imf_catalogue::{HostFunction, find};
use imf_host_tests::oracle;
use rayon::prelude::*;

/// Judges both functions in both formats, and gives the largest error of each.
fn judged(calls: &[(i32, f64)]) -> [(&'static str, f64); 4] {
    ["jnf", "ynf", "jn", "yn"].map(|name| {
        let (function, oracle) = (HostFunction::new(find(name).unwrap().0), oracle(name).unwrap());
        let error = |&(n, x): &(i32, f64)| {
            let bits = if name.ends_with('f') { (x as f32).to_bits().into() } else { x.to_bits() };
            let call = [u64::from(n as u32), bits];
            let verdict = oracle.judge(&call, &function.call(&call).unwrap());
            verdict.unwrap_or_else(|why| panic!("{name}({n}, {x:e}): {why}"))
        };
        (name, calls.par_iter().map(error).reduce(|| 0.0, f64::max))
    })
}

/// An x so many ∛n from the turning point.
fn beside_turn(n: i32, widths: f64) -> (i32, f64) {
    let order = f64::from(n).abs();
    (n, order + widths * order.cbrt())
}

/// Each row has the nearest f64, and its error in ULP by mpmath.
#[test]
fn the_integrals_are_far_more_precise_than_f64() {
    let rows: [(&str, u64, f64, f64, f64); 10] = [
        ("jn", 129, 1.0, 2.9481227876169832e-257, 0.0452),
        ("yn", 129, 1.0, -8.370047053133733e+253, 0.4091),
        ("jn", 129, 100.0, 2.1751640164552015e-08, 0.2299),
        ("yn", 129, 100.0, -179632.27888346813, 0.4805),
        ("jn", 129, 129.0, 0.08852526624195585, 0.2589),
        ("yn", 129, 129.0, -0.15333643228434438, 0.2684),
        ("jn", 129, 131.0, 0.11807441048626667, 0.0995),
        ("yn", 129, 131.0, -0.09500469013110167, 0.0554),
        ("jn", 700, 10000.0, -0.0036410560995564297, 0.0082),
        ("yn", 700, 10000.0, 0.007110642377836657, 0.2409),
    ];
    for (name, n, x, nearest, error) in rows {
        let found = oracle(name).unwrap().judge(&[n, x.to_bits()], &[nearest.to_bits()]).unwrap();
        assert!((found - error).abs() < 0.005, "{name}({n}, {x}): {found}");
    }
}

#[test]
fn every_region_is_right() {
    let mut calls = vec![(100_000_000, 1e9), (129, 0.4), (-129, 45.0), (-1001, -1e20), (500, 1e-9)];
    for n in [129, -54_321, i32::MAX] {
        calls.extend([-20.0, -11.3, -6.2, 0.0, 5.9, 11.5].map(|widths| beside_turn(n, widths)));
        calls.extend([1.6, 1.65, 1e3].map(|ratio| (n, ratio * f64::from(n).abs())));
    }
    judged(&calls);
}

#[test]
#[ignore = "it takes a core-minute, and prints the figures of docs/results.md"]
fn largest_errors_by_order() {
    let mut random = fastrand::Rng::with_seed(1);
    for (low, high) in [(7, 12), (12, 24), (24, 28), (28, 31)] {
        let call = |i: u32| {
            let n = (f64::from(low) + random.f64() * f64::from(high - low)).exp2() as i32 + 1;
            match i % 4 {
                0 => beside_turn(n, -random.f64() * f64::from(n).powf(2.0 / 3.0).min(120.0)),
                1 => beside_turn(n, random.f64() * 26.0 - 13.0),
                2 => (n, f64::from(n) * (1.0 + random.f64() * 2.0)),
                _ => (n, f64::from(n) * (random.f64() * 40.0).exp2()),
            }
        };
        println!("2^{low} to 2^{high}: {:.1?}", judged(&Vec::from_iter((0..400).map(call))));
    }
}
