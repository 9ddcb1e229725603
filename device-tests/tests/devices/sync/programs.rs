//! Whole programs, built against a fresh `dist` as a user builds them.

use imf_device_tests::{Platform, test_on};
use imf_needs::needs;
use imf_package::sync;
use imf_runtime::Unit;

use super::{printed, select, shell};

/// The exit status of a program that finds no device.
const NO_DEVICE: i32 = 3;
const NO_WARP: &str = "its sub-groups do not have 32 lanes";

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

fn assert_example_runs(tool: &str, arguments: &str) {
    let script = format!("$REPOSITORY/examples/histogram/run {arguments}");
    assert_eq!(printed(shell(&[tool], &[], &script)), survey(), "{arguments}");
}

#[test]
fn the_readme_shows_the_examples_result() {
    assert!(include_str!("../../../../examples/histogram/README.md").contains(&survey()));
}

#[needs("intel-opencl")]
#[test]
fn the_example_gives_it_in_opencl() {
    assert_example_runs("cc", "opencl lib/imf-sync.spv Intel");
    assert_example_runs("cc", "opencl src/imf-sync.cl Intel");
}

#[needs("icpx")]
#[test]
fn the_example_gives_it_in_sycl() {
    assert_example_runs("icpx", "sycl");
}

#[needs("nvcc", "nvidia-gpu")]
#[test]
fn the_example_gives_it_in_cuda_on_a_gpu() {
    assert_example_runs("nvcc", "cuda");
}

#[needs("nvcc")]
#[test]
fn the_example_builds_in_cuda_and_says_that_it_finds_no_gpu() {
    let output =
        shell(&["nvcc"], &[], "CUDA_VISIBLE_DEVICES= $REPOSITORY/examples/histogram/run cuda");
    assert_eq!(output.status.code(), Some(NO_DEVICE), "{output:?}");
}

#[needs("icpx")]
#[test]
fn sycl_calls_each_kind_of_signature_and_hears_of_sub_groups_that_are_no_warps() {
    let script =
        "icpx -fsycl -O2 -Wall -Wextra -Werror -I $DIST/include calls.cpp $DIST/lib/imf-sync-sycl.o
        ./a.out
        ./a.out narrow";
    let output = shell(&["icpx"], &[("calls.cpp", include_str!("calls.cpp"))], script);
    let text = printed(output);
    let (in_warps, narrow) = text.split_once('\n').unwrap();
    let (loads, votes, sum) = (64 * (4 + 6 - 3 - 1 + 7), 16 + 64 * 10, 63 * 64 / 2);
    let expected = format!(
        "loads {loads}, votes {votes}, matches 32, flags 0 9, ticket 4, total 32, replicas {sum} {sum}, copies 63"
    );
    assert_eq!(in_warps, expected);
    assert!(narrow.contains(NO_WARP), "{narrow}");
}

fn opencl_without_warps_refuses_a_warp_function_and_says_why(platform: Platform) {
    let kernel = "__kernel void k(__global unsigned *p) { *p = __imf_nvvm_activemask(); }";
    let source = sync::opencl_source(&select(&["nvvm_activemask"])) + kernel;
    // A lone source is OpenCL C 1.2, which has no warps on any device.
    let error = imf_runtime::open(&platform.info())
        .unwrap()
        .load(&[Unit::OpenClC(source.clone())])
        .unwrap_err();
    assert!(error.to_string().contains("needs a device with sub-groups of 32"), "{error}");
}
test_on!(opencl_without_warps_refuses_a_warp_function_and_says_why: IntelCpu, Pocl, OpenClGpu);

/// What `multimem.cu` prints when `script` runs it.
fn multimem(script: &str) -> String {
    let build = "nvcc -std=c++17 -arch=sm_90 -I $DIST/include multimem.cu -ldl";
    let files = [("multimem.cu", include_str!("multimem.cu"))];
    printed(shell(&["nvcc"], &files, &format!("{build}\n{script}")))
}

#[needs("nvcc")]
#[test]
fn the_test_of_multimem_builds_and_says_that_it_finds_no_gpu() {
    assert_eq!(multimem("CUDA_VISIBLE_DEVICES= ./a.out each || echo $?"), format!("{NO_DEVICE}\n"));
}

#[needs("nvcc", "nvidia-gpu")]
#[test]
fn emulated_multimem_reaches_every_replica_on_a_gpu() {
    assert_eq!(multimem("./a.out each"), "136 passed, 0 failed\n");
}

#[test]
#[ignore = "needs several GPUs with multicast"]
fn native_multimem_reaches_every_replica() {
    assert_eq!(multimem("./a.out"), "136 passed, 0 failed\n");
}
