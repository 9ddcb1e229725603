//! The complex functions on aimed inputs, and what programs expect of them beyond a bound.

use imf_abi::{Kind, Number};
use imf_catalogue::{Definition, HostFunction, find, select};
use imf_conformance::Batch;
use imf_conformance::inputs::Domain;
use imf_host_tests::{aimed_complex, oracle};
use rayon::prelude::*;

/// MPC takes milliseconds for some of these. `cargo xtask errors` takes any number.
const ROWS: usize = 2000;

fn evaluate(definition: &Definition, inputs: &Batch) -> Batch {
    let results = definition.symbol.signature.results().len();
    inputs.through(&HostFunction::new(definition), results).unwrap()
}

fn aimed(definition: &Definition, rows: usize) -> Batch {
    let (width, arguments) =
        (definition.symbol.format.unwrap().bits(), definition.symbol.operands());
    Batch { rows, columns: aimed_complex(width, arguments.len(), rows) }
}

/// The results in f64, after checking that those in f32 are the same.
fn exactly(stem: &str, arguments: &[f64]) -> Vec<f64> {
    let call = |name: &str, bits: Vec<u64>| HostFunction::new(find(name).unwrap().0).call(&bits);
    let wide = call(stem, arguments.iter().map(|it| it.to_bits()).collect()).unwrap();
    let wide = Vec::from_iter(wide.into_iter().map(f64::from_bits));
    let narrowed = |all: &[f64]| Vec::from_iter(all.iter().map(|&it| (it as f32).to_bits().into()));
    assert_eq!(call(&format!("{stem}f"), narrowed(arguments)).unwrap(), narrowed(&wide), "{stem}");
    wide
}

#[test]
fn cuts_poles_the_unit_circle_and_the_edges_satisfy_mpc() {
    select(&["complex"]).unwrap().into_par_iter().for_each(|definition| {
        let (name, inputs) = (&definition.symbol.name, aimed(definition, ROWS));
        let (results, oracle) = (evaluate(definition, &inputs), oracle(name).unwrap());
        for row in 0..inputs.rows {
            let verdict = oracle.judge(&inputs.row(row), &results.row(row));
            verdict.unwrap_or_else(|why| panic!("{name}({:x?}): {why}", inputs.row(row)));
        }
    });
}

/// The suite's corners are crossed in three arguments only.
#[test]
fn every_crossing_of_four_special_parts_follows_annex_g() {
    let magnitudes = [0.0, 1.0, 2.5, f64::INFINITY, f64::NAN];
    let parts = Vec::from_iter(magnitudes.into_iter().flat_map(|it| [it, -it]));
    for definition in select(&["cmul*", "cdiv*", "cpow*"]).unwrap() {
        let is_narrow = definition.symbol.format == Some(Kind::F32);
        let bits = |it: f64| if is_narrow { (it as f32).to_bits().into() } else { it.to_bits() };
        let rows = parts.len().pow(4);
        let column = |place| {
            (0..rows).map(|row| bits(parts[row / parts.len().pow(place) % parts.len()])).collect()
        };
        let inputs = Batch { rows, columns: (0..4).map(column).collect() };
        let (name, results) = (&definition.symbol.name, evaluate(definition, &inputs));
        let oracle = oracle(name).unwrap();
        for row in 0..rows {
            let verdict = oracle.judge(&inputs.row(row), &results.row(row));
            verdict.unwrap_or_else(|why| panic!("{name}({:x?}): {why}", inputs.row(row)));
        }
    }
}

#[test]
fn short_exact_results_are_exact() {
    let cases: [(&str, &[f64], [f64; 2]); 10] = [
        ("csqrt", &[-4.0, -0.0], [0.0, -2.0]),
        ("csqrt", &[3.0, 4.0], [2.0, 1.0]),
        ("cdiv", &[-5.0, 10.0, 3.0, 4.0], [1.0, 2.0]),
        ("cdiv", &[0.1, 0.7, 0.1, 0.7], [1.0, 0.0]),
        ("cpow", &[0.0, 1.0, 2.0, 0.0], [-1.0, 0.0]),
        ("cpow", &[-1.0, 0.0, 0.5, 0.0], [0.0, 1.0]),
        ("cpow", &[-2.0, 0.0, 3.0, 0.0], [-8.0, 0.0]),
        ("cpow", &[1.0, 1.0, 2.0, 0.0], [0.0, 2.0]),
        ("cpow", &[0.0, 0.0, 0.0, 0.0], [1.0, 0.0]),
        ("cpow", &[0.0, 0.0, 2.0, 0.0], [0.0, 0.0]),
    ];
    for (stem, arguments, expected) in cases {
        let results = exactly(stem, arguments);
        assert_eq!(format!("{results:?}"), format!("{expected:?}"), "{stem}{arguments:?}");
    }
}

#[test]
fn a_product_does_not_depend_on_the_order_of_its_factors() {
    for definition in select(&["cmul*"]).unwrap() {
        let lane = definition.symbol.format.unwrap().lane().unwrap();
        let canonical = |inputs: &Batch| {
            let results = evaluate(definition, inputs).columns.concat().into_iter();
            let is_nan = |bits: u64| bits & lane.magnitude_mask() >= lane.lowest_nan();
            Vec::from_iter(results.map(|bits| (!is_nan(bits)).then_some(bits)))
        };
        for mut inputs in [aimed(definition, 1 << 15), Domain::of(definition).sample(1 << 16)] {
            let forward = canonical(&inputs);
            inputs.columns.rotate_left(2);
            assert!(canonical(&inputs) == forward, "{}", definition.symbol.name);
        }
    }
}

#[test]
fn scalars_pair_up_into_numbers_in_this_family_alone() {
    let symbol = |name| find(name).unwrap().0.symbol;
    assert_eq!(symbol("cdivf").operands(), [Number::Complex(Kind::F32); 2]);
    assert_eq!(symbol("cexp").values(), [Number::Complex(Kind::F64)]);
    assert_eq!(symbol("cabs").values(), [Number::Real(Kind::F64)]);
    assert_eq!(symbol("sincos").values(), [Number::Real(Kind::F64); 2]);
}
