"""Under `imf run`, gives NVRTC's Python bindings the options that CuPy gets."""

from __future__ import annotations

import os
import sys

from .cupy_compiler import OPTIONS, with_imf
from .patching import TYPE_CHECKING, wrap

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_COMPILATION_FAILED = 6


def _compile(original: Any, prog: Any, numOptions: int, options: Sequence[bytes] | None) -> Any:  # noqa: N803
    """The parameters have the bindings' names, which a caller may use."""
    given = [os.fsdecode(it) for it in (options or [])[:numOptions]]
    header, *strict = map(os.fsencode, with_imf(given))
    # The header includes cuda_fp16.h, and the program may have a type `half` of its own.
    for first in ([header], [b"-DCUDA_NO_HALF", header], []):
        outcome = original(prog, len(first + strict), first + strict)
        if outcome[0] != _COMPILATION_FAILED:
            break
    if not first and outcome[0] == 0:
        cause = "a source for NVRTC compiles only without imf_drop_in_cuda.h"
        print(f"imf: warning: {cause}, so it keeps CUDA's math", file=sys.stderr)
    return outcome


def _hook(nvrtc: Any) -> None:
    if "IMF_RUN" in os.environ and OPTIONS in os.environ:
        wrap(nvrtc, "nvrtcCompileProgram", _compile)


HOOKS = {"cuda.bindings.nvrtc": _hook}
