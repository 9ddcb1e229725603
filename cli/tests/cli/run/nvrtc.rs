//! Programs that compile their kernels with NVRTC.

use std::path::Path;

use imf_host_tests::Project;
use imf_needs::needs;

use super::{quietly, sh};

const KERNEL: &str = "#include \"half.h\"
    typedef unsigned short half;
    __global__ void k(float *p) { p[0] = hypotf(p[1], p[2]) * HALF + p[3] / __sinf(p[4]); }
    #if __has_include(<cuda_bf16.h>)
    #include <cuda_bf16.h>
    __global__ void k(__half2 *p) { p[0] = p[1] * p[2] + __hmul2(p[3], p[4]) + p[5] / p[6]; }
    __global__ void k(__nv_bfloat16 *p) { p[0] = p[1] * p[2] + p[3] / p[4]; }
    #endif";

const BUILD: &str = r#"gcc a.c -I"$CUDA_HOME/include""#;
const LINKED: &str = r#"-L"$CUDA_HOME/lib" -l:libnvrtc.so.13"#;

fn project() -> Project {
    Project::new(&["gcc", "nvcc"]).holding(&[("a.c", include_str!("nvrtc.c")), ("k.cu", KERNEL)])
}

#[needs("gcc", "nvcc")]
#[test]
fn kernels_get_imf_whatever_the_options_and_however_nvrtc_is_found() {
    let project = project();
    let loose = r#"-arch=sm_90 --use_fast_math -ftz true -I"$CUDA_HOME/include""#;
    for (link, options) in [(LINKED, loose), ("-DBY_NAME", "--fmad=true")] {
        let run = format!(r#"imf run ./a.out "$(cat k.cu)" {options} >k.ptx"#);
        let report = quietly(&project, &format!("imf run {BUILD} {link}; {run}; imf audit k.ptx"));
        assert!(report.contains("k(float*): nothing found"), "{report}");
        sh(&project, &format!("{BUILD} {link}; imf run ./a.out ''")).warns("kernels with NVRTC");
    }
}

#[needs("gcc", "nvcc")]
#[test]
fn a_source_that_the_header_breaks_still_compiles_and_an_error_stays_the_programs() {
    let project = project();
    quietly(&project, &format!("imf run {BUILD} {LINKED}"));
    sh(&project, "./a.out '__device__ int imf;'").exits(0).warns("so it keeps CUDA's math");
    sh(&project, "./a.out '__device__ int a = b;'")
        .exits(1)
        .prints("k.cu(1): error")
        .prints("1 error");
}

#[test]
fn pythons_bindings_get_the_header_and_the_strict_flags() {
    let bindings = "def nvrtcCompileProgram(program, count, options):
        print(*map(bytes.decode, options[:count]), sep='\\n')
        return (0,)";
    let program = "from cuda.bindings.nvrtc import nvrtcCompileProgram as compile
compile(None, 2, [b'--use_fast_math', b'-DA'])";
    let project = Project::new(&[]).holding(&[("nvrtc.py", bindings), ("a.py", program)]);
    let steps = "mkdir -p cuda/bindings; mv nvrtc.py cuda/bindings; imf run python3 -B a.py";
    let printed = quietly(&project, steps);
    let (header, others) = printed.split_once('\n').unwrap();
    assert!(Path::new(header.strip_prefix("--pre-include=").unwrap()).is_file());
    assert_eq!(others, "--ftz=false\n--fmad=false\n--prec-div=true\n--prec-sqrt=true\n-DA\n");
}
