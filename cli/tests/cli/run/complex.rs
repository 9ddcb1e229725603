//! The complex types of C and C++ give the evaluator's bits, under `imf run` and the drop-in headers.

use imf_catalogue::{HostFunction, find};
use imf_host_tests::Project;
use imf_needs::needs;

use super::quietly;

const STD: &str = "-DLIBRARY=std '-DHEADER=<complex>'";
const CUDA_STD: &str = "-DLIBRARY=cuda::std '-DHEADER=<cuda/std/complex>'";
const THRUST: &str = "-DLIBRARY=thrust '-DHEADER=<thrust/complex.h>'";

fn project(compiler: &str) -> Project {
    let sources = [("a.cpp", include_str!("complex.cpp")), ("a.c", include_str!("complex.c"))];
    Project::new(&[compiler]).holding(&sources)
}

/// Runs a script that prints calls.
#[track_caller]
fn agrees(project: &Project, script: &str) {
    let printed = quietly(project, script);
    let mut lines = Vec::from_iter(printed.lines().map(|line| line.split_once(' ').unwrap()));
    assert!(lines.len() > 300, "{script}");
    lines.sort_unstable();
    for calls in lines.chunk_by(|a, b| a.0 == b.0) {
        let definition = find(calls[0].0).unwrap().0;
        let (function, arity) =
            (HostFunction::new(definition), definition.symbol.signature.arguments().len());
        for (name, words) in calls {
            let bits =
                Vec::from_iter(words.split(' ').map(|it| u64::from_str_radix(it, 16).unwrap()));
            let expected = function.call(&bits[..arity]).unwrap();
            assert_eq!(bits[4..][..expected.len()], expected, "{script}: {name} {words}");
        }
    }
}

#[needs("c++", "gcc")]
#[test]
fn with_gcc() {
    let project = project("c++");
    for flags in ["-std=c++11 -Ofast", "-std=c++20 -O2 -static"] {
        let build = format!("c++ -Wall -Wextra -Wpedantic -Werror {flags} {STD} a.cpp");
        agrees(&project, &format!("imf run {build}; imf run ./a.out"));
    }
    agrees(&project, "imf run gcc -Ofast a.c -lm; imf run ./a.out");
}

#[needs("icpx")]
#[test]
fn with_icx_and_in_a_sycl_kernel() {
    let project = project("icpx");
    agrees(&project, "imf run icx -O2 a.c; imf run ./a.out");
    agrees(&project, &format!("imf run icpx -fsycl {STD} a.cpp; imf run ./a.out"));
}

#[needs("nvcc")]
#[test]
fn in_nvccs_host_code() {
    let project = project("nvcc");
    for library in [CUDA_STD, THRUST] {
        agrees(&project, &format!("imf run nvcc -x cu {library} a.cpp; imf run ./a.out"));
    }
}

#[needs("nvcc", "nvidia-gpu")]
#[test]
fn in_cuda_kernels_on_a_gpu() {
    let project = project("nvcc");
    quietly(&project, "imf build --out dist >&2");
    for library in [CUDA_STD, THRUST] {
        for nvcc in ["imf run nvcc", "nvcc -include dist/include/imf_drop_in_cuda.h"] {
            agrees(&project, &format!("{nvcc} -x cu -DKERNEL {library} a.cpp; ./a.out"));
        }
    }
}

/// Without a GPU, a library that lacks a function shows that a kernel would call it.
#[needs("nvcc")]
#[test]
fn a_kernels_product_asks_a_small_library_for_cmul() {
    let project = project("nvcc");
    project.write(
        "a.cu",
        "#include HEADER\n__global__ void f(LIBRARY::complex<float> *z) { *z *= z[1]; }",
    );
    quietly(&project, "imf build expf --out dist");
    for (library, way) in [
        (CUDA_STD, "-include dist/include/imf_drop_in_cuda.h"),
        (THRUST, "-I dist/include/imf/nvcc"),
    ] {
        let printed = project.failure(&format!("nvcc -cubin {way} {library} a.cu"));
        assert!(printed.contains("add_cmulf_to_imf_build"), "{printed}");
    }
}
