//! What nvcc writes.

use imf_abi::{Kind, Parameter, Reach, Spelling, Symbol};
use imf_catalogue::{Accuracy, Definition, NUMERICS_VERSION, definitions};
use imf_host_tests::Project;
use imf_needs::needs;

use super::{assert_planted, audit, hazards, project};

pub const NVCC: &str = "nvcc -arch=sm_90 -fmad=false -include dist/include/imf_drop_in_cuda.h";

const KERNEL: &str = "__global__ void k(float *x) { x[0] = logf(x[1]) * x[2] + x[3] / x[4]; }";

fn stale(project: &Project, file: &str) -> Vec<String> {
    let stale = imf_audit::stale(&std::fs::read(project.path(file)).unwrap(), Reach::Full);
    stale.iter().map(ToString::to_string).collect()
}

#[needs("nvcc")]
#[test]
fn each_planted_hazard_is_found_in_every_container() {
    let project = project(&["nvcc"]);
    project.run(&format!(
        "{NVCC} -lineinfo -Xcompiler -fPIC -c hazards.cu --keep
         nvcc -arch=sm_90 -shared hazards.o -o hazards.so && strip hazards.so
         ar rc hazards.a hazards.o
         for mode in none speed size; do
           fatbinary --create=$mode.fatbin --compress-mode=$mode --image3=kind=ptx,sm=90,file=hazards.ptx
         done
         printf 'asm(\".data; .incbin \\\\\"hazards.ptx\\\\\"; .byte 0\");' | cc -c -x c - -o text.o"
    ));
    let files = "hazards.ptx hazards.o hazards.so hazards.a none.fatbin speed.fatbin size.fatbin";
    for file in files.split(' ').chain(["text.o"]) {
        assert_planted(&project, file, "hazards.cu");
    }
    audit(&project, "hazards.a")
        .prints("hazards.a(hazards.o): PTX for sm_90: built with imf")
        .prints("  right(float*, double*, int*): nothing found")
        .prints("  planted::kernel<float>(float*, unsigned long long*, unsigned int*)\n")
        .prints("hardware estimate: ex2.approx.f32, in planted::callee(float)")
        .prints("float atomic: Add into an exact sum: `__imf_sumf_atomic_add`");
    audit(&project, "hazards.sm_90.cubin").exits(1).prints("cubin: unread").prints("right(");
    assert!(stale(&project, "hazards.so").is_empty());
}

#[needs("nvcc")]
#[test]
fn flags_and_missing_marks_are_found() {
    let project = project(&["nvcc"]).holding(&[("k.cu", KERNEL)]);
    project.run(&format!(
        "{NVCC} -ptx k.cu -o right.ptx
         {} -ptx k.cu -o fused.ptx
         {NVCC} -ftz=true -prec-div=false -ptx k.cu -o loose.ptx
         nvcc -fmad=false -include dist/include/imf.cuh -fatbin k.cu -o named.fatbin
         nvcc -fmad=false -fatbin k.cu -o plain.fatbin
         sed s/imf_mark_v{NUMERICS_VERSION}/imf_mark_v1/ right.ptx >old.ptx
         head -c -20 right.ptx >cut.ptx",
        NVCC.replace("-fmad=false", "")
    ));
    audit(&project, "right.ptx").exits(0).prints("Passed.");
    audit(&project, "right.ptx /bin/sh").exits(0).warns("/bin/sh has no device code");
    assert_eq!(hazards(&project, "fused.ptx"), "fusing");
    assert_eq!(hazards(&project, "loose.ptx"), "approximate_division flushing");
    assert_eq!(hazards(&project, "named.fatbin"), "vendor_math");
    audit(&project, "plain.fatbin").exits(1).prints(": not built with imf");
    audit(&project, "old.ptx").exits(1).prints("built with numerics version 1, not");
    audit(&project, "cut.ptx").refuses("cut short");

    assert!(stale(&project, "right.ptx").is_empty() && stale(&project, "k.cu").is_empty());
    assert_eq!(
        stale(&project, "plain.fatbin"),
        ["the module of `k(float*)` was not built with imf"]
    );
    assert!(
        stale(&project, "named.fatbin")[0].ends_with("leaves the standard names to the vendor")
    );
    assert!(stale(&project, "old.ptx")[0].contains("numerics version 1"));
}

#[needs("nvcc")]
#[test]
fn calls_are_followed_through_a_device_link() {
    let caller = "#include <imf.h>
        __device__ float far(float *);
        __global__ void k(float *x) { x[0] = __imf_rsqrtf(far(x)); }";
    let callee = "__device__ float far(float *x) { return atomicAdd(x, 1.f); }";
    let project = project(&["nvcc"]).holding(&[("caller.cu", caller), ("callee.cu", callee)]);
    project.run(
        "nvcc -arch=sm_90 -fmad=false -I dist/include -Xcompiler -fPIC -dc caller.cu callee.cu dist/lib/imf.ptx
         nvcc -arch=sm_90 -shared caller.o callee.o imf.o -o linked.so",
    );
    assert_eq!(hazards(&project, "caller.o"), "unread");
    assert_eq!(hazards(&project, "caller.o callee.o"), "float_atomic");
    assert_eq!(hazards(&project, "linked.so"), "float_atomic");
    audit(&project, "linked.so").prints("not built with imf").never_prints(": unread");
    assert!(
        stale(&project, "linked.so")
            .contains(&"a module of device code was not built with imf".into())
    );
}

#[needs("nvcc")]
#[test]
fn imfs_matrix_product_is_a_hazard_only_on_other_tensor_cores() {
    let kernel = "__global__ void k(int *x) { __imf_hmma_m16n16k16_mma_f16f16(x, x, x, x, 1, 0); }";
    let project = Project::new(&["nvcc"]).holding(&[("k.cu", kernel)]);
    crate::imf_in(project.path(""), "build hmma_m16n16k16_mma_f16f16").exits(0);
    let nvcc = "nvcc -ptx -include dist/include/imf.cuh -include dist/include/imf-matrix.cuh k.cu";
    project.run(&format!(
        "{nvcc} -arch=sm_90 -o hopper.ptx
         {nvcc} -arch=sm_80 -o portable.ptx
         {nvcc} -arch=sm_80 -DIMF_MATRIX_NATIVE -o native.ptx"
    ));
    audit(&project, "hopper.ptx portable.ptx").exits(0);
    audit(&project, "native.ptx").exits(1).prints("tensor-core product: Use imf-wmma.h");
}

#[needs("nvcc")]
#[test]
fn exact_sums_pass() {
    let source = "#include <imf-sum.hpp>
        __global__ void k(imf_sum *s, double *x) { __imf_sum_atomic_add_product(s, x[0], x[1]); }
        int scatter(float *x, int *index) { return imf::scatter_add(0, x, index, 9, x, 3); }
        int dot(double *x) { return imf::dot(0, x, x, 9, x); }";
    let project = Project::new(&["nvcc"]).holding(&[("k.cu", source)]);
    crate::imf_in(project.path(""), "build sync fabsf").exits(0);
    project.run(&format!("{NVCC} -I dist/include -ptx k.cu"));
    let ran = audit(&project, "k.ptx").exits(0).prints("k(imf_sum*, double*): nothing found");
    ran.prints("imf::sums::run<").prints("Kernels with findings: 0 of ");
}

/// A kernel that calls `name`, which has the parameters of `symbol`.
fn kernel_calling(name: &str, symbol: &Symbol) -> String {
    let argument = |(i, parameter): (usize, &Parameter)| {
        let place = format!("({} *)p + {}", parameter.kind().c_type(), 8 * i + 8);
        if matches!(parameter, Parameter::In(_)) { format!("*({place})") } else { place }
    };
    let arguments = Vec::from_iter(symbol.signature.parameters.iter().enumerate().map(argument));
    let stored = symbol.signature.returns.map(|kind| format!("*({} *)p = ", kind.c_type()));
    let (stored, arguments) = (stored.unwrap_or_default(), arguments.join(", "));
    format!("extern \"C\" __global__ void k{name}(void *p) {{ {stored}{name}({arguments}); }}\n")
}

#[needs("nvcc")]
#[test]
fn each_inexact_function_of_cudas_is_found_beside_a_header() {
    let is_inexact =
        |it: &&Definition| !matches!(it.accuracy, Accuracy::Exact | Accuracy::MovesBits);
    let mut source = String::from("#include <cuda/std/complex>\n");
    for Definition { symbol, .. } in definitions().iter().filter(is_inexact) {
        for export in symbol.libdevice_exports() {
            let head = Spelling::new(Kind::c_type, "").prototype(&export.name, &symbol.signature);
            source += &format!("extern \"C\" __device__ {head};\n");
            source += &kernel_calling(&export.name, symbol);
        }
    }
    let complex = "__global__ void times(cuda::std::complex<float> *z) { z[0] *= z[1]; }
        __global__ void over(cuda::std::complex<double> *z) { z[0] /= z[1]; }";
    let project =
        project(&["nvcc"]).holding(&[("a.cu", &source), ("b.cu", &(source.clone() + complex))]);
    project.run(&format!(
        "{NVCC} -ptx a.cu
         nvcc -arch=sm_100 -fmad=false -include dist/include/imf.cuh -ptx b.cu"
    ));
    for file in ["a.ptx", "b.ptx"] {
        let report = audit(&project, &format!("{file} --format json")).exits(1).json();
        let kernels = report["modules"][0]["kernels"].as_array().unwrap();
        let passed = kernels.iter().filter(|kernel| kernel["findings"][0].is_null());
        let passed = Vec::from_iter(passed.map(|kernel| &kernel["name"]));
        assert!(kernels.len() > 100 && passed.is_empty(), "{file}: {passed:?}");
    }
}
