"""Triton and `torch.compile` on a GPU against `imf_gpu.numpy`.

Without $IMF_RUN, each test first runs its kernel without imf, so that every cache holds that.
"""

import os
import unittest
from typing import Any

import numpy as np
import torch
import triton
import triton.language as tl
from torch._inductor.async_compile import AsyncCompile

import imf_gpu
import imf_gpu.numpy as imf
from samples import ROWS, differing, floats


@triton.jit
def operations(inputs, outputs, ROWS: tl.constexpr):
    row = tl.program_id(0) * 128 + tl.arange(0, 128)
    x, y = tl.load(inputs + row), tl.load(inputs + ROWS + row)
    results = (tl.exp(x), tl.exp2(x), tl.log(x), tl.sin(x), tl.sqrt(x), x / y, x % y, x * y + x)
    for index in tl.static_range(8):
        tl.store(outputs + index * ROWS + row, results[index])


class Switching(unittest.TestCase):
    def check(self, run: Any, expected: Any) -> None:
        if "IMF_RUN" not in os.environ:
            imf_gpu.use_in_triton(fast=True)
            self.assertGreater(differing(run(), expected), 0)
            imf_gpu.use_in_triton()
        self.assertEqual(differing(run(), expected), 0)

    def test_triton(self) -> None:
        for dtype in (np.float32, np.float64):
            x, y = floats(dtype), floats(dtype, 1)
            with np.errstate(all="ignore"):
                expected = [f(x) for f in (imf.exp, imf.exp2, imf.log, imf.sin, imf.sqrt)]
                expected += [x / y, np.fmod(x, y), x * y + x]

            def run(inputs: Any = torch.from_numpy(np.stack([x, y])).cuda()) -> Any:  # noqa: B008
                outputs = inputs.new_empty(8, ROWS)
                operations[(ROWS // 128,)](inputs, outputs, ROWS, enable_fp_fusion=True)
                return outputs.cpu().numpy()

            self.check(run, np.stack(expected))

    def test_torch_compile_in_its_workers(self) -> None:
        x = floats(np.float32)
        with np.errstate(all="ignore"):
            expected = np.stack([1 / (1 + imf.exp(-x)), 1 / x, imf.tanh(x) * x + x])
        compiled = torch.compile(lambda x: (x.sigmoid(), x.reciprocal(), x.tanh() * x + x))

        def run() -> Any:
            AsyncCompile.wait_pool_ready()
            return torch.stack(compiled(torch.from_numpy(x).cuda())).cpu().numpy()

        self.check(run, expected)


if __name__ == "__main__":
    unittest.main()
