//! The special functions against MPFR where each is worst: where two pieces or methods meet, and next
//! to its zeros.

use imf_catalogue::{HostFunction, find};
use imf_host_tests::{beside_zeros, oracle};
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
    let eighths = multiples(0.125, 40.0).flat_map(|x| [x, -x]);
    // Each gap 1 - x² at an edge, as 1 - x.
    let gaps = quarters(-9, 0).chain(quarters(2, 10).map(|w| (-w).exp()));
    let tails = gaps.map(|gap| gap / (1.0 + (1.0 - gap).sqrt())).filter(|&tail| tail > 0.0);
    match stem {
        "erf" => multiples(1.0 / 15.0, 4.0).chain(multiples(1.0 / 9.0, 6.0)).collect(),
        "erfc" | "cdfnorm" => eighths.collect(),
        "erfcx" => eighths.chain(quarters(8, 27)).collect(),
        "erfinv" => tails.flat_map(|tail| [1.0 - tail, tail - 1.0]).filter(|&x| x != 0.0).collect(),
        "erfcinv" => tails.flat_map(|tail| [tail, 2.0 - tail]).collect(),
        "cdfnorminv" => tails.flat_map(|tail| [tail / 2.0, 1.0 - tail / 2.0]).collect(),
        "tgamma" | "lgamma" => quarters(-4, 8).flat_map(|x| [x, -x]).collect(),
        "i0" | "i1" => multiples(0.25, 16.0).collect(),
        _ => quarters(-2, 49).chain(multiples(0.5, 32.0)).collect(),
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
                let input = [bits.saturating_add_signed(distance)];
                let verdict = oracle.judge(&input, &function.call(&input).unwrap());
                assert!(verdict.is_ok(), "{name}({:#x}): {verdict:?}", input[0]);
            }
        });
    }
}

#[test]
fn the_error_is_relative_next_to_every_zero() {
    let stems = ["lgamma", "j0", "j1", "y0", "y1"];
    for name in stems.into_iter().flat_map(|stem| [format!("{stem}f"), stem.to_owned()]) {
        let (function, oracle) =
            (HostFunction::new(find(&name).unwrap().0), oracle(&name).unwrap());
        let inputs = beside_zeros(&name);
        assert!(inputs.len() > 1000, "{name}");
        inputs.into_par_iter().for_each(|input| {
            let verdict = oracle.judge(&[input], &function.call(&[input]).unwrap());
            assert!(verdict.is_ok(), "{name}({input:#x}): {verdict:?}");
        });
    }
}
