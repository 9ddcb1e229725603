//! The time that `imf build` takes to make its files, in memory.

use criterion::Criterion;
use imf_package::Options;

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let definitions = Vec::from_iter(imf_catalogue::definitions());
    criterion.bench_function("package/every function", |bencher| {
        bencher.iter(|| imf_package::files(&definitions, &Options::default()));
    });
    criterion.final_summary();
}
