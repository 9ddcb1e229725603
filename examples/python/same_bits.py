import cupy as cp
import numpy as np

import imf_gpu
import imf_gpu.numpy as imf

imf_gpu.use_in_cupy()
kernel = cp.ElementwiseKernel("float32 x", "float32 y", "y = exp(x) * sin(x) + 1 / x")
x = np.linspace(-100, 80, 1 << 20, dtype=np.float32)
assert np.array_equal(kernel(cp.asarray(x)).get(), imf.exp(x) * imf.sin(x) + 1 / x)
