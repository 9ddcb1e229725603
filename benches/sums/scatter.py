"""imf::scatter_add beside PyTorch's deterministic index_add_, each until the device is idle."""

import ctypes
import statistics
import sys
import timeit
from collections.abc import Callable

import torch

# Values, outputs, and the power of a uniform number that chooses among these.
SHAPES = [
    (1000, 64, 1),
    (1 << 20, 1, 1),
    (1 << 20, 256, 1),
    (1 << 20, 1 << 16, 1),
    (1000, 1_000_000, 1),
    (100_000, 30_000, 1),
    (3_000_000, 1_000_000, 1),
    (3_000_000, 1_000_000, 4),
    (20_000_000, 2_000_000, 1),
]


def microseconds(call: Callable[[], object]) -> float:
    def waited() -> None:
        call()
        torch.cuda.synchronize()

    return 1e6 * statistics.median(timeit.repeat(waited, number=1, repeat=5))


def measure(library: ctypes.CDLL, name: str, n: int, outputs: int, skew: int) -> None:
    x = torch.randn(n, dtype=getattr(torch, name), device="cuda")
    index = (torch.rand(n, dtype=torch.float64, device="cuda") ** skew * outputs).long()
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
    print(f"{name}\t{n}\t{outputs}\t{skew}\t{ours:.0f}\t{theirs:.0f}\t{theirs / ours:.2f}")


torch.use_deterministic_algorithms(True)
print(f"format\tvalues\toutputs\tskew\timf, us\tPyTorch {torch.__version__}, us\tratio")
for name in ("float32", "float64"):
    for shape in SHAPES:
        measure(ctypes.CDLL(sys.argv[1]), name, *shape)
