//! Matrix products: against the model, in the example, and under each compiler.

use std::path::{Path, PathBuf};
use std::process::Output;
use std::sync::LazyLock;

use imf_conformance::effects::Form;
use imf_device_tests::{Platform, test_on};
use imf_host_tests::Project;
use imf_needs::needs;
use imf_package::{Options, Ptx, sync, write};
use imf_runtime::compile_cuda;

use super::devices::assert_agrees;
use super::{printed, select};

/// What `nvcuda::wmma` itself makes of the example on an H100.
const CHECKSUM: &str = "checksum 9e33ec15a91ed828\n";

fn shell(tools: &[&str], files: &[(&str, &str)], script: &str) -> Output {
    static DIST: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("matrix-dist");
        write(&folder, &sync::files(&select(&["matrix"]), &Options::default())).unwrap();
        folder
    });
    Project::new(tools).using(&DIST).holding(files).shell(script).output().unwrap()
}

#[test]
fn each_function_is_an_instruction_on_hopper_alone() {
    let all = select(&["matrix"]);
    assert_eq!(all.len(), 87);
    for one in all {
        let [before, hopper, after] = [89, 90, 100].map(|sm| sync::ptx(&[one], Ptx { sm }));
        let name = &one.symbol.name;
        assert!(hopper.contains("wmma.") && !hopper.contains("shfl"), "{name}");
        assert!(!before.contains("wmma.") && !after.contains("wmma."), "{name}");
        assert!(name.starts_with("dmma") || !before.contains("f64"), "{name}");
    }
}

/// Intel's runtime is slow to build them all; `imf check matrix` does.
fn a_sample_agrees_with_the_model(platform: Platform) {
    let info = platform.info();
    let [first, second, ..] = *Form::for_device(&info) else { panic!("{}", info.name) };
    let sample = [
        "hmma_m16n16k16_ld_b",
        "hmma_m16n16k16_mma_f16f16",
        "hmma_m8n32k16_mma_f16f32",
        "hmma_m8n32k16_st_c_f16",
        "mma_tf32_m16n16k8_mma_f32",
        "imma_m32n8k16_ld_a_s8",
        "imma_m8n8k32_mma_s4",
        "dmma_m8n8k4_mma_f64",
    ];
    assert_agrees(&info, first, &select(&sample));
    assert_agrees(&info, second, &select(&["mma_bf16_m16n16k16_mma_f32", "bmma_*_xor_*"]));
}
test_on!(a_sample_agrees_with_the_model: IntelCpu, Cuda);

#[test]
fn the_readme_shows_the_examples_checksum() {
    assert!(include_str!("../../../../../examples/gemm/README.md").contains(CHECKSUM));
}

#[needs("icpx")]
#[test]
fn the_example_gives_it_in_sycl() {
    assert_eq!(printed(shell(&["icpx"], &[], "$REPOSITORY/examples/gemm/run sycl")), CHECKSUM);
}

/// Unoptimised, Intel's runtime runs the lanes one after another, with other code.
#[needs("icpx")]
#[test]
fn sycl_has_a_fragment_of_each_type_also_unoptimised() {
    let script =
        "icpx -fsycl -O0 -Wall -Wextra -Werror -I $DIST/include types.cpp $DIST/lib/imf-matrix-sycl.o
        ./a.out";
    let output = shell(&["icpx"], &[("types.cpp", include_str!("types.cpp"))], script);
    assert_eq!(printed(output), "97 97 49 25 97 193 129 ");
}

#[needs("nvcc", "nvidia-gpu")]
#[test]
fn the_example_gives_it_in_cuda_on_a_gpu() {
    for options in ["-arch=native", "-DIMF_MATRIX_PORTABLE"] {
        let script = format!("$REPOSITORY/examples/gemm/run cuda {options}");
        assert_eq!(printed(shell(&["nvcc"], &[], &script)), CHECKSUM, "{options}");
    }
}

#[needs("nvcc")]
#[test]
fn the_example_has_tensor_cores_on_hopper_or_where_asked() {
    let script = "for options in sm_90 sm_80 'sm_80 -DIMF_MATRIX_NATIVE'; do
            nvcc -arch=$options -cubin --keep -I $DIST/include $REPOSITORY/examples/gemm/cuda.cu
            if grep -q wmma.mma cuda.ptx; then echo native; else echo portable; fi
        done";
    assert_eq!(printed(shell(&["nvcc"], &[], script)), "native\nportable\nnative\n");
}

/// Holds the errors of `refusals.h` under a compiler to the words that end its lines.
fn assert_refuses(tool: &str, script: &str, words: &[&str]) {
    let source = include_str!("refusals.h");
    let output = shell(&[tool], &[("refusals.h", source)], script);
    let text = String::from_utf8_lossy(&output.stderr);
    let errors = Vec::from_iter(text.lines().filter(|line| line.contains("error: ")));
    let expected = source.lines().filter_map(|line| line.split_once("; // ")).map(|it| it.1);
    let expected = Vec::from_iter(expected.filter(|word| words.contains(word)));
    assert_eq!(errors.len(), expected.len(), "{text}");
    for (error, word) in errors.into_iter().zip(expected) {
        assert!(error.contains("imf: ") && error.contains(word), "{word}: {text}");
    }
}

#[needs("nvcc")]
#[test]
fn nvcc_refuses_what_the_instructions_forbid() {
    let script = "nvcc -x cu -ptx -I $DIST/include refusals.h";
    assert_refuses("nvcc", script, &["layout", "stride"]);
}

/// Its errors have no words of imf's, but each shows the call.
#[needs("nvcc")]
#[test]
fn nvrtc_refuses_the_same() {
    let source = include_str!("refusals.h");
    let header = sync::header(&select(&["matrix"]));
    let error = compile_cuda(&source.replace("#include <imf-matrix.h>", &header), 90).unwrap_err();
    let text = error.to_string();
    for call in source.lines().filter(|line| line.contains("__imf_")) {
        let is_wrong = call.ends_with("layout") || call.ends_with("stride");
        assert_eq!(text.contains(call), is_wrong, "{call}: {text}");
    }
}

#[needs("icpx")]
#[test]
fn sycl_refuses_what_the_instructions_forbid() {
    let script = "icpx -fsycl -fsycl-device-only -fsyntax-only -x c++ -I $DIST/include refusals.h";
    assert_refuses("icpx", script, &["layout", "stride", "address"]);
}

#[needs("spirv-val", "ptxas")]
#[test]
fn the_libraries_are_valid() {
    let native = sync::ptx(&select(&["matrix"]), Ptx::HOPPER);
    let script = "for part in $DIST/lib/imf-matrix*.spv; do spirv-val $part; done
        ptxas -arch=sm_90 -O0 -c native.ptx";
    printed(shell(&["spirv-val", "ptxas"], &[("native.ptx", &native)], script));
}
