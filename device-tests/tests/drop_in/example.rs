//! `examples/drop-in`, whose programs must print what the evaluator gives for the same steps.

use imf_catalogue::{HostFunction, find};
use imf_conformance::Batch;
use imf_host_tests::Project;
use imf_needs::needs;

use crate::{partial, project_for};

const PATHS: u32 = 1 << 16;
const STEPS: u32 = 16;

fn each(name: &str, arguments: impl Iterator<Item = f32>) -> Vec<f32> {
    let column = Vec::from_iter(arguments.map(|x| u64::from(x.to_bits())));
    let inputs = Batch { rows: column.len(), columns: vec![column] };
    let results = inputs.through(&HostFunction::new(find(name).unwrap().0), 1).unwrap();
    results.columns[0].iter().map(|&bits| f32::from_bits(bits as u32)).collect()
}

fn uniform(n: u32) -> f32 {
    let n = n.wrapping_mul(2_654_435_761);
    let n = (n ^ n >> 15).wrapping_mul(2_246_822_519);
    (((n ^ n >> 13) >> 8) + 1) as f32 / (1 << 24) as f32
}

fn report() -> String {
    let (rate, volatility, steps) = (0.05_f32, 0.2_f32, STEPS as f32);
    let drift = (rate - volatility * volatility / 2.0) / steps;
    let logs = each("logf", (0..PATHS * STEPS).map(|k| uniform(2 * k)));
    let angles = (0..PATHS * STEPS).map(|k| std::f32::consts::TAU * uniform(2 * k + 1));
    let normals = logs.iter().zip(each("cosf", angles)).map(|(log, cos)| (-2.0 * log).sqrt() * cos);
    let growths = each("expf", normals.map(|normal| drift + volatility / steps.sqrt() * normal));
    let discount = each("expf", [-rate].into_iter())[0];
    let payoffs = Vec::from_iter(growths.chunks(STEPS as usize).map(|path| {
        let step = |(spot, sum), growth| (spot * growth, sum + spot * growth);
        let (_, sum): (f32, f32) = path.iter().copied().fold((100.0_f32, 0.0_f32), step);
        discount * (sum / steps - 95.0).max(0.0)
    }));
    let price = payoffs.iter().copied().map(f64::from).sum::<f64>() / f64::from(PATHS);
    let bytes = payoffs.iter().flat_map(|payoff| payoff.to_le_bytes());
    let checksum = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |checksum, byte| {
        (checksum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("price {price:.3}, checksum {checksum:016x}\n")
}

fn project(compiler: &str) -> Project {
    project_for(compiler, &partial(&["cosf", "expf", "fmaxf", "logf", "rsqrtf", "sqrtf"]), &[])
}

/// Both programs find about the same price, but only the one with imf has the evaluator's bits.
fn assert_reports(as_it_is: &str, with_imf: &str) {
    assert_eq!(with_imf, report());
    assert_ne!(as_it_is, with_imf);
    let price = |line: &str| line.split([' ', ',']).nth(1).unwrap().parse::<f64>().unwrap();
    approx::assert_abs_diff_eq!(price(as_it_is), price(with_imf), epsilon = 0.1);
}

const BUILD: &str = "env DIST=dist OUT=out \"$REPOSITORY\"/examples/drop-in/build";

#[needs("cmake", "icpx")]
#[test]
fn in_sycl() {
    let project = project("icpx");
    project.run(&format!("{BUILD} sycl"));
    assert_reports(&project.run("out/as_it_is"), &project.run("out/with_imf"));
}

#[needs("cmake", "nvcc")]
#[test]
fn in_cuda_with_no_hardware_exponential_left() {
    let project = project("nvcc");
    project.run(&format!("{BUILD} cuda"));
    let [before, after] =
        ["as_it_is", "with_imf"].map(|name| project.run(&format!("cuobjdump -ptx out/{name}")));
    assert!(before.contains("ex2.approx"), "{before}");
    assert!(after.contains("simulate") && !after.contains("ex2.approx"), "{after}");
}

#[needs("cmake", "nvcc", "nvidia-gpu")]
#[test]
fn in_cuda_on_a_gpu() {
    let project = project("nvcc");
    project.run(&format!("{BUILD} cuda"));
    assert_reports(&project.run("out/as_it_is"), &project.run("out/with_imf"));
}
