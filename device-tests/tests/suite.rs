//! The whole conformance suite, on each device present.

use std::collections::BTreeMap;
use std::thread;

use imf_conformance::{CheckOptions, DeviceName, Digests, Outcome, Subject, Verdict, check};
use imf_device_tests::{skipped, subjects};
use imf_gpu::catalogue::definitions;

/// A driver compiles a program on one core, so each device gets this many at once.
const SHARES: usize = 2;

fn outcomes_of_share(device: DeviceName, share: usize) -> Vec<Outcome> {
    let options = CheckOptions { exhaustive: false, digests: Digests::committed(), saving: false };
    let chosen = Vec::from_iter(definitions().iter().skip(share).step_by(SHARES));
    let report = check(&mut Subject::open(device).unwrap(), &chosen, &options, &|_| {}).unwrap();
    assert_eq!(report.probe.faults(), [""; 0], "{device}");
    report.outcomes
}

fn failures_among(outcomes: impl Iterator<Item = Outcome>, device: &str) -> Vec<String> {
    let (mut passed, mut failures, mut skips) = (0, Vec::new(), BTreeMap::<String, usize>::new());
    for outcome in outcomes {
        let (name, form) = (&outcome.definition.symbol.name, outcome.form);
        match outcome.verdict {
            Verdict::Passed { .. } => passed += 1,
            Verdict::Skipped(why) => *skips.entry(format!("{form}: {why}")).or_default() += 1,
            Verdict::Failed(how) => failures.push(format!("{device}, {form}, {name}: {how:x?}")),
        }
    }
    skips.iter().for_each(|(why, count)| skipped(&format!("{count} on {device}, {why}")));
    assert!(passed > definitions().len() / 2, "only {passed} functions passed on {device}");
    failures
}

#[test]
fn every_device_gives_the_committed_bits() {
    let start = |subject: Subject| {
        let device = subject.name();
        let shares =
            (0..SHARES).map(|share| thread::spawn(move || outcomes_of_share(device, share)));
        (subject.description(), Vec::from_iter(shares))
    };
    let mut failures = Vec::new();
    for (device, shares) in Vec::from_iter(subjects().into_iter().map(start)) {
        let outcomes = shares.into_iter().flat_map(|share| share.join().unwrap());
        failures.extend(failures_among(outcomes, &device));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
