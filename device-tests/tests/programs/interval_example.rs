//! `examples/interval` prints one checksum everywhere: that of MPFR's results.

use std::sync::LazyLock;

use imf_needs::needs;

use crate::directed::{Round, add, div, mul, sqrt};
use crate::{example, opencl_example_prints, workshop};

const EQUATIONS: u32 = 1 << 16;

fn coefficient(n: u32) -> f32 {
    let hash = n.wrapping_mul(2_654_435_761);
    let hash = (hash ^ hash >> 15).wrapping_mul(2_246_822_519);
    ((hash >> 8) + 1) as f32 / (1 << 20) as f32
}

/// The lower bound, the estimate and the upper bound.
fn root(equation: u32) -> [f32; 3] {
    let [a, b, c] = [0, 1, 2].map(|k| coefficient(3 * equation + k));
    [Round::Down, Round::Nearest, Round::Up].map(|outer| {
        let inner = outer.reverse();
        let discriminant = add(mul(b, b, inner), mul(4.0 * a, c, inner), inner);
        div(2.0 * c, add(b, sqrt(discriminant, inner), inner), outer)
    })
}

static REPORT: LazyLock<String> = LazyLock::new(|| {
    let bytes = (0..EQUATIONS).flat_map(root).flat_map(f32::to_le_bytes);
    let checksum = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |checksum, byte| {
        (checksum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{EQUATIONS} of {EQUATIONS} estimates within their bounds, checksum {checksum:016x}\n")
});

fn assert_runs(compiler: &str, target: &str) {
    assert_eq!(example(compiler, &format!("interval/run {target}")), *REPORT);
}

#[test]
fn on_the_cpu() {
    assert_runs("cc", "cpu");
}

#[needs("icpx")]
#[test]
fn in_sycl() {
    assert_runs("icpx", "sycl");
}

#[needs("nvcc")]
#[test]
fn in_cuda_it_builds_and_says_that_it_finds_no_gpu() {
    let script = r#"CUDA_VISIBLE_DEVICES= "$REPOSITORY"/examples/interval/run cuda"#;
    let output = workshop(&["nvcc"]).shell(script).output().unwrap();
    assert_eq!(output.status.code(), Some(3), "{output:?}");
}

#[needs("nvcc", "nvidia-gpu")]
#[test]
fn in_cuda_on_a_gpu() {
    assert_runs("nvcc", "cuda");
}

#[needs("intel-opencl")]
#[test]
fn in_opencl_on_intels_cpu_runtime() {
    opencl_example_prints("interval/run opencl", "Intel", &REPORT);
}

#[needs("pocl")]
#[test]
fn in_opencl_on_pocl() {
    opencl_example_prints("interval/run opencl", "Portable", &REPORT);
}

#[needs("nvidia-opencl")]
#[test]
fn in_opencl_on_a_gpu() {
    opencl_example_prints("interval/run opencl", "NVIDIA", &REPORT);
}

#[test]
fn the_readme_shows_the_checksum() {
    assert!(include_str!("../../../examples/interval/README.md").contains(REPORT.as_str()));
}
