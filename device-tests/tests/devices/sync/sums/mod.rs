//! Exact sums in whole programs. Their trials run with those of the other effects.

mod host;

use imf_needs::needs;

use super::{printed, shell};

const ARRAYS: [(&str, &str); 1] = [("arrays.cpp", include_str!("arrays.cpp"))];
const NVCC: &str = "nvcc -std=c++17 -Werror all-warnings -I $DIST/include -x cu arrays.cpp";

#[needs("icpx")]
#[test]
fn device_arrays_in_sycl() {
    let script = "icpx -fsycl -fp-model=precise -Wall -Wextra -Werror -I $DIST/include arrays.cpp \
                  $DIST/lib/imf-sync-sycl.o; ./a.out";
    assert!(printed(shell(&["icpx"], &ARRAYS, script)).ends_with(" passed, 0 failed\n"));
}

#[needs("nvcc", "nvidia-gpu")]
#[test]
fn device_arrays_in_cuda_with_fast_math() {
    let script = format!("{NVCC} -O2 --use_fast_math; ./a.out");
    assert!(printed(shell(&["nvcc"], &ARRAYS, &script)).ends_with(" passed, 0 failed\n"));
}

#[needs("nvcc")]
#[test]
fn device_arrays_compile_for_cuda() {
    printed(shell(&["nvcc"], &ARRAYS, &format!("{NVCC} -ptx")));
}

#[needs("mpicc", "mpiexec")]
#[test]
fn the_example_gives_one_result_from_1_2_and_5_ranks() {
    let output = printed(shell(&["mpicc", "mpiexec"], &[], "$REPOSITORY/examples/mpi-sum/run"));
    let mut sum = rug::Float::new(400);
    for k in 1..=1_000_000u32 {
        sum += f64::from(k % 2 * 2) / f64::from(k) - 1.0 / f64::from(k);
    }
    let exact = output
        .lines()
        .map(|line| line.split([' ', ',']).skip_while(|&word| word != "exact").nth(1));
    assert_eq!(
        Vec::from_iter(exact.map(|text| text.unwrap().parse::<f64>().unwrap())),
        [sum.to_f64(); 3]
    );
    let readme = include_str!("../../../../../examples/mpi-sum/README.md");
    assert!(readme.contains(output.lines().next().unwrap()), "{output}");
}
