//! The evaluator's calls a second on one core, through the public API.

use std::hint::black_box;
use std::ops::Range;

use criterion::{Criterion, Throughput};
use imf_catalogue::{Function, Inputs, Scalar};

/// Calls in a `map`. The slices fit in the second-level cache.
const CALLS: usize = 1 << 14;

fn uniform(seed: u64, range: Range<f32>) -> Vec<f32> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..CALLS).map(|_| range.start + rng.f32() * (range.end - range.start)).collect()
}

fn map<R: Scalar + Default + Clone>(
    criterion: &mut Criterion,
    name: &str,
    inputs: impl Inputs + Copy,
) {
    let (function, mut results) = (Function::find(name).unwrap(), vec![R::default(); CALLS]);
    let mut group = criterion.benchmark_group("map");
    group.throughput(Throughput::Elements(CALLS as u64)).bench_function(name, |bencher| {
        bencher.iter(|| function.map(black_box(inputs), black_box(&mut results)).unwrap());
    });
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    let [x, y, z] = &[1, 2, 3].map(|seed| uniform(seed, -100.0..100.0));
    let positive = &uniform(4, 0.01..100.0);
    for name in ["fadd_rn", "fadd_rd", "fmul_ru", "fdiv_rn", "fdiv_rz", "fmaxf"] {
        map::<f32>(criterion, name, (x, y));
    }
    for name in ["floorf", "frcp_rd", "sqrtf", "rsqrtf", "logf"] {
        map::<f32>(criterion, name, positive);
    }
    map::<f32>(criterion, "fmaf", (x, y, z));
    map::<i32>(criterion, "float2int_rd", x);
    map::<imf_catalogue::half::f16>(criterion, "float2half_rn", x);

    let log = Function::find("logf").unwrap();
    criterion.bench_function("call/logf", |b| b.iter(|| log.call::<f32>(black_box(2.5f32))));
    criterion.bench_function("find/logf", |b| b.iter(|| Function::find(black_box("logf"))));
    criterion.final_summary();
}
