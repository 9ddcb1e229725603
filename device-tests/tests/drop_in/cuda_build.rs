//! The CUDA header with partial libraries and with its options, and the self-test in CUDA's forms.

use imf_catalogue::select;
use imf_host_tests::Project;
use imf_needs::needs;
use imf_package::{Options, fatbin};
use imf_runtime::compile_cuda;

use crate::cuda::{HEADER, NVCC};
use crate::{partial, project_for, write};

const LACKING: &str = include_str!("lacking.cu");

/// The PTX of `lacking.cu` after some macros, or the log.
fn with_nvrtc(project: &Project, macros: &str) -> Result<String, String> {
    let header = project.path("dist").join(HEADER);
    let source = format!("{macros}\n#include \"{}\"\n{LACKING}", header.display());
    compile_cuda(&source, 90).map_err(|error| error.to_string())
}

#[needs("nvcc")]
#[test]
fn a_function_that_the_library_lacks_does_not_compile() {
    let main = "int main(int one, char **) { return tanf(one); }";
    let sources = [("lacking.cu", LACKING), ("main.cu", main)];
    let project = project_for("nvcc", &partial(&["expf"]), &sources);
    let compile = format!("{NVCC} -Werror all-warnings -cubin lacking.cu");
    project.run(&format!("{compile} -DCALL=0"));
    let call = "exp(1.0 * *x) + cuda::std::sin(*x) + __fadd_rd(*x, 1) + float(hlog(__half(*x)))";
    let log = project.failure(&format!("{compile} '-DCALL={}'", call.replace(',', "\\,")));
    for name in ["exp", "sinf", "fadd_rd", "logf16"] {
        assert!(log.contains(&format!("add_{name}_to_imf_build")), "{name}: {log}");
    }
    let log = with_nvrtc(&project, "#define CALL __sinf(*x)").unwrap_err();
    assert!(log.contains("add sinf to imf build"), "{log}");
    let log = project.failure(&format!("{NVCC} -DIMF_DROP_IN_HOST -c main.cu"));
    assert!(log.contains("add tanf to imf build"), "{log}");
}

#[needs("nvcc")]
#[test]
fn fast_intrinsics_stay_the_hardwares_on_request() {
    let project = project_for("nvcc", &partial(&["expf"]), &[]);
    let ptx = with_nvrtc(&project, "#define IMF_DROP_IN_FAST\n#define CALL __sinf(*x)").unwrap();
    assert!(ptx.contains("sin.approx") && !ptx.contains("ex2.approx"), "{ptx}");
}

#[needs("nvcc", "nvidia-gpu")]
#[test]
fn fast_math_damages_no_form_on_a_gpu() {
    let sources = [("test.cu", include_str!("self_test.cu"))];
    let project = project_for("nvcc", &partial(&["expf"]), &sources);
    let built = fatbin(&select(&["expf"]).unwrap(), &Options::default()).unwrap();
    write(&project.path("dist"), &[built]).unwrap();
    let nvcc = "nvcc -arch=native --use_fast_math -Idist/include";
    for build in [
        format!("{nvcc} '-DHEADER=<imf.cuh>' test.cu"),
        format!("{nvcc} -dc dist/lib/imf.ptx; {nvcc} '-DHEADER=<imf.h>' -rdc=true test.cu imf.o"),
        format!(
            "{nvcc} '-DHEADER=<imf.h>' -dlto -dc test.cu
             {nvcc} -dlto -dlink test.o dist/lib/imf.fatbin -o device.o
             {nvcc} --no-device-link test.o device.o"
        ),
    ] {
        assert_eq!(project.run(&format!("{build}\n./a.out")), "0", "{build}");
    }
}

#[needs("nvcc")]
#[test]
fn host_code_gets_a_partial_library_on_request() {
    let library = partial(&["expf", "half2ll_rn", "hadd", "pow", "sincosf"]);
    let sources = [("host.cu", include_str!("host.cu"))];
    let project = project_for("nvcc", &library, &sources);
    project.run(&format!(
        "cc -c -DIMF_NO_ARRAYS -Idist/include dist/src/imf.c
         {NVCC} -DIMF_DROP_IN_HOST -Werror all-warnings -c host.cu
         nvcc host.o imf.o; ./a.out"
    ));
    let called = project.run("nm -u -j host.o | grep __imf_");
    assert_eq!(called, "__imf_expf\n__imf_half2ll_rn\n__imf_pow\n__imf_sincosf\n");
}

#[needs("nvcc")]
#[test]
fn the_header_refuses_to_follow_others() {
    let sources =
        [("late.cu", "#include <chrono>\n#include \"dist/include/imf_drop_in_cuda.h\"\n")];
    let project = project_for("nvcc", &partial(&["floorf"]), &sources);
    let log = project.failure("nvcc -E late.cu");
    assert!(log.contains("must come before every other header"));
}
