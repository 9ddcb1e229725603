"""Sums and dot products that round once."""

import math
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _loops, _ufunc

_SUMMED = (np.float32, np.float64)
_FLOATS = {"float16", "bfloat16", "float32", "float64", "complex64", "complex128"}


def _of_rows(name: str, inputs: int, signature: str) -> np.ufunc:
    overloads = [
        _loops.Overload([np.dtype(dtype).num] * (inputs + 1), _loops.address(f"{name}_{c_type}"))
        for dtype, c_type in zip(_SUMMED, ("float", "double"))
    ]
    return _ufunc.ufunc(name, "", inputs, overloads, signature)


_row_sums = _of_rows("sum", 1, "(n)->()")
_row_dots = _of_rows("dot", 2, "(n),(n)->()")


def _floats(values: ArrayLike) -> NDArray[Any]:
    if hasattr(values, "_mask"):
        raise TypeError("imf's sums would ignore the mask; pass `filled(0)`")
    array = np.asarray(values)
    # Integers are refused, since a float cannot hold each.
    if array.dtype.type.__name__ not in _FLOATS:
        raise TypeError(f"imf has exact sums of floats of up to 64 bits, and none of {array.dtype}")
    return array


def _packed(rows: NDArray[Any], itemsize: int = 4) -> NDArray[Any]:
    """As the loops take them: contiguous, and at least this wide."""
    if rows.itemsize < itemsize:
        # Widening a signalling NaN is no fault of the caller's.
        with np.errstate(invalid="ignore"):
            rows = rows.astype(f"f{itemsize}")
    return np.ascontiguousarray(rows)


def _dots(x: NDArray[Any], y: NDArray[Any]) -> Any:
    itemsize = max(4, x.itemsize, y.itemsize)
    return _row_dots(_packed(x, itemsize), _packed(y, itemsize))


def _complex(real: Any, imaginary: Any) -> Any:
    # Unlike `real + 1j * imaginary`, this keeps infinities and the signs of zeros.
    return np.stack([real, imaginary], -1).view(np.result_type(real, 1j))[..., 0][()]


def sum(
    x: ArrayLike, /, axis: Union[int, tuple[int, ...], None] = None, *, keepdims: bool = False
) -> Any:
    """The number nearest to the real sum, whatever the order of the terms.

    It has the type of `x`, but float32 for the 16-bit types.
    """
    # Nearly every call is of this kind, and a short one takes less time than the checks below.
    if type(x) is np.ndarray and axis is None and not keepdims and x.dtype.type in _SUMMED:
        return _row_sums(x.ravel("K"))
    array = _floats(x)
    if axis is None:
        axes, rows = tuple(range(array.ndim)), array.ravel("K")
    else:
        axes = np.lib.array_utils.normalize_axis_tuple(axis, array.ndim)
        kept = array.ndim - len(axes)
        rows = np.moveaxis(array, axes, range(kept, array.ndim))
        rows = rows.reshape(*rows.shape[:kept], math.prod(rows.shape[kept:]))
    if array.dtype.kind == "c":
        total = _complex(_row_sums(_packed(rows.real)), _row_sums(_packed(rows.imag)))
    else:
        total = _row_sums(_packed(rows))
    return np.expand_dims(total, axes) if keepdims else total


def dot(a: ArrayLike, b: ArrayLike, /) -> Any:
    """`numpy.dot` of vectors, matrices or stacks of them, with one rounding for each result."""
    x, y = _floats(a), _floats(b)
    if x.ndim == 0 or y.ndim == 0:
        x, y = x[..., None], y[..., None]
    elif y.ndim > 1:
        x, y = np.expand_dims(x, tuple(range(-y.ndim, -1))), np.swapaxes(y, -2, -1)
    if x.shape[-1] != y.shape[-1]:
        raise ValueError(f"shapes {np.shape(a)} and {np.shape(b)} are not aligned")
    if "c" not in (x.dtype.kind, y.dtype.kind):
        return _dots(x, y)
    parts = np.concatenate([x.real, x.imag], -1)
    real, imaginary = (np.concatenate(it, -1) for it in ([y.real, -y.imag], [y.imag, y.real]))
    return _complex(_dots(parts, real), _dots(parts, imaginary))
