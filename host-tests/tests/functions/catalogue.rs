//! What holds of every function: a row, a body, an oracle, digests, and no needless f64.

use std::collections::HashSet;

use imf_abi::{Kind, Variant};
use imf_catalogue::{Accuracy, definitions, type_of};
use imf_conformance::Digests;
use imf_host_tests::oracle;
use imf_ir::{Format, Plain, Space, Target};
use imf_ptx_backend::Ptx;
use imf_spirv_backend::Spirv;

/// The catalogue is made from the rows, so only a list that is kept apart can show a lost one.
#[test]
fn every_function_that_has_digests_is_in_the_catalogue() {
    let names: HashSet<&str> = definitions().iter().map(|it| it.symbol.name.as_str()).collect();
    let lines = include_str!("../../../conformance/digests.tsv").lines().skip(1);
    let pinned = lines.map(|line| line.split_once(['\t', '/']).unwrap().0);
    assert_eq!(Vec::from_iter(pinned.filter(|name| !names.contains(name))), [""; 0]);
}

#[test]
fn every_function_has_an_oracle() {
    assert!(oracle("no_such_function").is_none());
    let names = definitions().iter().map(|definition| definition.symbol.name.as_str());
    assert_eq!(Vec::from_iter(names.filter(|name| oracle(name).is_none())), [""; 0]);
}

#[test]
fn no_name_is_exported_twice() {
    let mut seen = HashSet::new();
    for export in imf_abi::symbols().iter().flat_map(|symbol| symbol.all_exports()) {
        assert!(seen.insert(export.name.clone()), "{}", export.name);
    }
}

#[test]
fn every_function_outside_the_fast_class_has_committed_digests() {
    let digests = Digests::committed();
    for definition in definitions() {
        let (name, fast) =
            (&definition.symbol.name, matches!(definition.accuracy, Accuracy::Fast(_)));
        assert_eq!(digests.covers(name), !fast, "{name}");
    }
}

#[test]
fn only_functions_of_f64_use_f64() {
    for definition in definitions() {
        let signature = &definition.symbol.signature;
        let kinds: Vec<Kind> = [signature.arguments(), signature.results()].concat();
        let may_use_it = definition.symbol.variant == Variant::CorrectlyRounded;
        let needs_it = may_use_it || kinds.into_iter().any(|it| type_of(it) == Format::F64.into());
        assert_eq!(definition.needs_f64(), needs_it, "{}", definition.symbol.name);
        if !needs_it {
            for target in [&Plain as &dyn Target, &Spirv, &Ptx::OLDEST] {
                let lowered = imf_lower::lower(&definition.by_value(Space::Generic), target);
                assert!(!lowered.uses(Format::F64), "{}", definition.symbol.name);
            }
        }
    }
}
