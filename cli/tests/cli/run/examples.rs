//! `examples/unedited`, on the CPU's runtimes.

use std::fs;

use imf_catalogue::Function;
use imf_host_tests::Project;
use imf_needs::needs;

use super::{quietly, sh};

/// Builds an example under `imf run`, and finds one output from all the runtimes.
fn agrees(example: &str, api: &str) -> Project {
    let project = Project::new(&["icpx"]);
    let steps = format!(
        r#"cp -r "$REPOSITORY/examples/unedited/." .; rm -rf {example}/out
        imf run ./build {example} {api}; cd {example}
        for runtime in dpcpp venv pocl; do ../on $runtime imf run ./{api} $runtime.npy; done
        imf diff dpcpp.npy venv.npy; imf diff dpcpp.npy pocl.npy"#
    );
    quietly(&project, &steps);
    project
}

/// `spectrum`, step by step in Rust.
fn spectrum() -> Vec<f32> {
    const COUNT: usize = 1001;
    let [pow, hypot, exp, log10, sin, cos] =
        ["powf", "hypotf", "expf", "log10f", "sinf", "cosf"].map(|it| Function::find(it).unwrap());
    let each = |function: &Function, arguments: &[f32]| {
        let mut results = vec![0.0_f32; arguments.len()];
        function.map(arguments, &mut results).unwrap();
        results
    };
    let one = |function, x| each(function, &[x])[0];
    let loudness: f32 = pow.call((10.0_f32, 0.35_f32)).unwrap();
    let samples = Vec::from_iter((0..COUNT).map(|i| {
        let t = i as f32 / COUNT as f32;
        let offset = 5.0 * (t - 0.5);
        loudness * one(&exp, -offset * offset) * one(&sin, 900.0 * t * t + 40.0 * t)
    }));
    let mut levels = Vec::from_iter((0..COUNT).map(|k| {
        let step = std::f32::consts::PI * k as f32 / COUNT as f32;
        let angles = Vec::from_iter((0..COUNT).map(|i| step * i as f32));
        let sum = |wave| samples.iter().zip(each(wave, &angles)).map(|(x, y)| x * y).sum::<f32>();
        20.0 * one(&log10, hypot.call((sum(&cos), sum(&sin))).unwrap())
    }));
    levels.push(levels.iter().sum());
    levels
}

#[needs("icpx", "pocl", "cmake")]
#[test]
fn a_cmake_project_with_host_inputs_and_a_serial_sum_gives_the_evaluators_bits() {
    let project = agrees("spectrum", "sycl");
    let expected = Vec::from_iter(spectrum().iter().flat_map(|level| level.to_le_bytes()));
    assert!(fs::read(project.path("spectrum/dpcpp.npy")).unwrap()[128..] == expected);
    quietly(&project, "imf audit spectrum/sycl");
}

#[needs("icpx", "pocl")]
#[test]
fn a_makefile_with_fast_math_agrees_only_when_it_is_rebuilt() {
    let project = agrees("nbody", "sycl");
    quietly(&project, "imf audit nbody/sycl");
    sh(&project, "./build nbody sycl; cd nbody; imf run ./sycl a.npy; imf diff a.npy dpcpp.npy")
        .exits(1)
        .warns("was not built with imf");
}

#[needs("icpx", "pocl", "cmake", "eigen")]
#[test]
fn eigen_in_a_kernel_agrees() {
    quietly(&agrees("arm", "sycl"), "imf audit arm/sycl");
}

#[needs("icpx", "pocl")]
#[test]
fn vector_built_ins_agree_only_under_imf() {
    let project = agrees("shade", "opencl");
    let plain = "for runtime in venv pocl; do ../on $runtime ./opencl $runtime.npy; done";
    sh(&project, &format!("cd shade; {plain}; imf diff venv.npy pocl.npy"))
        .exits(1)
        .prints("differ");
}
