//! The `cr_` functions of one f32 at the inputs nearest to midpoints and to zeros, which only their
//! accurate paths decide.

use std::collections::BTreeMap;

use imf_catalogue::{HostFunction, find, select};
use imf_host_tests::oracle;
use imf_ir::eval::SeedError;
use imf_ir::{Plain, Target};
use imf_ptx_backend::Ptx;
use imf_spirv_backend::Spirv;
use rayon::prelude::*;

const HARDEST: &str = include_str!("hardest.tsv");

/// The calls of each symbol, as an input followed by its results.
fn hardest() -> BTreeMap<&'static str, Vec<Vec<u64>>> {
    let mut calls = BTreeMap::<_, Vec<_>>::new();
    for line in HARDEST.lines().filter(|line| !line.starts_with('#')) {
        let (symbol, words) = line.split_once('\t').unwrap();
        let words = words.split('\t').map(|word| u64::from_str_radix(&word[2..], 16).unwrap());
        calls.entry(symbol).or_default().push(words.collect());
    }
    calls
}

#[test]
fn mpfr_confirms_hard_cases_of_every_function() {
    let hardest = hardest();
    let family = select(&["correctly-rounded"]).unwrap();
    for definition in family.into_iter().filter(|it| it.symbol.is_unary_f32()) {
        let (name, symbol) = (&definition.symbol.name, definition.symbol.primary_name());
        let calls = hardest.get(symbol.as_str()).unwrap_or_else(|| panic!("{name} has no case"));
        let oracle = oracle(name).unwrap();
        for call in calls {
            let error = oracle.judge(&call[..1], &call[1..]);
            let error = error.unwrap_or_else(|why| panic!("{name}({:#x}): {why}", call[0]));
            assert!(0.5 - error < 2f64.powi(-16), "{name}({:#x}) is not hard", call[0]);
        }
    }
}

#[test]
fn every_lowering_rounds_them_right_with_any_seed() {
    hardest().into_par_iter().for_each(|(symbol, calls)| {
        let definition = find(symbol).unwrap().0;
        for target in [&Plain as &dyn Target, &Spirv, &Ptx::OLDEST] {
            let function = HostFunction::for_target(definition, target);
            for steps in [-8, 0, 8] {
                let function = function.clone().with_seed_error(SeedError { steps, flush: true });
                for call in &calls {
                    let results = function.call(&call[..1]).unwrap();
                    assert_eq!(results, call[1..], "{symbol}({:#x}), seed {steps}", call[0]);
                }
            }
        }
    });
}

/// The last input on the way from one encoding up to another whose result has the first one's sign.
fn before_sign_change(sign: impl Fn(u64) -> u64, mut low: u64, mut high: u64) -> u64 {
    while high - low > 1 {
        let middle = low.midpoint(high);
        *(if sign(middle) == sign(low) { &mut low } else { &mut high }) = middle;
    }
    low
}

#[test]
fn mpfr_confirms_the_results_next_to_zeros() {
    let bessel = ["cr_j0f", "cr_j1f", "cr_y0f", "cr_y1f"].map(|name| (name, 1..200, 31));
    for (name, halves, least) in [&bessel[..], &[("cr_lgammaf", -20..6, 18)]].concat() {
        let function = HostFunction::for_target(find(name).unwrap().0, &Plain);
        let (oracle, results) = (oracle(name).unwrap(), |x: u64| function.call(&[x]).unwrap());
        let sign = |x: u64| results(x)[0] >> 31;
        let spans = halves.map(|k| [k, k + 1].map(|k| u64::from((k as f32 / 2.0).to_bits())));
        let spans = Vec::from_iter(spans.filter(|&[a, b]| sign(a) != sign(b)));
        assert!(spans.len() >= least, "{name} has only {} zeros", spans.len());
        for [a, b] in spans {
            let zero = before_sign_change(sign, a.min(b), a.max(b));
            for x in zero - 7..=zero + 8 {
                let verdict = oracle.judge(&[x], &results(x));
                verdict.unwrap_or_else(|why| panic!("{name}({x:#x}): {why}"));
            }
        }
    }
}
