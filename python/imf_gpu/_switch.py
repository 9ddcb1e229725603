"""Points Triton and CuPy at imf, and keeps them from running code that was built without it."""

import gc
import hashlib
import os
import re
import shlex
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from . import _hooks
from ._hooks import cupy_compiler, triton_compiler

OLDEST_TRITON = (3, 0)
_IEEE = ["--ftz=false", "--fmad=false", "--prec-div=true", "--prec-sqrt=true"]


def triton(library: Path, fast: bool) -> None:
    """Makes `library` the libdevice of this process and of those that it starts."""
    os.environ[triton_compiler.LIBRARY] = str(library)
    if not fast:
        # Else a 16-bit result depends on which operations Inductor puts into one kernel.
        os.environ["TORCHINDUCTOR_EMULATE_PRECISION_CASTS"] = "1"
        if config := sys.modules.get("torch._inductor.config"):
            config.emulate_precision_casts = True  # type: ignore[attr-defined]
    _install_hooks()
    if "triton" in sys.modules:
        _forget_triton_kernels()
    if "torch._dynamo" in sys.modules:
        _forget_compiled_graphs()


def cupy(header: Path, fast: bool) -> None:
    """Makes `header` precede each kernel of this process and of those that it starts."""
    options = [f"--pre-include={header}", *(["-DIMF_DROP_IN_FAST"] if fast else _IEEE)]
    os.environ[cupy_compiler.OPTIONS] = shlex.join(options)
    _install_hooks()
    if "cupy" in sys.modules:
        _forget_cupy_kernels()


def refuse_an_old_triton() -> None:
    """Reads the version without an import, which would fix Triton's settings too early."""
    spec = find_spec("triton")
    source = Path(spec.origin).read_text(encoding="utf-8") if spec and spec.origin else ""
    version = re.search(r"__version__ = .(\d+)\.(\d+)", source)
    if version and (int(version[1]), int(version[2])) < OLDEST_TRITON:
        oldest, found = ".".join(map(str, OLDEST_TRITON)), ".".join(version.groups())
        raise RuntimeError(f"imf needs Triton {oldest} or newer, and this is {found}")


def under_digest(name: str, content: bytes) -> Path:
    """A file of Triton's cache, whose path changes whenever its content does."""
    from triton.runtime.cache import get_cache_manager

    cache = get_cache_manager(hashlib.sha256(content).hexdigest())
    return Path(cache.get_file(name) or cache.put(content, name))


def _install_hooks() -> None:
    _hooks.install()
    startup = str(Path(_hooks.__file__).resolve().with_name("startup"))
    inherited = os.environ.get("PYTHONPATH", "")
    if startup not in inherited.split(os.pathsep):
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [startup, inherited]))
    # Inductor makes its workers' PYTHONPATH from this. The first entry stays the script's folder.
    if startup not in sys.path:
        sys.path.insert(1, startup)


def _instances(kind: type) -> Iterator[Any]:
    # Unlike `isinstance`, `type` wakes no lazy object.
    return (each for each in gc.get_objects() if issubclass(type(each), kind))


def _forget_triton_kernels() -> None:
    import triton

    # A knob that was set from Python wins over the environment. Triton has knobs from 3.4 on.
    for backend in ("nvidia", "intel"):
        knobs = getattr(getattr(triton, "knobs", None), backend, None)
        if knobs and hasattr(knobs, "libdevice_path"):
            del knobs.libdevice_path
    # The cache on disk knows the library, but that of each kernel in memory does not.
    for kernel in _instances(triton.JITFunction):
        # The second name is that of Triton before 3.3.
        (kernel.device_caches if hasattr(kernel, "device_caches") else kernel.cache).clear()


def _forget_compiled_graphs() -> None:
    import torch
    from torch.utils._triton import triton_hash_with_backend

    torch.compiler.reset()
    triton_hash_with_backend.cache_clear()
    # The workers have the environment of their start. New ones start at the next compile.
    if workers := sys.modules.get("torch._inductor.async_compile"):
        workers.shutdown_compile_workers()


def _forget_cupy_kernels() -> None:
    import cupy
    from cupy._core import fusion, new_fusion

    cupy.clear_memo()
    for ufunc in _instances(cupy.ufunc):
        ufunc._kernel_memo.clear()
    for kernel in _instances(cupy.ElementwiseKernel):
        kernel._elementwise_kernel_memo.clear()
    for fused in (*_instances(fusion.Fusion), *_instances(new_fusion.Fusion)):
        fused.clear_cache()
    for kernel in _instances(cupy.RawKernel):
        # What is unpickled compiles again.
        kernel.__setstate__(kernel.__getstate__())
