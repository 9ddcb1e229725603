//! The errors that `scripts/measure-errors` recorded, against MPFR and the accuracy classes.

use imf_conformance::{Batch, DeviceName, Subject};
use imf_gpu::catalogue::{Accuracy, definitions, find};
use imf_host_tests::oracle;
use imf_package::{LargestError, largest_errors};

/// The figures are cut to three decimals.
const TOLERANCE: f64 = 0.0011;

fn own_errors() -> Vec<LargestError> {
    largest_errors().into_iter().filter(|row| row.library == "imf").collect()
}

#[test]
fn every_inexact_function_is_recorded() {
    let recorded = own_errors();
    let missing = definitions().iter().filter(|it| {
        matches!(it.accuracy, Accuracy::Ulp(_) | Accuracy::Envelope(_) | Accuracy::Measured(_))
            && recorded.iter().all(|row| row.symbol != it.symbol.primary_name())
    });
    let missing = Vec::from_iter(missing.map(|definition| &definition.symbol.name));
    assert!(missing.is_empty(), "run scripts/measure-errors for {missing:?}");
}

#[test]
fn mpfr_confirms_each_recorded_error_and_its_class() {
    let mut host = Subject::open(DeviceName::Host).unwrap();
    for LargestError { symbol, ulp, input, errs_in_kind, .. } in own_errors() {
        let (definition, export) = find(symbol).unwrap();
        let call = Batch { rows: 1, columns: input.iter().map(|&bits| vec![bits]).collect() };
        let results = host.evaluate(definition, export, &call).unwrap().row(0);
        let error = oracle(&definition.symbol.name).unwrap().judge(&input, &results);
        let error = error.unwrap_or_else(|why| panic!("{symbol}({input:#x?}): {why}"));
        assert!((error - ulp).abs() < TOLERANCE, "{symbol}: MPFR finds {error}, not {ulp}");
        assert!(!errs_in_kind, "{symbol} has a wrong special value");
    }
}
