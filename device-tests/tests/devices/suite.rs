//! The conformance suite, on each kind of device.

use std::collections::BTreeMap;
use std::process::Command;
use std::{env, thread};

use imf_abi::{Kind, Symbol, Variant};
use imf_catalogue::{Definition, definitions, select};
use imf_conformance::{CheckOptions, DeviceName, Digests, Outcome, Subject, Verdict, check};
use imf_device_tests::{Platform, skipped, test_on};
use imf_host_tests::tools::{require, run};
use imf_needs::needs;

/// A driver compiles a program on one core, so each device gets this many at once.
const SHARES: usize = 2;

/// Functions in which some compiler has met one of its faults.
const PROVOKING: &str = "ceil floor rint llrint float2uint_rn float2ll_rz fsub_rn dsub_rn fadd_rd \
                         fadd_rn fmul_rn fmaf fmaf_rz fdiv_rn ddiv_rn dmul_rn sqrt copysignf \
                         cr_asinhf norm3d fast_expf floorf llabs trunc fmaf16 ldexpf double2int_rz \
                         short_as_bfloat16";

/// Those, and one in `step` of the rest.
fn sample(step: usize) -> Vec<&'static Definition> {
    let spread =
        definitions().iter().step_by(step).map(|definition| definition.symbol.name.as_str());
    select(&Vec::from_iter(PROVOKING.split_whitespace().chain(spread))).unwrap()
}

/// On a GPU, all. A CPU runtime takes minutes over the complex functions and the correctly rounded
/// ones in f64, which share most of their code, so it gets one in nine of those. `imf check` runs all.
fn affordable(platform: Platform) -> Vec<&'static Definition> {
    let is_long = |definition: &&Definition| {
        let Symbol { family, variant, format, .. } = *definition.symbol;
        family == "complex" || (variant, format) == (Variant::CorrectlyRounded, Some(Kind::F64))
    };
    let (long, short): (Vec<_>, Vec<_>) = definitions().iter().partition(is_long);
    let step = if platform.info().gpu { 1 } else { 9 };
    short.into_iter().chain(long.into_iter().step_by(step)).collect()
}

fn outcomes(device: DeviceName, chosen: &[&'static Definition], contexts: bool) -> Vec<Outcome> {
    let options =
        CheckOptions { exhaustive: false, contexts, digests: Digests::committed(), saving: false };
    let report = check(&mut Subject::open(device).unwrap(), chosen, &options, &|_| {}).unwrap();
    assert_eq!(report.probe.faults(), [""; 0], "{device}");
    report.outcomes
}

fn failures_among(outcomes: Vec<Outcome>, device: &str) -> Vec<String> {
    let (all, mut passed, mut failures) = (outcomes.len(), 0, Vec::new());
    let mut skips = BTreeMap::<String, usize>::new();
    for outcome in outcomes {
        let (name, form) = (outcome.row.name(), outcome.form);
        match outcome.verdict {
            Verdict::Passed { .. } => passed += 1,
            Verdict::Skipped(why) => *skips.entry(format!("{form}: {why}")).or_default() += 1,
            Verdict::Undecided { questions, .. } => {
                *skips
                    .entry(format!("{form}: only hardware can settle {questions}"))
                    .or_default() += 1;
            }
            Verdict::Failed(how) => failures.push(format!("{device}, {form}, {name}: {how:x?}")),
        }
    }
    skips.iter().for_each(|(why, count)| skipped(&format!("{count} on {device}, {why}")));
    assert!(passed > all / 2, "only {passed} of {all} passed on {device}");
    failures
}

fn assert_pass(device: DeviceName, chosen: &[&'static Definition], contexts: bool) {
    let all = thread::scope(|scope| {
        let share = |first| Vec::from_iter(chosen.iter().copied().skip(first).step_by(SHARES));
        let start = |first| scope.spawn(move || outcomes(device, &share(first), contexts));
        let started = Vec::from_iter((0..SHARES).map(start));
        started.into_iter().flat_map(|it| it.join().unwrap()).collect()
    });
    let failures = failures_among(all, &device.to_string());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn every_function_gives_the_committed_bits(platform: Platform) {
    assert_pass(platform.device(), &affordable(platform), false);
}
test_on!(every_function_gives_the_committed_bits: Drivers);

fn a_sample_is_right_in_context(platform: Platform) {
    assert_pass(platform.device(), &sample(100), true);
}
test_on!(a_sample_is_right_in_context: Drivers);

#[needs("xe")]
#[test]
fn a_sample_is_right_in_the_machine_code_of_intels_gpus() {
    assert_pass("xe:bmg".parse().unwrap(), &sample(50), true);
    // Each of the first five meets a fault of the compiler.
    let few = ["fsub_rn", "fdiv_rn", "float2uint_rn", "ceil", "lgammaf", "expf", "vaddss4"];
    let few = select(&few).unwrap();
    for name in ["xe:pvc", "xe:dg2"] {
        assert_pass(name.parse().unwrap(), &few, true);
    }
}

#[needs("xe")]
#[test]
fn the_vendors_library_of_an_intel_gpu_is_spelt_out() {
    let side = |name: &str| Subject::open_side(name.parse().unwrap()).unwrap().side().to_string();
    assert_eq!(side("xe:bmg/builtins"), "xe:bmg/builtins");
    assert!(["xe:bmg/intel", "xe:bmg/builtins"].contains(&&*side("xe:bmg/vendor")));
}

/// Two releases of Intel's runtime cannot share a process, so this test starts itself again.
#[needs("icpx")]
#[test]
fn the_runtime_inside_dpcpp_gives_the_committed_bits() {
    const INSIDE: &str = "IMF_TEST_INSIDE_DPCPP";
    if env::var_os(INSIDE).is_some() {
        assert_pass(Platform::IntelCpu.device(), &affordable(Platform::IntelCpu), false);
        assert_pass(Platform::IntelCpu.device(), &sample(usize::MAX), true);
    } else {
        require("icpx");
        let mut again = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/with-sycl"));
        again.arg(env::current_exe().unwrap()).args(["--exact", thread::current().name().unwrap()]);
        assert!(run(again.env(INSIDE, "1")).contains("1 passed"));
    }
}
