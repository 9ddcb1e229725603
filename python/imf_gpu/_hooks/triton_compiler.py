"""Sends to Triton's libdevice what would never reach it, and stops fusing.

This holds for kernels whose libdevice is imf's and has the mark `full`.
"""

from __future__ import annotations

import os
from functools import cache, partial

from .patching import TYPE_CHECKING, digest, wrap

if TYPE_CHECKING:
    from typing import Any

LIBRARY = "TRITON_LIBDEVICE_PATH"

# Methods of Triton's builder, and the functions that stand for them in f32 and f64. Some would
# reach the library anyway, but not where MLIR folds a constant with the host's C library.
_FUNCTIONS = {
    "create_fdiv": ("fdiv_rn", "ddiv_rn"),
    "create_frem": ("fmodf", "fmod"),
    **{
        f"create_{name}": (f"{name}f", name)
        for name in ("exp", "exp2", "log", "log2", "sin", "cos", "erf", "sqrt", "rsqrt")
    },
}
_PREFIXES = {"cuda": "__nv_", "intel": "__imf_"}


@cache
def _is_full(library: str) -> bool:
    import re
    from pathlib import Path

    return bool(re.search(rb"imf_mark(_v\d+)?_full", Path(library).read_bytes()))


def _applies_to(options: Any) -> bool:
    library = dict(getattr(options, "extern_libs", None) or ()).get("libdevice")
    return library is not None and _is_full(library)


def _key() -> str:
    library = os.environ.get(LIBRARY)
    return "-imf-" + digest(__file__, *[library] if library else [])


def _call_library(names: tuple[str, str], original: Any, builder: Any, *values: Any) -> Any:
    options, result = getattr(builder, "options", None), values[0].get_type()
    # As in `f32`, `tensor<4x8xf32>` and `tensor<8xf32, #layout>`.
    element = str(result).split(",")[0].rstrip(">").split("x")[-1]
    name = dict(zip(("f32", "f64"), names)).get(element)
    if not name or not _applies_to(options):
        return original(builder, *values)
    symbol = _PREFIXES[getattr(options, "backend_name", "cuda")] + name
    return builder.create_extern_elementwise("", "", symbol, list(values), result, True)


def _unfused(original: Any, backend: Any, given: Any) -> Any:
    from dataclasses import replace

    options = original(backend, given)
    return replace(options, enable_fp_fusion=False) if _applies_to(options) else options


def _hook_triton(module: Any) -> None:
    from triton._C.libtriton import ir

    for method, names in _FUNCTIONS.items():
        wrap(ir.builder, method, partial(_call_library, names))
    for name, backend in module.backends.items():
        if name in ("nvidia", "intel"):
            wrap(backend.compiler, "parse_options", _unfused)
            # Inductor writes this hash into each kernel's source, so it is in the keys of both.
            wrap(backend.compiler, "hash", lambda original, backend: original(backend) + _key())


def _with_key(original: Any, details: Any, *arguments: Any, **keywords: Any) -> None:
    original(details, *arguments, **keywords)
    details.imf = _key()


HOOKS = {
    "triton.backends": _hook_triton,
    # The keys of whole graphs are made of this object's attributes.
    "torch._inductor.codecache": lambda module: wrap(
        module.FxGraphHashDetails, "__init__", _with_key
    ),
}
