//! nvcc under `imf run`.

use imf_host_tests::Project;
use imf_needs::needs;

use super::quietly;

const KERNEL: &str = "#include <cuda_fp16.h>
    __global__ void k(float *p, __half *h) {
      p[0] = p[1] * p[2] + p[3] / p[4] + __expf(p[5]);
      *h = hexp(*h);
    }";

fn project() -> Project {
    Project::new(&["nvcc"]).holding(&[("a.cu", KERNEL)])
}

#[needs("nvcc")]
#[test]
fn a_builds_own_fast_math_is_overridden_up_to_the_link() {
    let nvcc = "imf run -- nvcc -arch=sm_90 -use_fast_math -fmad=true";
    let linked =
        format!("{nvcc} -dlto -dc a.cu; {nvcc} -dlto -dlink -cubin -Xnvlink --emit-ptx a.o");
    for build in [format!("{nvcc} -ptx a.cu"), linked] {
        let ptx = quietly(&project(), &format!("{build} -o a.ptx; cat a.ptx"));
        // imf's own registers have no `%`.
        let is_fused = |line: &str| line.contains("fma.rn.f32") && line.contains('%');
        assert!(ptx.contains("div.rn.f32") && !ptx.lines().any(is_fused), "{build}: {ptx}");
        let is_inexact = |line: &&str| line.contains(".ftz") || line.contains(".approx");
        let is_seed = |line: &str| line.contains(imf_abi::SEED_REGISTER);
        assert!(ptx.lines().filter(is_inexact).all(is_seed), "{build}: {ptx}");
    }
}
