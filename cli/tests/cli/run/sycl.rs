//! icpx's SYCL under `imf run`, beyond the examples.

use imf_host_tests::Project;
use imf_needs::needs;

use super::{f32_of, quietly};

const SOURCE: &str = r#"#include <sycl/sycl.hpp>
    void unused(sycl::queue &queue, float *p) { queue.single_task([=] { p[0] = p[1] / p[2]; }); }
    int main(int n, char **) {
      for (int i = 0; i < 64; i++) {
        float x = i * n / 7.f, cosine;
        float sine = sycl::sincos(x, &cosine);
        printf("%.9g %.9g %.9g ", sine, cosine, sycl::tan(sycl::float3(x)).y());
        printf("%.9g ", sycl::native::exp(sycl::marray<float, 2>(x))[1]);
      }
    }"#;

#[needs("icpx")]
#[test]
fn host_built_ins_are_imfs_and_the_new_driver_keeps_the_division() {
    let project = Project::new(&["icpx"]).holding(&[("a.cpp", SOURCE)]);
    let build = "imf run icpx -fsycl --offload-new-driver -Wall -Werror a.cpp";
    let printed =
        quietly(&project, &format!(r#"{build}; LD_LIBRARY_PATH="$IMF_DPCPP/lib" imf run ./a.out"#));
    let all = |i| ["sinf", "cosf", "tanf", "expf"].map(|name| f32_of(name, i as f32 / 7.0));
    let numbers = printed.split_whitespace().map(|it| it.parse::<f32>().unwrap());
    assert_eq!(Vec::from_iter(numbers), Vec::from_iter((0..64).flat_map(all)));
    quietly(&project, "imf audit a.out");
}
