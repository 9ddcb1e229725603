"""imf::scatter_add beside PyTorch's deterministic index_add_, each until the device is idle."""

import ctypes
import statistics
import sys
import timeit
from collections.abc import Callable

import torch


def microseconds(call: Callable[[], object]) -> float:
    def waited() -> None:
        call()
        torch.cuda.synchronize()

    return 1e6 * statistics.median(timeit.repeat(waited, number=1, repeat=5))


def measure(library: ctypes.CDLL, name: str, n: int, outputs: int) -> None:
    x = torch.randn(n, dtype=getattr(torch, name), device="cuda")
    index = torch.randint(outputs, (n,), device="cuda")
    out = x.new_zeros(outputs)
    words = (x.data_ptr(), index.data_ptr(), n, out.data_ptr(), outputs)
    arguments = [ctypes.c_size_t(word) for word in words]

    def exact() -> None:
        if status := library[name](*arguments):
            sys.exit(f"scatter_add failed with CUDA's error {status}")

    ours, theirs = (
        microseconds(exact),
        microseconds(lambda: out.index_add_(0, index, x)),
    )
    print(f"{name}\t{n}\t{outputs}\t{ours:.0f}\t{theirs:.0f}\t{theirs / ours:.2f}")


torch.use_deterministic_algorithms(True)
print(f"format\tvalues\toutputs\timf, us\tPyTorch {torch.__version__}, us\tratio")
for name in ("float32", "float64"):
    for n, outputs in ((1 << 10, 64), (1 << 20, 1), (1 << 20, 256), (1 << 20, 1 << 16)):
        measure(ctypes.CDLL(sys.argv[1]), name, n, outputs)
