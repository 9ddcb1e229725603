//! The evidence in the functions' declarations, against MPFR and the accuracy classes.

use std::collections::BTreeSet;
use std::fs;

use imf_catalogue::{Accuracy, HostFunction, WorstCase, definitions};
use imf_host_tests::oracle;

/// The figures are cut to three decimals.
const TOLERANCE: f64 = 0.0011;

#[test]
fn just_the_inexact_functions_declare_a_worst_case() {
    let wrong = definitions().iter().filter(|it| {
        matches!(it.accuracy, Accuracy::Ulp(_) | Accuracy::Envelope(_) | Accuracy::Measured(_))
            != it.worst.is_some()
    });
    let wrong = Vec::from_iter(wrong.map(|definition| &definition.symbol.name));
    assert!(wrong.is_empty(), "see what `cargo xtask errors` finds for {wrong:?}");
}

#[test]
fn mpfr_confirms_each_declared_error_and_its_class() {
    for definition in definitions() {
        let Some(WorstCase { ulp, input }) = definition.worst else { continue };
        let name = &definition.symbol.name;
        let results = HostFunction::new(definition).call(input).unwrap();
        let error = oracle(name).unwrap().judge(input, &results);
        let error = error.unwrap_or_else(|why| panic!("{name}({input:#x?}): {why}"));
        assert!(
            approx::abs_diff_eq!(error, ulp, epsilon = TOLERANCE),
            "{name}: MPFR finds {error}, not {ulp}"
        );
    }
}

#[test]
fn the_declarations_name_just_the_fitting_scripts_that_exist() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../catalogue/coefficients");
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name());
    let files = files.map(|name| name.into_string().unwrap());
    // `fit.sollya` only holds what the others share.
    let scripts = files.filter(|name| name.ends_with(".sollya") && name != "fit.sollya");
    let named = definitions().iter().flat_map(|it| it.scripts).map(|&name| name.to_owned());
    assert_eq!(BTreeSet::from_iter(named), BTreeSet::from_iter(scripts));
}
