//! The tabulated functions against MPFR where two pieces meet, which is where each is worst.

use std::f64::consts::SQRT_2;

use imf_gpu::catalogue::{HostFunction, find};
use imf_host_tests::oracle;
use rayon::prelude::*;

/// How many floats away from each edge an input lies, on both sides.
const DISTANCES: [i64; 3] = [0, 1, 1001];

fn multiples(step: f64, last: f64) -> impl Iterator<Item = f64> + Clone {
    (1..).map(move |k| f64::from(k) * step).take_while(move |&x| x <= last)
}

/// Four to each binade from 2^`low` to 2^`high`.
fn quarters(low: i32, high: i32) -> impl Iterator<Item = f64> {
    (low..high).flat_map(|e| (4..=8).map(move |k| f64::from(k) * 2f64.powi(e - 2)))
}

/// The edges of both formats' pieces, among other points.
fn edges(stem: &str) -> Vec<f64> {
    let eighths = multiples(0.125, 30.0).flat_map(|x| [x, -x]);
    let near_one = quarters(-24, 0).map(|gap| (1.0 - gap).sqrt()).flat_map(|x| [x, -x]);
    match stem {
        "erf" => multiples(1.0 / 15.0, 4.0).chain(multiples(1.0 / 9.0, 6.0)).collect(),
        "erfc" | "erfcx" => eighths.collect(),
        "cdfnorm" => eighths.map(|x| x * SQRT_2).collect(),
        "erfinv" => near_one.filter(|&x| x != 0.0).collect(),
        "erfcinv" => near_one.map(|x| 1.0 - x).collect(),
        "cdfnorminv" => near_one.map(|x| (1.0 - x) / 2.0).collect(),
        "tgamma" | "lgamma" => quarters(-4, 8).collect(),
        "i0" | "i1" => multiples(0.25, 16.0).collect(),
        _ => quarters(-7, 2).chain(multiples(0.5, 32.0)).collect(),
    }
}

#[test]
fn every_edge_is_within_its_class() {
    let stems = "erf erfc erfcx cdfnorm erfinv erfcinv cdfnorminv tgamma lgamma i0 i1 j0 j1 y0 y1";
    for (stem, suffix) in stems.split(' ').flat_map(|stem| [(stem, "f"), (stem, "")]) {
        let definition = find(&format!("{stem}{suffix}")).unwrap().0;
        let name = &definition.symbol.name;
        let (function, oracle) = (HostFunction::new(definition), oracle(name).unwrap());
        edges(stem).into_par_iter().for_each(|edge| {
            let bits = if suffix == "f" { (edge as f32).to_bits().into() } else { edge.to_bits() };
            for distance in DISTANCES.into_iter().flat_map(|distance| [distance, -distance]) {
                let input = [bits.wrapping_add_signed(distance)];
                let verdict = oracle.judge(&input, &function.call(&input).unwrap());
                assert!(verdict.is_ok(), "{name}({:#x}): {verdict:?}", input[0]);
            }
        });
    }
}
