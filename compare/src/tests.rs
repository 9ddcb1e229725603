//! Records as a later imf reads them: one in which `tanf` has other last bits and another range.

use std::fs;

use imf_cases::Source;
use imf_catalogue::Definition;
use imf_conformance::inputs::Domain;
use imf_conformance::{DeviceName, Probe, Report, Subject};
use serde_json::{Value, json};

use crate::record::{
    self, Content, Entry, Generator, Inputs, Origin, Plan, Recording, Sampler, Shard,
};
use crate::recorded::compare;
use crate::{Calls, Detail, Finding, OwnInputs, Side, State};

const DETAIL: Detail = Detail { examples: 2, plots: true };

fn named(name: &str) -> &'static Definition {
    imf_catalogue::find(name).unwrap().0
}

/// `tanf` with the body of `name` and the ordinary range up to `end`.
fn planted(name: &str, end: f64) -> &'static Definition {
    let (tanf, mut changed) = (named("tanf"), named(name).clone());
    (changed.symbol, changed.accuracy) = (tanf.symbol, tanf.accuracy);
    changed.ordinary = Vec::from([0.0..end]);
    assert_ne!(Domain::of(&changed).sample(1 << 10), Domain::of(tanf).sample(1 << 10));
    Box::leak(Box::new(changed))
}

fn read(path: &str) -> Vec<Recording> {
    record::read(&fs::read(path).unwrap()[..]).unwrap()
}

/// What the imf that has `definition` and this numerics version records of `side`.
fn recorded(side: &str, definition: &'static Definition, numerics_version: u32) -> Recording {
    let mut subject = Subject::open_side(side.parse().unwrap()).unwrap();
    let entries = vec![Sampler::new(false).entry(&mut subject, definition, None).unwrap()];
    let plan = Plan { numerics_version, ..Plan::new(&[definition], Inputs::Sample, Shard::WHOLE) };
    let text = record::write(&[Recording { origin: Origin::of(&subject), plan, entries }]);
    record::read(text.unwrap().as_bytes()).unwrap().remove(0)
}

fn side(Recording { origin, plan, .. }: &Recording) -> Side {
    let (label, origin) = (origin.side.to_string(), origin.clone());
    Side { label, origin, numerics_version: plan.numerics_version, inputs: plan.inputs }
}

fn finding(reader: &'static Definition, recordings: &[&Recording]) -> Finding {
    let symbol = reader.symbol.primary_name();
    let entries = recordings.iter().map(|it| it.entries.iter().find(|it| it.symbol == symbol));
    let sides = Vec::from_iter(recordings.iter().copied().map(side));
    compare(&symbol, Some(reader), &sides, &Vec::from_iter(entries), DETAIL)
}

#[test]
fn version_1_gives_the_same_counts_values_errors_and_plots() {
    let [cuda, intel, nvidia, cpu] = ["cuda-h100", "intel-cpu", "imf-h100", "imf-intel-cpu"]
        .map(|name| read(&format!("../examples/samples/{name}.imf")).remove(0));
    let kept = read("tests/version-1/merged.imf");
    let later = planted("cr_tanf", 3.0);
    for sides in
        [&[&cuda, &intel][..], &[&nvidia, &cpu], &[&cuda, &cpu, &kept[1]], &[&kept[0], &kept[1]]]
    {
        let [before, after] = [named("tanf"), later].map(|reader| json!(finding(reader, sides)));
        assert!(after["plot"]["points"].as_u64() > Some(500), "{}", after["note"]);
        assert_eq!(before, after);
    }
}

#[test]
fn version_1_gives_the_same_on_a_file() {
    let recordings = read("tests/version-1/file.imf");
    let sides = Vec::from_iter(recordings.iter().map(side));
    let entries = Vec::from_iter(recordings.iter().map(|it| Some(&it.entries[..])));
    let mut own = OwnInputs::new(&sides, &entries, Detail { examples: 1, plots: false }, false);
    let cases = Source::open("tests/version-1/cases.csv".as_ref(), None).unwrap().batch().unwrap();
    let mut calls = Calls::gather(&cases).pop().unwrap();
    calls.definition = planted("cr_tanf", 3.0);
    own.add(&calls, vec![None, None]).unwrap();
    let mut after = json!(own.finish()[0]);
    let labels = after.to_string().replace("\"side\":\"host", "\"side\":\"file:host");
    after = serde_json::from_str(&labels).unwrap();
    let before: Value = serde_json::from_str(include_str!("../tests/version-1/file.json")).unwrap();
    assert!(before.as_array().unwrap().contains(&after) && after["differing"] == 3, "{after}");
}

#[test]
fn numerics_versions_compare_and_version_2_needs_no_evaluator() {
    // No imf that reads them here can give the results of version 4.
    let (third, fourth) = (planted("cr_tanf", 3.0), planted("fast_tanf", 5.0));
    let kept = read("tests/version-1/merged.imf");
    let [own, vendors] = ["host", "host/vendor"].map(|side| recorded(side, third, 3));

    let changed = finding(third, &[&kept[0], &own]);
    assert_eq!((changed.counted, &changed.numerics_pairs[..]), (1 << 19, &[[0, 1]][..]));
    assert_eq!([0, 1].map(|it| changed.sides[it].not_right), [Some(changed.differing), Some(0)]);
    assert!(changed.differing > 0 && changed.largest_ulp == Some(1));
    // A vendor's results are not explained by imf's version, and an old record loses nothing.
    let against = finding(third, &[&kept[1], &own]);
    assert_eq!(against.counted, finding(third, &[&kept[1], &kept[0]]).counted);
    assert!(against.differing > 0 && against.numerics_pairs.is_empty());

    let [before, after] = [third, fourth].map(|reader| json!(finding(reader, &[&own, &vendors])));
    assert!(after["differing"].as_u64() > Some(0) && after["plot"]["points"].as_u64() > Some(500));
    assert_eq!(before, after);
    let across = finding(fourth, &[&kept[0], &own]);
    assert!(across.counted == 1 << 10 && across.differing > 0 && across.differs_by_numerics());
}

#[test]
fn version_2_counts_what_a_call_by_call_comparison_does() {
    for name in ["tanf", "sincos", "lrintf", "powf"] {
        let definition = named(name);
        let [own, vendors] = ["host", "host/vendor"].map(|side| recorded(side, definition, 2));
        let found = finding(definition, &[&own, &vendors]);
        let inputs = Generator::of(definition).first(found.counted);
        let [a, b] = ["host", "host/vendor"].map(|side| {
            let mut subject = Subject::open_side(side.parse().unwrap()).unwrap();
            let results =
                subject.evaluate(definition, imf_catalogue::find(name).unwrap().1, &inputs);
            record::with_one_nan(definition, results.unwrap())
        });
        let differing = (0..inputs.rows).filter(|&row| !a.agrees_with(&b, row)).count() as u64;
        assert_eq!((found.state, found.differing), (State::Differs, differing), "{name}");
        assert!(found.counted >= 1 << 11, "{name}");
    }
}

#[test]
fn damaged_calls_still_differ_and_say_why_they_show_nothing() {
    let tanf = named("tanf");
    let [own, vendors] = ["host", "host/vendor"].map(|side| recorded(side, tanf, 2));
    for (key, value) in [
        ("rows", json!(0)),
        ("rows", json!(1000)),
        ("rows", json!(u64::MAX)),
        ("columns", json!(3)),
        ("columns", json!(5)),
        ("leading", json!(1 << 20)),
        ("bytes", json!("AAAA")),
    ] {
        let mut entry = json!(vendors.entries[0]);
        entry["ran"]["stored"]["calls"][key] = value;
        let entries = vec![serde_json::from_value(entry).unwrap()];
        let found = finding(tanf, &[&own, &Recording { entries, ..vendors.clone() }]);
        assert_eq!(found.state, State::Differs);
        assert!(found.note.is_some_and(|note| note.ends_with("damaged")), "{key}");
    }
}

#[test]
fn an_entry_holds_the_faults_of_the_probe() {
    let probe = Probe { keeps_subnormals: false, fuses_fma: true };
    let report = Report { probe, outcomes: Vec::new(), digests: Default::default() };
    let mut host = Subject::open(DeviceName::Host).unwrap();
    let entry = Sampler::new(false).entry(&mut host, named("ceilf16"), Some(&report)).unwrap();
    let Entry { content: Content::Ran(_), failures, .. } = entry else { panic!("it ran") };
    assert_eq!(failures, ["FAILED the probe: it flushes subnormals to zero"]);
}
