"""The compiled functions, as the extension takes them."""

import ctypes
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Optional

import numpy as np

if np.lib.NumpyVersion(np.__version__).major < 2:
    raise ImportError(f"imf_gpu.numpy needs NumPy 2, and this is {np.__version__}")
# It teaches NumPy the name "bfloat16".
with suppress(ImportError):
    import ml_dtypes  # noqa: F401

_LIBRARY = ctypes.CDLL(str(Path(__file__).with_name("_functions.so")))


class Operand(NamedTuple):
    kind: str
    size: int
    column_size: int
    convert: int


class Overload(NamedTuple):
    types: Sequence[int]
    address: int
    operands: Sequence[Operand] = ()


def address(name: str) -> int:
    return ctypes.c_size_t.from_buffer(_LIBRARY[name]).value


def overloads(loops: list[dict[str, Any]]) -> list[Overload]:
    """Of a ufunc's loops in `_ufuncs.json`, those whose types NumPy knows."""
    return [_overload(**loop) for loop in loops if np.sctypeDict.keys() >= set(loop["inputs"])]


def _overload(
    symbol: Optional[str], inputs: list[str], outputs: list[str], conversions: Optional[list[str]]
) -> Overload:
    widen, narrow = [address(f"{name}_array") for name in conversions] if conversions else (0, 0)
    operands = [_operand(name, widen) for name in inputs]
    operands += [_operand(name, narrow) for name in outputs]
    types = [np.dtype(name).num for name in inputs + outputs]
    return Overload(types, address(f"{symbol}_array") if symbol else 0, operands)


def _operand(name: str, convert: int) -> Operand:
    kind, size = np.dtype(name).kind, np.dtype(name).itemsize
    is_widened = kind in "ib" or convert
    return Operand(kind, size, size // 2 if kind == "c" else 4 if is_widened else size, convert)
