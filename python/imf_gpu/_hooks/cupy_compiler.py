"""Gives CuPy's compilers the options in $IMF_CUPY_OPTIONS, in place of any of the same name.

The first is `--pre-include=` and the drop-in header.
"""

from __future__ import annotations

import os

from .patching import TYPE_CHECKING, digest, wrap

if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path
    from typing import Any

OPTIONS = "IMF_CUPY_OPTIONS"
_ARITHMETIC = {"ftz", "fmad", "prec-div", "prec-sqrt", "use_fast_math"}


def _imf_options() -> list[str]:
    import shlex

    return shlex.split(os.environ.get(OPTIONS, ""))


def _header() -> Path:
    from pathlib import Path

    return Path(_imf_options()[0].partition("=")[2])


def with_imf(options: Sequence[str]) -> tuple[str, ...]:
    def is_arithmetic(option: str) -> bool:
        return option.strip().lstrip("-").replace(" ", "=").split("=")[0] in _ARITHMETIC

    ours = _imf_options()
    if not any(map(is_arithmetic, ours)):
        return (*ours, *options)
    # A value may be a word of its own.
    theirs = (it for it in options if not is_arithmetic(it) and it not in ("true", "false"))
    return (*ours, *theirs)


def _cached(original: Any, source: str, options: Sequence[str], *rest: Any, **named: Any) -> Any:
    """CuPy makes its key here, and then adds `-ftz=true`."""
    if ours := _imf_options():
        from . import cupy_ufuncs

        library = _header().with_name("imf.cuh")
        key = digest(__file__, str(_header()), str(library))
        source = f"{cupy_ufuncs.redirected(source, library)}\n// imf {key} {ours[1:]}\n"
    return original(source, options, *rest, **named)


def _nvrtc(original: Any, program: Any, options: Sequence[str] = (), *rest: Any) -> Any:
    # CuPy compiles an empty file to learn the compiler's version.
    if not program.src.strip() or not _imf_options():
        return original(program, options, *rest)
    if "cupy/xsf/" not in program.src:
        return original(program, with_imf(options), *rest)

    import re
    from tempfile import NamedTemporaryFile

    # Before CuPy 14.3 these headers define `std::exp` and its kin, so ours must not.
    header = _header()
    with NamedTemporaryFile("wb", suffix=".h") as copy:
        copy.write(re.sub(rb"namespace std \{ using ::\w+; \}", b"", header.read_bytes()))
        copy.flush()
        ours = (f"--pre-include={copy.name}", f"-I{header.parent}")
        return original(program, (*ours, *with_imf(options)[1:]), *rest)


def _nvcc(original: Any, source: str, options: Sequence[str] = (), *rest: Any, **named: Any) -> Any:
    return original(source, with_imf(options), *rest, **named)


def _hook(compiler: Any) -> None:
    wrap(compiler, "_compile_with_cache_cuda", _cached)
    wrap(compiler._NVRTCProgram, "compile", _nvrtc)
    wrap(compiler, "compile_using_nvcc", _nvcc)


HOOKS = {"cupy.cuda.compiler": _hook}
