"""CuPy on a GPU against `imf_gpu.numpy`."""

import unittest
from typing import Any

import cupy as cp
import numpy as np

import imf_gpu
import imf_gpu.numpy as imf
from samples import ROWS, differing, floats

UNARY = "exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh sqrt"
COMPLEX = "exp log sqrt sin cos tanh asin atanh abs"
RAW = """
extern "C" __global__ void kernel(const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    y[i] = __expf(x[i]) * x[i] + 1.f / x[i];
}"""


def on_gpu(function: Any, *arguments: Any) -> Any:
    return function(*map(cp.asarray, arguments)).get()


def raw(**options: Any) -> Any:
    kernel = cp.RawKernel(RAW, "kernel", **options)

    def launch(x: Any) -> Any:
        kernel((ROWS // 128,), (128,), (x, y := cp.empty_like(x)))
        return y

    return launch


class Ufuncs(unittest.TestCase):
    def check(self, dtype: Any, unary: str, binary: str) -> None:
        imf_gpu.use_in_cupy()
        for name in [*unary.split(), *binary.split()]:
            arguments = [floats(dtype, seed) for seed in range(1 + (name in binary.split()))]
            with self.subTest(name):
                found = on_gpu(getattr(cp, name), *arguments)
                self.assertEqual(differing(found, getattr(imf, name)(*arguments)), 0)

    def test_float16(self) -> None:
        self.check(np.float16, UNARY, "pow atan2")

    def test_bfloat16(self) -> None:
        from ml_dtypes import bfloat16

        self.check(bfloat16, UNARY, "pow atan2")

    def test_float32(self) -> None:
        self.check(np.float32, UNARY, "pow atan2 hypot multiply divide")

    def test_float64(self) -> None:
        self.check(np.float64, UNARY, "pow atan2 hypot multiply divide")

    def test_complex64(self) -> None:
        self.check(np.complex64, COMPLEX, "pow multiply divide")

    def test_complex128(self) -> None:
        self.check(np.complex128, COMPLEX, "pow multiply divide")

    def test_special_functions_with_headers_of_their_own_compile(self) -> None:
        from cupyx.scipy import special

        imf_gpu.use_in_cupy()
        self.assertAlmostEqual(float(special.digamma(cp.float64(1))), -np.euler_gamma, 14)


class Switching(unittest.TestCase):
    def test_one_line_replaces_kernels_that_have_run(self) -> None:
        x = floats(np.float32)
        with np.errstate(all="ignore"):
            expected = imf.exp(x) * x + 1 / x
        kernels = {
            "ufuncs": lambda x: cp.exp(x) * x + 1 / x,
            "fused": cp.fuse(kernel_name="fused")(lambda x: cp.exp(x) * x + 1 / x),
            "elementwise": cp.ElementwiseKernel("T x", "T y", "y = exp(x) * x + 1 / x"),
            "raw": raw(options=("--use_fast_math", "-fmad=true")),
            "nvcc": raw(backend="nvcc"),
        }
        imf_gpu.use_in_cupy(fast=True)
        for name, kernel in kernels.items():
            self.assertGreater(differing(on_gpu(kernel, x), expected), 0, name)
        imf_gpu.use_in_cupy()
        found = {name: differing(on_gpu(it, x), expected) for name, it in kernels.items()}
        self.assertEqual(found, dict.fromkeys(kernels, 0))


if __name__ == "__main__":
    unittest.main()
