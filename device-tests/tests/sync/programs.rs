//! Whole programs, built against a fresh `dist` as a user builds them.

use std::process::Output;

use imf_device_tests::skipped;
use imf_package::sync;
use imf_runtime::{Api, Unit};

use crate::{printed, select, shell};

/// The exit status of a program that finds no device.
const NO_DEVICE: i32 = 3;
const NO_WARP: &str = "its sub-groups do not have 32 lanes";

/// Holds a program to `expected`, or reports it as skipped if it finds no device.
#[track_caller]
fn assert_prints(what: &str, output: Option<Output>, expected: &str) {
    match output {
        Some(output) if output.status.code() == Some(NO_DEVICE) => {
            let why = String::from_utf8_lossy(&output.stderr);
            skipped(&format!("{what} is built but not run: {}", why.trim()));
        }
        Some(output) => assert_eq!(printed(output), expected, "{what}"),
        None => {}
    }
}

/// What `examples/histogram` must print.
fn survey() -> String {
    let mut state = 1u32;
    let mut random = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        u64::from(state >> 17)
    };
    let samples = Vec::from_iter((0..1 << 20).map(|_| random() + random()));
    let count = |bin| format!(" {}", samples.iter().filter(|&&sample| sample >> 13 == bin).count());
    let (sum, highest) = (samples.iter().sum::<u64>(), samples.iter().max().unwrap());
    format!("sum {sum}, highest {highest}, bins{}\n", String::from_iter((0..8).map(count)))
}

#[test]
fn the_example_gives_one_result_in_cuda_opencl_and_sycl() {
    let expected = survey();
    assert!(include_str!("../../../examples/histogram/README.md").contains(&expected));
    for (tool, arguments) in [
        ("nvcc", "cuda"),
        ("cc", "opencl lib/imf-sync.spv Intel"),
        ("cc", "opencl src/imf-sync.cl Intel"),
        ("icpx", "sycl"),
    ] {
        let example = format!("examples/histogram/run {arguments}");
        assert_prints(&example, shell(&[tool], &[], &format!("$REPOSITORY/{example}")), &expected);
    }
}

#[test]
fn sycl_calls_each_kind_of_signature_and_hears_of_sub_groups_that_are_no_warps() {
    let script =
        "icpx -fsycl -O2 -Wall -Wextra -Werror -I $DIST/include calls.cpp $DIST/lib/imf-sync-sycl.o
        ./a.out
        ./a.out narrow";
    let Some(output) = shell(&["icpx"], &[("calls.cpp", include_bytes!("calls.cpp"))], script)
    else {
        return;
    };
    let text = printed(output);
    let (in_warps, narrow) = text.split_once('\n').unwrap();
    let (loads, votes, sum) = (64 * (4 + 6 - 3 - 1 + 7), 16 + 64 * 10, 63 * 64 / 2);
    let expected = format!(
        "loads {loads}, votes {votes}, matches 32, flags 0 9, ticket 4, total 32, replicas {sum} {sum}, copies 63"
    );
    assert_eq!(in_warps, expected);
    assert!(narrow.contains(NO_WARP), "{narrow}");
}

#[test]
fn opencl_without_warps_refuses_a_warp_function_and_says_why() {
    let kernel = "__kernel void k(__global unsigned *p) { *p = __imf_nvvm_activemask(); }";
    let source = sync::opencl_source(&select(&["nvvm_activemask"])) + kernel;
    for info in imf_runtime::devices(Api::OpenCl)
        .map_err(|why| skipped(&why.to_string()))
        .unwrap_or_default()
    {
        // A lone source is OpenCL C 1.2, which has no warps on any device.
        let error =
            imf_runtime::open(&info).unwrap().load(&[Unit::OpenClC(source.clone())]).unwrap_err();
        assert!(error.to_string().contains("needs a device with sub-groups of 32"), "{error}");
    }
}

#[test]
fn native_multimem_reaches_every_replica_where_multicast_exists() {
    let script = "nvcc -std=c++17 -arch=sm_90 -I $DIST/include multimem.cu -ldl
        ./a.out each
        ./a.out";
    let output = shell(&["nvcc"], &[("multimem.cu", include_bytes!("multimem.cu"))], script);
    assert_prints("the test of native multimem", output, &"136 passed, 0 failed\n".repeat(2));
}
