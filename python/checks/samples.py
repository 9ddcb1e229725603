"""Inputs and the comparison that the checks share."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

ROWS = 1 << 16


def floats(dtype: DTypeLike, seed: int = 0) -> NDArray[Any]:
    """Half are ordinary, and half are any bits, subnormals among them."""
    random = np.random.default_rng(seed)
    if np.dtype(dtype).kind == "c":
        return np.stack([floats(np.finfo(dtype).dtype, seed + i) for i in (2, 4)], 1).view(dtype)
    any_bits = np.frombuffer(random.bytes(ROWS // 2 * np.dtype(dtype).itemsize), dtype)
    return np.concatenate([random.normal(0, 4, ROWS // 2).astype(dtype), any_bits])


def differing(found: NDArray[Any], expected: NDArray[Any]) -> int:
    """The number of values with other bits. All NaNs are one value."""
    assert (found.dtype, found.shape) == (expected.dtype, expected.shape)
    if found.dtype.kind == "c":
        return differing(found.real, expected.real) + differing(found.imag, expected.imag)
    bits = f"u{found.itemsize}"
    both_nan = (found != found) & (expected != expected)
    return int(np.sum((found.view(bits) != expected.view(bits)) & ~both_nan))
