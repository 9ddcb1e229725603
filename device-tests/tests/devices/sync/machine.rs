//! NVIDIA's hardware elsewhere: what is refused, what SYCL gives, and that the trials can fail.

use imf_conformance::Verdict;
use imf_conformance::effects::Form;
use imf_device_tests::{Platform, test_on};
use imf_needs::needs;
use imf_package::sync;
use imf_runtime::Unit;

use super::devices::check;
use super::{printed, select, shell};

/// Calls that OpenCL and SYCL refuse, each with some words of the reason.
const REFUSED: [(&str, &str, &str); 5] = [
    ("nvvm_barrier_sync_cnt", "1, 64", "waits for the whole work-group"),
    ("nvvm_exit", "", "only by returning from its kernel"),
    ("nvvm_read_ptx_sreg_smid", "", "have no multiprocessor"),
    ("nvvm_mbarrier_test_wait", "(long *)0, 0", "may never end"),
    ("nvvm_isspacep_shared", "(void *)8", "find a generic pointer in every space"),
];

fn refused_calls() -> String {
    REFUSED.map(|(name, arguments, _)| format!("__imf_{name}({arguments});\n")).concat()
}

fn opencl_refuses_what_has_no_meaning_and_says_why(platform: Platform) {
    let header = sync::header(&select(&REFUSED.map(|call| call.0)));
    let source = format!("{header}__kernel void k(void) {{\n{}}}", refused_calls());
    // With a second unit, it is the device's newest OpenCL C.
    let units = [source, "void other(void) {}".into()].map(Unit::OpenClC);
    let error = imf_runtime::open(&platform.info()).unwrap().load(&units).unwrap_err().to_string();
    assert!(REFUSED.iter().all(|call| error.contains(call.2)), "{error}");
}
test_on!(opencl_refuses_what_has_no_meaning_and_says_why: IntelCpu, Pocl);

#[needs("icpx")]
#[test]
fn sycl_refuses_the_same_and_runs_the_rest() {
    let refused = format!("#include <imf-sync.h>\nvoid k() {{\n{}}}", refused_calls());
    let script = "icpx -fsycl -O2 -Wall -Wextra -Werror -I $DIST/include machine.cpp $DIST/lib/imf-sync-sycl.o
        ./a.out
        ! icpx -fsycl -fsycl-device-only -fsyntax-only -I $DIST/include refused.cpp 2>&1";
    let files = [("machine.cpp", include_str!("machine.cpp")), ("refused.cpp", &refused)];
    let text = printed(shell(&["icpx"], &files, script));
    // In each of two groups, 64 threads copy 1 + 2 + 3, and 1.
    let expected = "copied 896, phases 128, clusters 64 256, spaces 128, ticks 128\n";
    assert!(text.starts_with(expected), "{text}");
    assert!(REFUSED.iter().all(|call| text.contains(call.2)), "{text}");
}

/// What no run shows: the instruction of Blackwell, those of a profiler, and what an old GPU refuses.
#[needs("nvcc")]
#[test]
fn nvcc_gives_the_instructions_that_no_trial_sees() {
    let source = "#include <imf-sync.cuh>
        __global__ void k(float *p) {
          *p = __imf_nvvm_redux_sync_fmin_abs_NaN(*p, __imf_nvvm_read_ptx_sreg_cluster_ctarank());
          __imf_nvvm_pm_event_mask(4);
          __imf_nvvm_mbarrier_inval((long *)p);
        }";
    let script = "nvcc -arch=sm_100f -DIMF_NATIVE_BLACKWELL -I $DIST/include -cubin --keep k.cu
        cat k.ptx
        ! nvcc -arch=sm_80 -I $DIST/include -cubin k.cu 2>&1";
    let text = printed(shell(&["nvcc"], &[("k.cu", source)], script));
    for part in ["redux.sync.min.abs.NaN.f32", "pmevent.mask 4", "mbarrier.inval", "need_sm_90"] {
        assert!(text.contains(part), "{part}: {text}");
    }
}

#[needs("intel-opencl")]
#[test]
fn a_broken_library_fails_their_trials() {
    let faults = [
        ("nvvm_barrier_cluster_wait", "barrier(IMF_SHARED_MEMORY)", ""),
        ("nvvm_mbarrier_arrive_drop", "atomic_fetch_add_explicit", "atomic_fetch_sub_explicit"),
        ("nvvm_read_ptx_sreg_clusterid_y", "get_group_id(1)", "get_group_id(0)"),
    ];
    let alter =
        |text: String| faults.iter().fold(text, |text, fault| text.replace(fault.1, fault.2));
    let effects = select(&faults.map(|fault| fault.0));
    let verdicts = check(&Platform::IntelCpu.info(), Form::LinkedSource, &effects, &alter);
    for (one, verdict) in effects.iter().zip(verdicts) {
        assert!(matches!(verdict, Verdict::Failed(_)), "{}: {verdict:?}", one.symbol.name);
    }
}
