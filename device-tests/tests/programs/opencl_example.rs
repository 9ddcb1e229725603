//! `examples/opencl`, whose pointers lie in private, local and global memory.

use imf_needs::needs;

use crate::opencl_example_prints;

/// Each of `norms`, times 2^`scale`, as a fraction and a power of two.
fn line(title: &str, norms: &[u32], scale: i32) -> String {
    let split = |&norm: &u32| {
        let exponent = norm.ilog2() + 1;
        format!(" {}*2^{}", f64::from(norm) / f64::from(1 << exponent), exponent as i32 + scale)
    };
    format!("{title}{}\n", norms.iter().map(split).collect::<String>())
}

/// The matrix is the outer product of two vectors of whole lengths, so every norm is whole.
fn assert_prints_the_exact_norms(platform: &str) {
    let (u, v) = ([1, 2, 2, 4], [2, 4, 5, 6]);
    let [u_length, v_length] = [u, v].map(|w| w.iter().map(|x| x * x).sum::<u32>().isqrt());
    let expected = [0, 100, -100].map(|scale| {
        line("rows", &u.map(|x| x * v_length), scale)
            + &line("columns", &v.map(|x| x * u_length), scale)
            + &line("whole", &[u_length * v_length], scale)
    });
    opencl_example_prints("opencl/run", platform, &expected.concat());
}

#[needs("intel-opencl")]
#[test]
fn on_intels_cpu_runtime() {
    assert_prints_the_exact_norms("Intel");
}

#[needs("pocl")]
#[test]
fn on_pocl() {
    assert_prints_the_exact_norms("Portable");
}

#[needs("nvidia-opencl")]
#[test]
fn on_a_gpu() {
    assert_prints_the_exact_norms("NVIDIA");
}
