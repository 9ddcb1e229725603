//! nvcc under `imf run`.

use imf_host_tests::Project;
use imf_needs::needs;

use super::{f32_of, quietly};

const KERNEL: &str = "#include <cuda_fp16.h>
    __global__ void k(float *p, __half *h) {
      p[0] = p[1] * p[2] + p[3] / p[4] + __expf(p[5]);
      *h = hexp(*h) * h[1] + __hmul(h[2], h[3]);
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
        assert!(ptx.contains("mul.rn.f16") && !ptx.contains("mul.f16"), "{build}: {ptx}");
        let is_inexact = |line: &&str| line.contains(".ftz") || line.contains(".approx");
        let is_seed = |line: &str| line.contains(imf_abi::SEED_REGISTER);
        assert!(ptx.lines().filter(is_inexact).all(is_seed), "{build}: {ptx}");
    }
}

#[needs("nvcc")]
#[test]
fn cudas_own_host_functions_and_remquo_are_imfs() {
    let source = r#"#include <cstdio>
        __global__ void k(int *quotient) { remquof(*quotient, 9.f, quotient); }
        int main(int n, char **) {
          int quotient;
          remquo(1000. * n, 9., &quotient);
          for (int i = 0; i < 64; i++) {
            float x = i * n / 64.f;
            printf("%.9g %.9g %.9g %.9g ", rsqrtf(x), erfinv(x), sinpif(x), normcdff(x));
          }
          printf("%d", quotient);
        }"#;
    let project = Project::new(&["nvcc"]).holding(&[("a.cu", source)]);
    let printed = quietly(&project, "imf run nvcc -O2 --keep a.cu; imf run ./a.out");
    let all = |i| ["rsqrtf", "erfinvf", "sinpif", "cdfnormf"].map(|it| f32_of(it, i as f32 / 64.0));
    let expected = Vec::from_iter((0..64).flat_map(all).chain([111.0]));
    assert_eq!(Vec::from_iter(printed.split(' ').map(|it| it.parse::<f32>().unwrap())), expected);
    // The mask of the quotient's seven bits.
    let code = project.run("nvdisasm a.*cubin");
    assert!(code.lines().any(|line| line.contains("LOP3") && line.contains(", 0x7f,")), "{code}");
}
