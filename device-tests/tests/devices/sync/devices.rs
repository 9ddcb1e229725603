//! The library against the model, on each kind of device.

use imf_catalogue::{Effect, Need};
use imf_conformance::effects::{Form, Trials};
use imf_conformance::{DeviceName, Subject, Verdict};
use imf_device_tests::{Platform, skipped, test_on};
use imf_needs::needs;
use imf_runtime::{Api, Info};

use super::{sample, select};

pub(super) fn check(
    info: &Info,
    form: Form,
    effects: &[&'static Effect],
    alter: &dyn Fn(String) -> String,
) -> Vec<Verdict> {
    let name = if info.api == Api::Cuda { DeviceName::Cuda } else { DeviceName::OpenCl };
    let (mut subject, mut trials) =
        (Subject::open(name(info.index)).unwrap(), Trials::new(effects));
    trials.compile(&mut subject, form, alter).unwrap();
    effects.iter().map(|one| trials.run(&mut subject, one).unwrap().remove(0).verdict).collect()
}

/// A function may be skipped only for something that the device or the form is known to lack.
pub(super) fn assert_agrees(info: &Info, form: Form, effects: &[&'static Effect]) {
    let verdicts = check(info, form, effects, &|text| text);
    let mut reasons = Vec::new();
    for (one, verdict) in effects.iter().zip(verdicts) {
        let is_absent = |need: &Need| match need {
            Need::F16 => !info.f16,
            Need::F64 => !info.f64,
            Need::Multimem => true,
            Need::Clusters => info.sm.is_some_and(|sm| sm < 90),
            Need::Polling | Need::AddressSpaces => false,
            _ if need.is_cuda() => info.api != Api::Cuda,
            _ => !info.warps || form == Form::OldSource,
        };
        match verdict {
            Verdict::Passed { .. } => {}
            Verdict::Skipped(why) if one.needs().iter().any(is_absent) => reasons.push(why),
            verdict => panic!("{} as {form} on {}: {verdict:?}", one.symbol.name, info.name),
        }
    }
    reasons.sort();
    for same in reasons.chunk_by(|a, b| a == b) {
        skipped(&format!("{} functions as {form} on {}: {}", same.len(), info.name, same[0]));
    }
}

fn every_function_agrees_with_the_model(platform: Platform) {
    let info = platform.info();
    assert!(info.warps, "{} has no warps", info.name);
    assert_agrees(&info, Form::for_device(&info)[0], &sample(1));
}
test_on!(every_function_agrees_with_the_model: IntelCpu, Cuda);

/// Drivers are slow to build them all; `imf check sync` does.
fn a_sample_agrees_in_every_other_form(platform: Platform) {
    let mut effects = sample(11);
    let emulated = select(&[
        "nvvm_atom_cas_gen_us",
        "nvvm_atom_add_gen_?",
        "nvvm_atom_??c_gen_ui",
        "nvvm_mem???",
    ]);
    effects.retain(|one| emulated.iter().all(|other| other.symbol.name != one.symbol.name));
    effects.extend(emulated);
    let info = platform.info();
    let has_all = matches!(platform, Platform::IntelCpu | Platform::Cuda);
    for &form in &Form::for_device(&info)[usize::from(has_all)..] {
        assert_agrees(&info, form, &effects);
    }
}
test_on!(a_sample_agrees_in_every_other_form: Drivers);

#[needs("intel-opencl")]
#[test]
fn a_broken_library_fails() {
    let faults = [
        // The mask of a vote is ignored.
        ("nvvm_vote_ballot_sync", "sub_group_ballot(v1).x;", "sub_group_ballot(v1).x; v0 = ~0u;"),
        // A lane reads the neighbour of its source.
        ("nvvm_shfl_sync_down_i32", "sub_group_shuffle(", "WRONG_LANE("),
        // A compare-and-swap stores without comparing, which only contention shows.
        ("nvvm_atom_inc_gen_ui", "atomic_compare_exchange_strong_explicit(", "BLIND_STORE("),
    ];
    let alter = |text: String| {
        let macros = "#define WRONG_LANE(x, lane) sub_group_shuffle(x, (lane) ^ 1)\n\
                      #define BLIND_STORE(p, old, x, order, other, scope) atomic_store(p, x)\n";
        macros.to_owned() + &faults.iter().fold(text, |text, fault| text.replace(fault.1, fault.2))
    };
    let effects = select(&faults.map(|fault| fault.0));
    let verdicts = check(&Platform::IntelCpu.info(), Form::LinkedSource, &effects, &alter);
    for (one, verdict) in effects.iter().zip(verdicts) {
        assert!(matches!(verdict, Verdict::Failed(_)), "{}: {verdict:?}", one.symbol.name);
    }
}
