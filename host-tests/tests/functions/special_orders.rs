//! `jn` and `yn` of large orders, against their integrals.

use imf_gpu::catalogue::{HostFunction, find};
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
